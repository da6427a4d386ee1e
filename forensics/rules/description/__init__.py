"""What a description says of its change."""
