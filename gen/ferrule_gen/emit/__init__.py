"""Stage 6: prints the types and the plan as C."""
