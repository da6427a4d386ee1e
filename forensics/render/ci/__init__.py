"""A review for CI platforms."""
