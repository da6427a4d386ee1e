"""The past of a tree: its commits, the versions of a document, and where lines and files went."""
