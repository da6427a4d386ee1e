"""Declared claims: their files, their expression language and its functions."""
