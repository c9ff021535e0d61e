"""Decides which parts of a schema get dedicated code. The rest runs on its tables."""
