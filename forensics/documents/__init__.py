"""Markdown, and the statements in it. Knows no source code."""
