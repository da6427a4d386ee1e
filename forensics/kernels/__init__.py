"""AscendC source as memory operations: hazards and lifetimes."""
