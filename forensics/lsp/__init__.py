"""The language server. It asks what `check` and `scan` would say of the open files, and decides nothing itself."""
