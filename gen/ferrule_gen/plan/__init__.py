"""Stage 4: works out the states that read a document in one pass. `states` defines them."""
