"""A comparison of two snapshots, and a trace of lines through it."""
