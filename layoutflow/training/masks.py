"""What is given in a training layout: five flags a slot, for cx, cy, w, h and the type."""

import torch
from torch import Tensor

from .batches import Batch

MOST_GIVEN_SHARE = 0.2  # of the elements, in the paper's completion task


def any_pattern(batch: Batch) -> Tensor:
    """Nothing 30%; types 18%; types and sizes 12%; some whole elements 18%; those and all types
    10%; any entries 12%."""
    choice, share = batch.random(2).split(1, -1)
    entries = torch.rand(*batch.types.shape, 5, device=share.device) < share
    whole, column = entries[..., :1], torch.arange(5, device=share.device)
    patterns = (
        (0.30, column == 4),
        (0.48, column >= 2),
        (0.60, whole),
        (0.78, whole | (column == 4)),
        (0.88, entries),
    )
    known = torch.zeros_like(entries)
    for start, pattern in patterns:
        known = torch.where(choice >= start, pattern, known)
    return known


def with_types(batch: Batch, known: Tensor) -> Tensor:
    """Who states a structure mostly gives the types alone (60%), or the types and more (25%)."""
    choice, is_type = batch.random(1), torch.arange(5, device=known.device) == 4
    return known & (choice >= 0.6) | is_type & (choice < 0.85)


def paper_masks(batch: Batch) -> Tensor:
    """The paper's four, equally: nothing; types; types and sizes; up to a fifth of the elements."""
    device, count = batch.types.device, batch.present.sum(1, keepdim=True)
    choice = torch.randint(4, (len(count), 1, 1), device=device)
    column = torch.arange(5, device=device)
    wanted = (MOST_GIVEN_SHARE * count * torch.rand(count.shape, device=device)).floor() + 1
    eligible = batch.present & (torch.arange(batch.types.shape[1], device=device) > 0)
    rank = (torch.rand(eligible.shape, device=device) + ~eligible).argsort(1).argsort(1)
    whole = (eligible & (rank < wanted))[..., None]
    return (choice == 1) & (column == 4) | (choice == 2) & (column >= 2) | (choice == 3) & whole
