"""Prints the header that users include."""
