"""Source as the rules search it: lines, paths and definitions. Knows no documents."""
