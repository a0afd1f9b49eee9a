"""Work stays as it is when the model changes: a model places types that it lacks as its nearest."""

from collections.abc import Iterable

from layoutflow import Element, Layout, LayoutFlow
from layoutflow.drawing.looks import VISUALS, Look, look_named, look_of
from layoutflow.layout import name_key
from layoutflow.model.config import ModelConfig
from layoutflow.sampling.outlines import in_model_terms


def knows(config: ModelConfig, name: str | None) -> bool:
    return name is None or name_key(name) in {*map(name_key, config.types), *config.everyday}


def best_informed(layout: Layout, pipelines: Iterable[LayoutFlow]) -> LayoutFlow:
    """The first of those that know the most of its types: best of all, by those very names."""
    names = [element.type for element in layout.elements if element.type]

    def knowledge(pipeline: LayoutFlow) -> tuple[int, int]:
        config = pipeline.config
        return sum(knows(config, name) for name in names), sum(
            name in config.types for name in names
        )

    return max(pipelines, key=knowledge)


class Translation:
    """A type that no model on offer knows is left, to be refused by name."""

    def __init__(self, layout: Layout, pipeline: LayoutFlow, others: Iterable[LayoutFlow]) -> None:
        config, configs = pipeline.config, [other.config for other in others]
        self.foreign = {
            index: element
            for index, element in enumerate(layout.elements)
            if not knows(config, element.type) and any(knows(one, element.type) for one in configs)
        }
        elements = [
            element.changed(type=_nearest(element, config)) if index in self.foreign else element
            for index, element in enumerate(layout.elements)
        ]
        self.layout = layout.changed(elements=elements) if self.foreign else layout
        if self.foreign:
            self.layout = in_model_terms(self.layout, config, warm=True)

    def restore(self, result: Layout) -> None:
        """Give it back the types that were kept."""
        for index, element in self.foreign.items():
            if "type" in element.given():
                result.elements[index].type = element.type


def _nearest(element: Element, config: ModelConfig) -> str:
    look = look_of(element)

    def likeness(name: str) -> tuple[bool, ...]:
        other = look_named(name)
        return other.kind == look.kind, _is_visual(other) == _is_visual(look), other.name == "text"

    return max(config.types, key=likeness)


def _is_visual(look: Look) -> bool:
    return look.kind in VISUALS | {"icon"}
