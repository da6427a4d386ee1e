"""A document as one tree of elements with offsets."""
