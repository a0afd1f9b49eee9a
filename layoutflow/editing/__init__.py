"""Keep an outline's text and its layout in step while either is edited."""
