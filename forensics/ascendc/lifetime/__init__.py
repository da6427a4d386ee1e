"""From the trace of an operator to the uses of one buffer. `answers` is the way in, and `model` is what comes out."""
