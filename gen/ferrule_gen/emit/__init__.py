"""The back end: plans and layouts become C text."""
