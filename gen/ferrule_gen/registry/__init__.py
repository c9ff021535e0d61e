"""Compiles a registry: `files` loads it, `build` compiles its schemas, and `table` lists them in C."""
