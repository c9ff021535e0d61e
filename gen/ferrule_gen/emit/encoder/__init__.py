"""Prints all that starts from a struct: setters, encoders, copies, comparisons and patches."""
