"""The output of commands, as documents paste it."""
