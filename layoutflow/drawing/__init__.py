"""Layouts as pictures. `appearance` says how things look, and each other module is a format."""
