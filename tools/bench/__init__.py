"""Measures each feature beside its peers. Never a pass-or-fail test."""
