"""What a training run does: the presets, sized to the data and the device."""

from dataclasses import dataclass

from ..model.config import NetworkConfig

NETWORKS = {
    "default": NetworkConfig(),
    "paper": NetworkConfig(kind="paper", width=512, depth=4, heads=8, hidden=2048),
}
SLOTS = {"magnet": 48, "paper": 20}  # elements in a row of a batch
WARM_UP, DECAY_FROM = 0.02, 0.5


@dataclass(frozen=True)
class Recipe:
    steps: int
    rows: int  # of each step, on each process
    learning_rate: float
    dropout: float = 0.0
    l1_weight: float = 0.2  # the paper's λ
    augmented: float = 0.0  # the share of layouts that are mirrored, warped or thinned
    muon: bool = False  # for the blocks' matrices; else AdamW for everything
    annealed: bool = True  # warm up, decay the rate to zero, and keep a moving average
    seed: int = 0

    def rate(self, progress: float) -> float:
        if not self.annealed:
            return self.learning_rate
        return self.learning_rate * min(
            progress / WARM_UP, 1, (1.001 - progress) / (1 - DECAY_FROM)
        )


def choose_recipe(kind: str, layouts: int, on_gpu: bool, timed: bool, tuning: bool) -> Recipe:
    """On a GPU, the full recipes. A CPU takes small steps, for some minutes or as it is `timed`."""
    small = layouts < 20_000
    if kind == "paper":
        recipe = Recipe(min(100_000, 5 * layouts + 1000), 512, 5e-4, dropout=0.1, annealed=False)
    else:
        steps = min(50_000, max(1000, round(2.4 * layouts)))
        dropout, augmented = (0.15, 0.6) if small else (0.1, 0.5)
        recipe = Recipe(steps, 256, 2e-3, dropout, augmented=augmented, muon=True)
    if on_gpu:
        return recipe
    # A short run is far from overfitting, so it needs no dropout or augmentation; and
    # Muon's own matrix products would double each step.
    steps = 16 * recipe.steps if timed else min(3000, 2 * recipe.steps)
    rate = min(recipe.learning_rate, 3e-4 if tuning else 1e-3)
    return Recipe(steps, 32 if kind == "paper" else 12, rate, annealed=recipe.annealed)
