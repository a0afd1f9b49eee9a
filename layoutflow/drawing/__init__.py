"""Layouts as pictures. `scene` turns one into marks, and a module for each format writes them."""
