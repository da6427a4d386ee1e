"""A review for the terminal."""
