"""From a brief to finished boxes: draws, batches, conditioning, the field, re-flow."""
