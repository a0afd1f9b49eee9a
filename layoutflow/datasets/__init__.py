"""Complete layouts as arrays, for training, scoring and ranking."""
