"""A write-up of a change, in wording that `check` reads back."""
