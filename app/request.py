"""What the canvas may ask."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from layoutflow import Layout
from layoutflow.limits import MAX_ELEMENTS
from layoutflow.sampling.settings import DEFAULT_STRENGTH, Keywords

from . import limits

Action = Literal[
    "generate", "vary", "refine", "compare", "reflow", "write", "draw", "chart", "examples", "open", "export",
    "call off",
]  # fmt: skip
Shape = Annotated[float, Field(ge=0.01, le=100)]


class Sampling(BaseModel):
    model: str | None = None  # in a comparison, if it is not the request's own
    solver: str | None = None
    steps: int | None = None


class Dropped(BaseModel):
    """An element of an outline, and where its centre is now, in canvas fractions."""

    index: int = Field(ge=0)
    point: tuple[float, float]
    known: list[list[int]] = []  # places whose answers the page has already


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    action: Action
    model: str | None = None
    layout: Any = None
    pictures: dict[str, Shape] = Field({}, max_length=MAX_ELEMENTS)  # the browser's, by their `src`

    # To sample.
    seed: int | None = None
    sample: int = Field(0, ge=0, le=limits.MAX_SAMPLES)  # the one on view
    raw: bool = False
    strength: float = DEFAULT_STRENGTH
    samplers: list[Sampling] = Field([Sampling()], min_length=1, max_length=3)
    start: Literal["generate", "vary", "refine"] = "generate"  # of the flow to compare
    ticket: str | None = Field(None, max_length=64)  # by which the page may call the work off

    before: Any = None  # reflow: the layout as the drag began

    # To write: `edited` says whether the outline or the layout is the newer.
    outline: str = Field("", max_length=limits.MAX_LAYOUT_BYTES)
    edited: Literal["outline", "layout"] = "outline"
    dropped: Dropped | None = None

    # To open, export or chart.
    name: str = Field("", max_length=255)
    content: str = ""  # of the file to open, in base64
    position: int = Field(
        0, ge=0, le=limits.MAX_OPENED
    )  # of a layout in it, or an element to chart
    embedded: dict[str, str] = Field(
        {}, max_length=MAX_ELEMENTS
    )  # the browser's pictures themselves
    trajectory: Any = None
    style: str = "mockup"

    def settings(self, sampler: Sampling, samples: int = 1) -> Keywords:
        chosen: Keywords = {"solver": sampler.solver, "steps": sampler.steps}
        return chosen | {"samples": samples, "seed": self.seed, "raw": self.raw}

    def checked(self, data: Any) -> Layout:
        """A layout of this request, which may show the browser's pictures."""
        layout = limits.checked(data)
        return layout.with_provenance(layout.provenance._replace(lent=self.pictures))
