"""Stage 2: turns the constraints for each JSON type into Boolean formulas, and finds what those imply."""
