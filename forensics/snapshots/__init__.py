"""The files at some point: a commit, the work tree, a folder or a stored copy."""
