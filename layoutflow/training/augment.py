"""Mirror, warp and thin layouts. Hints tell the network, so that none of it leaks into samples."""

import torch

from .batches import Batch

MIRRORED, WARPED, THINNED = 0.4, 0.8, 0.3  # shares of the augmented layouts
WARP, DROPPED = 0.06, 0.25


def augment(batch: Batch, share: float) -> Batch:
    chance = batch.random(10)
    mirrored, warped, thinned = (
        (chance[..., 0] < share) & (chance[..., column] < limit)
        for column, limit in enumerate((MIRRORED, WARPED, THINNED), 1)
    )
    left, top, right, bottom = batch.corners.unbind(-1)
    flipped = torch.stack([1 - right, top, 1 - left, bottom], -1)
    corners = torch.where(mirrored[..., None], flipped, batch.corners)

    # Each edge e gains Σ aₖ·sin(πke)·0.06/k: aligned edges stay aligned, and borders stay put.
    k = torch.arange(1, 4, device=corners.device)
    amplitudes = (2 * chance[..., 4:] - 1).unflatten(-1, (2, 3)).repeat(1, 1, 2, 1)
    waves = amplitudes * torch.sin(torch.pi * k * corners[..., None]) * WARP / k
    corners = corners + waves.sum(-1) * warped[..., None]

    present = batch.present & ~(thinned & (torch.rand_like(left) < DROPPED))
    hints = torch.stack(
        [batch.hints[..., 0], mirrored.float(), warped.float(), thinned.float()], -1
    )
    return batch._replace(corners=corners, present=present, hints=hints)
