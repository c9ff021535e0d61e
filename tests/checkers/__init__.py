"""Other implementations of the conformance report."""
