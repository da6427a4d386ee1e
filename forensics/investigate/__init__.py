"""About one change: its outline, where the bug that it fixes came from, and what it left behind."""
