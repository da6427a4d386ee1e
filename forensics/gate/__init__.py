"""Decides which findings fail a run."""
