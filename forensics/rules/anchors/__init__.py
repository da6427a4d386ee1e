"""Judges line citations: where a path leads, and whether the code is at those lines."""
