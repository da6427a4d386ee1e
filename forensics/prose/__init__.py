"""What a document says, found in its elements: citations, cues and numbers. Knows no source."""
