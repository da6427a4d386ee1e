"""AscendC source as memory operations.

`operators` finds an operator's files, `syntax` parses them, and `interpreter` runs them on the numbers of `symbolic`.
`lifetime` and the kernel rules read the trace of that run.
"""
