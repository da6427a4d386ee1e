"""The totals of tables."""
