"""Stage 5: prints the types and the plan as C."""
