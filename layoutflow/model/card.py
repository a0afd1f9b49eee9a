"""The model card that the Hub shows: a model folder's README."""

from html import escape

from .config import ModelConfig


def model_card(config: ModelConfig, source: str = "user/repo", about: str = "") -> str:
    """`about` is Markdown on the data and the training."""
    types = ", ".join(escape(" ".join(name.split())) for name in config.types)
    return f"""\
---
library_name: layoutflow
tags:
- layout-generation
- flow-matching
---

# A LayoutFlow model

It generates layouts of typed boxes on a {config.canvas.width:g} × {config.canvas.height:g} page. \
It is {config.family.description} of {config.network.depth} layers, {config.network.width} wide.

```python
from layoutflow import LayoutFlow

pipeline = LayoutFlow.from_pretrained("{source}")
pipeline.generate(samples=4, seed=0)[0].save("layout.svg")
```

Types: {types}.

{about}

## Limits

It was trained on layouts of at most {config.most_elements} elements, and gets worse as they get \
longer. It places boxes, and knows nothing of the words or pictures in them.
"""
