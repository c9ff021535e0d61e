"""Compiles JSON Schema into C."""
