"""One module a format. Decides nothing."""
