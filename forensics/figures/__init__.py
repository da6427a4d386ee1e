"""Figures that need no declaration: arithmetic, pasted output and descriptions of a change."""
