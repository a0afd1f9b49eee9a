"""What a network learns: from a batch of real layouts, pick what is given, a time and noise, and ask.

A family names its objective. Each comes with the recipe that suits it.
"""

from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from ..flow.loss import geometry_loss, type_loss, velocity_loss
from ..flow.paths import DIFFUSION_STEPS, PATHS
from ..flow.priors import shape_noise
from ..flow.solvers import LAST_TIME
from ..layout.relations import Relations
from ..model.config import ModelConfig
from ..model.encoding import encode_boxes, known_entries
from ..model.network import Network
from .augment import augment
from .batches import Batch
from .masks import any_pattern, paper_masks, with_types
from .recipe import Recipe
from .statements import draw_relations

LATE_SHARE = 0.6  # of times are drawn close to 1, where alignment is learned
LATE_SHARE_FOR_ADAPTER = 0.3  # structure is settled early
TOLD_SHARE = 0.3
SMALL_DATA = 20_000  # layouts: fewer need more help against overfitting


class Question(NamedTuple):
    """One moment on the way from noise to a batch. States are (packs, slots, 4 + bits)."""

    x: Tensor
    known: Tensor  # (packs, slots, 5)
    times: Tensor  # (packs,)
    noise: Tensor
    truth: Tensor
    free: Tensor  # the entries that are to be predicted
    relations: Relations | None


class Objective(nn.Module):
    cpu_packs: ClassVar[int]  # in a step
    adam: ClassVar[dict[str, Any]] = {}
    gpu_matmul_precision: ClassVar[str | None] = None

    def __init__(self, network: Network, config: ModelConfig, recipe: Recipe) -> None:
        super().__init__()
        self.network, self.recipe, self.flow_config = network, recipe, config.flow
        self.path, self.bits = PATHS[config.flow.path], config.bits
        self.told = recipe.told if config.network.adapter else 0.0
        self.columns_first = config.columns_first

    def forward(self, batch: Batch) -> Tensor:
        if self.recipe.augmented:
            batch = augment(batch, self.recipe.augmented)
        known, relations = self.draw_known(batch), None
        if self.told:
            relations, told = draw_relations(batch, self.columns_first, self.told)
            known = torch.where(told, with_types(batch, known), known)
        known = known & (self.flow_config.conditioning == "mask")
        present, given = batch.present[..., None], known_entries(known, self.bits)
        truth = (
            torch.cat([encode_boxes(batch.corners), self.network.codes[batch.types]], -1) * present
        )
        noise = shape_noise(self.flow_config.prior, torch.randn_like(truth)) * present
        times = self.draw_times(*torch.rand(2, len(truth), device=truth.device))
        x = torch.where(given, truth, self.path.point(noise, truth, times[:, None, None]))
        return self.loss(
            Question(x, known, times, noise, truth, ~given & present, relations), batch
        )

    @staticmethod
    def full_recipe(layouts: int) -> Recipe:
        """For this much data, on a GPU."""
        raise NotImplementedError

    def draw_known(self, batch: Batch) -> Tensor:
        raise NotImplementedError

    def draw_times(self, uniform: Tensor, choice: Tensor) -> Tensor:
        """From two uniform numbers for each pack."""
        raise NotImplementedError

    def loss(self, question: Question, batch: Batch) -> Tensor:
        raise NotImplementedError


class CleanObjective(Objective):
    """Predict the clean boxes and types, whatever is given."""

    cpu_packs = 12
    adam: ClassVar[dict[str, Any]] = {"betas": (0.9, 0.98), "weight_decay": 0}

    @staticmethod
    def full_recipe(layouts: int) -> Recipe:
        small = layouts < SMALL_DATA
        return Recipe(
            steps=min(50_000, max(1000, round(2.4 * layouts))),
            packs=256,
            learning_rate=2e-3,
            dropout=0.15 if small else 0.1,
            augmented=0.6 if small else 0.5,
            told=TOLD_SHARE,
            muon=True,
        )

    def draw_known(self, batch: Batch) -> Tensor:
        return any_pattern(batch)

    def draw_times(self, uniform: Tensor, choice: Tensor) -> Tensor:
        late = LATE_SHARE_FOR_ADAPTER if self.recipe.adapter_only else LATE_SHARE
        return LAST_TIME * torch.where(choice < late, 1 - uniform**3, uniform)

    def loss(self, question: Question, batch: Batch) -> Tensor:
        x, known, times, _, truth, free, relations = question
        clean, logits = self.network(x, known, times, batch.together(), batch.hints, relations)
        t, l1_weight = times[:, None, None], self.recipe.l1_weight
        total = geometry_loss(clean, truth[..., :4], t, free[..., :4], l1_weight)
        total = total + type_loss(logits, batch.types, free[..., 4])
        return total / batch.present.sum().clamp(min=1)


class VelocityObjective(Objective):
    """The paper's: predict the path's velocity, or for diffusion the noise, under its four masks."""

    cpu_packs = 32
    gpu_matmul_precision = "high"  # TF32: it can diverge in 16 bits, and trains well in this

    @staticmethod
    def full_recipe(layouts: int) -> Recipe:
        steps = min(100_000, 5 * layouts + 1000)
        return Recipe(steps=steps, packs=512, learning_rate=5e-4, dropout=0.1, annealed=False)

    def draw_known(self, batch: Batch) -> Tensor:
        return paper_masks(batch)

    def draw_times(self, uniform: Tensor, choice: Tensor) -> Tensor:
        if self.flow_config.path == "diffusion":
            return (uniform * DIFFUSION_STEPS).floor() / DIFFUSION_STEPS
        return uniform

    def loss(self, question: Question, batch: Batch) -> Tensor:
        x, known, times, noise, truth, free, _ = question
        target = self.path.target(noise, truth, times[:, None, None])
        return velocity_loss(self.network(x, known, times), target, free, self.recipe.l1_weight)


OBJECTIVES: dict[str, type[Objective]] = {"clean": CleanObjective, "velocity": VelocityObjective}
