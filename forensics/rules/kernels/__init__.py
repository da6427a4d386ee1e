"""One module for each kernel rule. `scan` hands each the trace of an operator."""
