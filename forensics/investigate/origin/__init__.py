"""The commit that brought what a change fixes."""
