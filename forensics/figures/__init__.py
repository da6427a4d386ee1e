"""Figures that need no declaration, in one package a rule."""
