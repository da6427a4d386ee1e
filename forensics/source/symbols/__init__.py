"""Definitions, spans and calls in source. Knows no documents."""
