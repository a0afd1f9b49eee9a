"""What a training run does, and how a GPU's recipe is cut down for a CPU."""

from pydantic import AliasChoices, Field

from ..system.choices import Choices

WARM_UP, DECAY_FROM = 0.02, 0.5  # shares of the run
END = 1.001  # so that the last step's rate is not quite 0
CPU_STEPS = 3000  # some minutes' worth
CPU_RATE, CPU_TUNING_RATE = 1e-3, 3e-4
ADAPTER_RATE, ADAPTER_AUGMENTED = 1.5e-3, 0.6


class Recipe(Choices):
    steps: int
    # Of each step, on each process. The option is `rows`, and so is the key in older checkpoints.
    packs: int = Field(validation_alias=AliasChoices("packs", "rows"))
    learning_rate: float
    dropout: float = 0.0
    l1_weight: float = 0.2  # the paper's λ
    augmented: float = 0.0  # the share of layouts that are mirrored, warped or thinned
    told: float = 0.0  # the share of layouts that state their structure, if there is an adapter
    adapter_only: bool = False  # the rest of the network stays as it is
    muon: bool = False  # for the blocks' matrices; else AdamW for everything
    annealed: bool = True  # warm up, decay the rate to zero, and keep a moving average
    seed: int = 0

    def rate(self, progress: float) -> float:
        if not self.annealed:
            return self.learning_rate
        return self.learning_rate * min(progress / WARM_UP, 1, (END - progress) / (1 - DECAY_FROM))

    def for_cpu(self, packs: int, timed: bool, tuning: bool) -> "Recipe":
        """Small steps, for some minutes or, if it is `timed`, for as long as that allows.

        So short a run is far from overfitting, and needs no dropout or augmentation. Muon's own
        matrix products would double each step.
        """
        return Recipe(
            steps=16 * self.steps if timed else min(CPU_STEPS, 2 * self.steps),
            packs=packs,
            learning_rate=min(self.learning_rate, CPU_TUNING_RATE if tuning else CPU_RATE),
            told=self.told,
            annealed=self.annealed,
        )

    def for_adapter(self) -> "Recipe":
        """For adding relations to a finished network. That has seen the data many times over, so
        the layouts are disguised even in a short run."""
        changes = {"told": 1.0, "adapter_only": True, "dropout": 0.0, "muon": False}
        return self.model_copy(
            update=changes | {"learning_rate": ADAPTER_RATE, "augmented": ADAPTER_AUGMENTED}
        )
