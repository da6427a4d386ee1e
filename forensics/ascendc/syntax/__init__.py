"""From an operator's files to its definitions, lowered to a small IR. It runs nothing."""
