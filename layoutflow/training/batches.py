"""Layouts packed into rows once, so that drawing a batch is a few lookups on the device."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .corpus import Corpus
from .recipe import SLOTS

LEAST_DRAWS = 200_000  # layouts are repeated by weight until there are about this many


class Batch(NamedTuple):
    """Each is (rows, slots, ·)."""

    corners: Tensor
    types: Tensor
    present: Tensor  # the slot holds an element
    layout: Tensor  # which of its row's layouts the slot belongs to
    hints: Tensor  # auxiliary, mirrored, warped, thinned

    def random(self, values: int) -> Tensor:
        """Uniform numbers for each slot, equal within a layout."""
        numbers = torch.rand(*self.layout.shape, values, device=self.layout.device)
        return numbers.gather(1, self.layout[..., None].expand_as(numbers))

    def together(self) -> Tensor:
        """Which slots see each other. An empty one sees only itself."""
        alone = -1 - torch.arange(self.layout.shape[1], device=self.layout.device)
        group = torch.where(self.present, self.layout, alone)
        return group[:, :, None] == group[:, None, :]


class Rows:
    def __init__(
        self, corpus: Corpus, chosen: Sequence[int], kind: str, device: torch.device
    ) -> None:
        """A row holds as many whole layouts as fit; for the paper's network, only one."""
        layouts, slots = [corpus.layouts[index] for index in chosen], SLOTS[kind]
        weights, auxiliary = np.array(corpus.weights)[chosen], np.array(corpus.auxiliary)[chosen]
        counts = np.array([len(layout.types) for layout in layouts])
        random, shares = np.random.default_rng(0), weights / weights.sum()
        wanted = max(3 * len(layouts), min(LEAST_DRAWS, 100 * len(layouts)))
        repeats = (shares * wanted + random.random(len(shares))).astype(int)
        drawn = random.permutation(np.repeat(np.arange(len(layouts)), repeats))
        lengths = counts[drawn]
        row, first = (
            pack(lengths, slots) if kind == "magnet" else (np.arange(len(drawn)), 0 * drawn)
        )

        draw = np.repeat(np.arange(len(drawn)), lengths)  # for each element that is placed
        within = np.arange(len(draw)) - np.repeat(lengths.cumsum() - lengths, lengths)
        element, owner = np.full((row.max() + 1, slots), -1), np.zeros((row.max() + 1, slots), int)
        place = row[draw], first[draw] + within
        element[place], owner[place] = (counts.cumsum() - counts)[drawn[draw]] + within, first[draw]

        corners, types = (np.concatenate(part) for part in zip(*layouts, strict=True))
        flags = np.repeat(auxiliary.astype(np.float32), counts)
        self.element, self.owner, self.corners, self.types, self.auxiliary = (
            torch.tensor(array, device=device)
            for array in (element, owner, corners.astype(np.float32), types, flags)
        )

    def draw(self, rows: int) -> Batch:
        chosen = torch.randint(len(self.element), (rows,), device=self.element.device)
        element = self.element[chosen]
        index = element.clamp(min=0)
        hints = torch.nn.functional.pad(self.auxiliary[index][..., None], (0, 3))
        return Batch(
            self.corners[index], self.types[index], element >= 0, self.owner[chosen], hints
        )


def pack(lengths: np.ndarray, slots: int) -> tuple[np.ndarray, np.ndarray]:
    """Best fit, longest first: each item's row, and its first slot there. None is left out."""
    rows_by_room: list[list[int]] = [[] for _ in range(slots + 1)]
    row, first, opened = np.empty_like(lengths), np.empty_like(lengths), 0
    for item in np.argsort(-lengths, kind="stable").tolist():
        length = int(lengths[item])
        room = next((room for room in range(length, slots) if rows_by_room[room]), slots)
        chosen = rows_by_room[room].pop() if room < slots else opened
        opened += room == slots
        rows_by_room[room - length].append(chosen)
        row[item], first[item] = chosen, slots - room
    return row, first
