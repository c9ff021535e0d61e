"""Works out what writing a struct needs: its constants, its rounding, and proofs of its constraints."""
