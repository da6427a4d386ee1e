"""Equations between numbers."""
