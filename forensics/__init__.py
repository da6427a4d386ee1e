"""A fact-checker for what is written about code."""

__version__ = "0.1.0"
