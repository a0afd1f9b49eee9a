"""Train a model on your own layouts."""
