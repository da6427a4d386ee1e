"""From the trace of an operator to its findings. `examine` is the way in."""
