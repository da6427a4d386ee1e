"""A buffer's lifetime."""
