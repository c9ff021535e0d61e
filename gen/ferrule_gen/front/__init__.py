"""Stage 1: reads schemas, follows their references, and lowers the keywords of every draft to constraints."""
