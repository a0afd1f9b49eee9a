"""Layouts are packed once, so that drawing a batch is a few lookups on the device.

A pack is a line of slots that holds whole layouts, one after another.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..datasets.dataset import Dataset
from ..model.families import Family

# Layouts are repeated in proportion to their weights: this often on average, or for a small data
# set more often, so that its packs are varied.
LEAST_REPEATS, MOST_REPEATS, ENOUGH_COPIES = 3, 100, 200_000


class Batch(NamedTuple):
    """Each is (packs, slots, ·)."""

    corners: Tensor
    types: Tensor
    present: Tensor  # the slot holds an element
    layout: Tensor  # the first slot of the layout that this one belongs to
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


class Packs:
    def __init__(
        self, data: Dataset, chosen: Sequence[int], family: Family, device: torch.device
    ) -> None:
        """A pack holds as many layouts as fit; for a network that is padded, only one."""
        layouts = [data.layouts[index] for index in chosen]
        lengths = np.array([len(layout.types) for layout in layouts])
        copies = _weighted_copies(np.array(data.weights)[chosen])  # (copies,): a layout each
        if family.padded_slots:
            pack_of, first_slot = np.arange(len(copies)), np.zeros(len(copies), int)
        else:
            pack_of, first_slot = best_fit(lengths[copies], family.training_slots)

        # From here on, arrays have an entry for each element of each copy.
        copy = np.repeat(np.arange(len(copies)), lengths[copies])
        within = np.arange(len(copy)) - _starts(lengths[copies])[copy]
        place = pack_of[copy], first_slot[copy] + within
        shape = pack_of.max() + 1, family.training_slots
        element, owner = np.full(shape, -1), np.zeros(shape, int)
        source = copies[copy]
        element[place] = _starts(lengths)[source] + within
        owner[place] = first_slot[copy]

        self.element = torch.tensor(element, device=device)  # (packs, slots): into the next three
        corners, types = (np.concatenate(part) for part in zip(*layouts, strict=True))
        auxiliary = np.repeat(np.array(data.auxiliary, np.float32)[chosen], lengths)
        self.corners = torch.tensor(corners.astype(np.float32), device=device)
        self.types = torch.tensor(types, device=device)
        self.auxiliary = torch.tensor(auxiliary, device=device)
        self.owner = torch.tensor(owner, device=device)

    def draw(self, count: int) -> Batch:
        chosen = torch.randint(len(self.element), (count,), device=self.element.device)
        element = self.element[chosen]
        index = element.clamp(min=0)
        hints = torch.nn.functional.pad(self.auxiliary[index][..., None], (0, 3))
        return Batch(
            self.corners[index], self.types[index], element >= 0, self.owner[chosen], hints
        )


def _weighted_copies(weights: np.ndarray) -> np.ndarray:
    """Indexes in random order, each about as often as its weight asks."""
    random, count = np.random.default_rng(0), len(weights)
    total = max(LEAST_REPEATS * count, min(ENOUGH_COPIES, MOST_REPEATS * count))
    expected = weights / weights.sum() * total
    repeats = (expected + random.random(count)).astype(int)  # rounded up or down, fairly
    return random.permutation(np.repeat(np.arange(count), repeats))


def _starts(lengths: np.ndarray) -> np.ndarray:
    """Where each item begins, if they lie end to end."""
    return lengths.cumsum() - lengths


def best_fit(lengths: np.ndarray, slots: int) -> tuple[np.ndarray, np.ndarray]:
    """Longest first, put each item in the fullest pack that has room. Gives its pack and its first
    slot there."""
    packs_by_room: list[list[int]] = [[] for _ in range(slots + 1)]
    pack_of, first_slot, opened = np.empty_like(lengths), np.empty_like(lengths), 0
    for item in np.argsort(-lengths, kind="stable").tolist():
        length = int(lengths[item])
        room = next((room for room in range(length, slots) if packs_by_room[room]), slots)
        if room < slots:
            pack = packs_by_room[room].pop()
        else:
            pack, opened = opened, opened + 1
        packs_by_room[room - length].append(pack)
        pack_of[item], first_slot[item] = pack, slots - room
    return pack_of, first_slot
