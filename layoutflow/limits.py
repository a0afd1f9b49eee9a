"""Sizes past which the library refuses at once. A public server adds tighter ones."""

MAX_ELEMENTS = 64
MAX_RULES = 256
MAX_NESTING = 16  # levels of `children`, or of objects and lists under a user's own key
MAX_PROSE = 200_000  # characters of Markdown
MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS = 20_000_000, 50_000_000
MAX_CARRIED_PIXELS = 8_000_000  # of a picture inside a layout, which a visitor may send
MAX_STEPS = 1000
MAX_SAMPLES = 10_000_000
MAX_BEST_OF = 256
MAX_SEED = 2**63 - 1
MAX_CANVAS = 1_000_000
MAX_FRACTION = 2.0  # without a canvas, a larger number is probably in pixels
MAX_OVERHANG = 10.0  # with one, how many canvases away a given number may reach
