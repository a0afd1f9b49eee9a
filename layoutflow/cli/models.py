"""The `models` command."""

import textwrap
from collections import defaultdict
from typing import Annotated

from typer import Argument

WIDTH = 100


def models(
    names: Annotated[
        list[str] | None, Argument(help="Models to describe. [default: the bundled ones]")
    ] = None,
) -> None:
    """List each model's types, and the everyday names that it takes for them."""
    from ..model.sources import load_model
    from ..system.bundled import BUNDLED

    for name in names or BUNDLED:
        config = load_model(name).config
        page, everyday = config.page_in_points, defaultdict(list)
        for role, kind in config.everyday.items():
            everyday[kind].append(role)
        hears = (
            "is told an outline's structure"
            if config.network.adapter
            else "meets outlines through rules alone"
        )
        print(f"{name}: a {page.width:g}x{page.height:g} page; it {hears}")
        column = 4 + max(map(len, config.types))
        for kind in config.types:
            lines = textwrap.wrap(", ".join(everyday[kind]), max(WIDTH - column, WIDTH // 2))
            print((f"  {kind}".ljust(column) + ("\n" + " " * column).join(lines)).rstrip())
        print()
