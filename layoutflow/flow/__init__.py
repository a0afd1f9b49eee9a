"""The maths of flow matching, with no knowledge of layouts."""
