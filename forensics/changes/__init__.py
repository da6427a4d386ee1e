"""What differs between two snapshots: files, hunks and line maps."""
