"""The byte model: a simulator that tracks where each byte came from."""
