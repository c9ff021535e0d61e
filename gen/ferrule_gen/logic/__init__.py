"""Stage 2: turns the rules for each JSON type into Boolean formulas, and finds what those imply."""
