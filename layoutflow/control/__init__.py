"""Clean-up: steering the flow, obeying rules, repairing, snapping and ranking."""
