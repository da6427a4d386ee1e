"""References with no line number. One is stale if its subject was here when it was written, and no longer is."""
