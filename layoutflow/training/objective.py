"""From a batch of real layouts to a loss: pick what is given, a time and noise, and ask."""

import torch
from torch import Tensor, nn

from ..flow.loss import geometry_loss, type_loss, velocity_loss
from ..flow.paths import DIFFUSION_STEPS, PATHS
from ..flow.priors import shape_noise
from ..flow.solvers import LAST_TIME
from ..model.config import ModelConfig
from ..model.encoding import encode_boxes, known_entries
from ..model.folder import Network
from .augment import augment
from .batches import Batch
from .masks import any_pattern, paper_masks
from .recipe import Recipe

LATE_SHARE = 0.6  # of times are drawn close to 1, where alignment is learned


class Objective(nn.Module):
    def __init__(self, network: Network, config: ModelConfig, recipe: Recipe) -> None:
        super().__init__()
        self.network, self.recipe, self.flow = network, recipe, config.flow
        self.path, self.bits = PATHS[config.flow.path], config.bits
        self.is_paper = config.network.kind == "paper"

    def forward(self, batch: Batch) -> Tensor:
        if self.recipe.augmented:
            batch = augment(batch, self.recipe.augmented)
        known = paper_masks(batch) if self.is_paper else any_pattern(batch)
        known = known & (self.flow.conditioning == "mask")
        present, given = batch.present[..., None], known_entries(known, self.bits)
        free = ~given & present

        truth = (
            torch.cat([encode_boxes(batch.corners), self.network.codes[batch.types]], -1) * present
        )
        noise = shape_noise(self.flow.prior, torch.randn_like(truth)) * present
        times = self.draw_times(len(truth), truth.device)
        t = times[:, None, None]
        x = torch.where(given, truth, self.path.point(noise, truth, t))

        l1_weight = self.recipe.l1_weight
        if self.is_paper:
            target = self.path.target(noise, truth, t)
            return velocity_loss(self.network(x, known, times), target, free, l1_weight)
        clean, logits = self.network(x, known, times, batch.together(), batch.hints)
        total = geometry_loss(clean, truth[..., :4], t, free[..., :4], l1_weight)
        return (total + type_loss(logits, batch.types, free[..., 4])) / present.sum().clamp(min=1)

    def draw_times(self, rows: int, device: torch.device) -> Tensor:
        uniform, choice = torch.rand(2, rows, device=device)
        if self.flow.path == "diffusion":
            return (uniform * DIFFUSION_STEPS).floor() / DIFFUSION_STEPS
        if self.is_paper:
            return uniform
        return LAST_TIME * torch.where(choice < LATE_SHARE, 1 - uniform**3, uniform)
