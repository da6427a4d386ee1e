"""Integers that depend on unknowns: building them, proofs about them, and counterexamples. It knows no C++."""
