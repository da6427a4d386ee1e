"""Runs an operator with symbolic sizes. `runs` is the way in, and `trace` is what comes out."""
