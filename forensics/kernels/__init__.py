"""AscendC source as memory operations: hazards and lifetimes.

`operators` finds an operator's files, `syntax` parses them, and `interpreter` runs them on the numbers of `symbolic`.
`hazards` and `lifetime` read the trace of that run. `scan` and `changes` cover a whole snapshot.
"""
