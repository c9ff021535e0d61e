"""Prints the plan as dedicated code: a C function for each state."""
