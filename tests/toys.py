"""A toy data set, and networks small enough to learn it in seconds."""

import json

import numpy as np

from layoutflow.model.network import NetworkConfig

TINY = NetworkConfig(width=32, depth=2, heads=2, hidden=64, bands=2)
TINY_PAPER = NetworkConfig(kind="paper", width=32, depth=1, heads=2, hidden=64, embedding=16)
BANNER, BODY = (0.1, 0.1, 0.8, 0.1), (0.2, 0.4, 0.6, 0.5)


def write_posters(path, count=60):
    """A banner over a body, each in nearly the same place every time."""
    random = np.random.default_rng(0)
    with path.open("w") as file:
        for _ in range(count):
            elements = []
            for kind, box in (("banner", BANNER), ("body", BODY)):
                x, y, width, height = (box + random.normal(0, 0.002, 4)) * [200, 300, 200, 300]
                elements.append({"type": kind, "x": x, "y": y, "width": width, "height": height})
            print(
                json.dumps({"canvas": {"width": 200, "height": 300}, "elements": elements}),
                file=file,
            )
    return path


def poster_error(pipeline, **settings):
    """The median miss of generated posters. Untrained, it is about 0.25."""
    brief = {"elements": [{"type": "banner"}, {"type": "body"}]}
    layouts = pipeline.generate(brief, samples=32, seed=0, raw=True, **settings)
    return np.median(
        abs(np.array([layout.boxes() for layout in layouts]) - [BANNER, BODY]).mean((1, 2))
    )
