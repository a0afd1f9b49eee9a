"""From an outline and a sample to an exact mock-up: the sample chooses, and these measure."""
