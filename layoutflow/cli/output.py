"""Where a command's layouts go."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ..errors import LayoutFlowError
from ..system.files import Permit


class Output:
    def __init__(
        self, name: str | None, source: str | None, overwrite: bool, style: str, coco: bool
    ) -> None:
        """A name that may not be written is refused here, before any work."""
        from .. import formats

        self.name, self.overwrite, self.style, self.coco = name, overwrite, style, coco
        kind = name and formats.extension(name)
        self.is_animated = kind == ".gif"
        if coco and kind != ".png":
            raise LayoutFlowError("--coco goes with pictures: give --out NAME.png")
        permit = Permit([source] if source else [], others=overwrite)
        if name:
            permit.require(Path(name))
        if name and coco:
            permit.require(formats.coco_beside(Path(name)))

    def write(self, results: Iterable[Any], types: Sequence[str] = ()) -> None:
        from .. import formats

        if self.name is None:
            formats.write_lines(results, sys.stdout)
        else:
            formats.write(
                results,
                self.name,
                overwrite=self.overwrite,
                types=types,
                style=self.style,
                coco=self.coco,
            )
