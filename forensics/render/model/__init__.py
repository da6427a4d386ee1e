"""The byte model's evidence."""
