"""Stage 5: turns the plan into constant tables, which the machine, the encoder and error texts follow.

runtime/include/internal/frl_tables.h and frl_logic.h define the structs. Start reading at `library`.
"""
