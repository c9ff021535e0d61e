"""Stage 3: chooses the C type of each value, where it is stored, and what it is called."""
