"""The training loop: rounds of steps, between which it checks, reports and saves."""

import copy
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from ..errors import LayoutFlowError
from ..model.config import ModelConfig
from ..model.folder import Model
from .processes import Team
from .trainer import Trainer
from .workspace import Workspace

ROUND_SECONDS = 0.5
LEAST_ROUNDS = 200  # the rate is set once a round, so short runs take short rounds
CHECKPOINT_SECONDS = 20
SHEETS = 5
DIVERGED = 50  # times the first round's loss


@dataclass
class Progress:
    """How far a run has come. It ends at its last step, or when its time is used."""

    steps: int
    seconds: float | None = None
    step: int = 0
    elapsed: float = 0.0
    losses: list[tuple[int, float]] = field(default_factory=list)

    @property
    def share(self) -> float:
        return min(1, max(self.step / self.steps, self.elapsed / (self.seconds or math.inf)))


Watch = Callable[[Progress], None]


class Loop:
    def __init__(
        self,
        trainer: Trainer,
        config: ModelConfig,
        progress: Progress,
        team: Team,
        workspace: Workspace,
        facts: dict[str, Any],
    ) -> None:
        """`facts` go in every checkpoint, so that the run can be set up again."""
        self.trainer, self.config, self.progress = trainer, config, progress
        self.team, self.workspace, self.facts = team, workspace, facts

    def run(self, watch: Watch) -> None:
        try:
            self._rounds(watch)
        finally:  # after Ctrl-C too; but not if the weights are no longer numbers
            if all(weight.isfinite().all() for weight in self.trainer.network.parameters()):
                self._save()

    def _rounds(self, watch: Watch) -> None:
        progress, trainer = self.progress, self.trainer
        steps, pace, saved_at = 1, 1 / progress.steps, progress.elapsed
        shown = int(SHEETS * progress.share)
        while progress.share < 1:
            good = copy.deepcopy(trainer.state_dict())
            started, before = time.perf_counter(), progress.share
            loss = trainer.run(steps, min(1, before + pace * steps / 2), pace)
            loss, seconds = self.team.agree((loss, time.perf_counter() - started))
            if not loss < DIVERGED * (progress.losses[0][1] if progress.losses else math.inf):
                self._give_up(good, loss)
            progress.step += steps
            progress.elapsed += seconds
            progress.losses.append((progress.step, loss))

            pace = (progress.share - before) / steps
            fitting = min(ROUND_SECONDS * steps / seconds, 1 / (LEAST_ROUNDS * pace))
            steps = max(1, min(int(fitting), progress.steps - progress.step))
            if self.team.leads:
                watch(progress)
                if int(SHEETS * progress.share) > shown:
                    shown = int(SHEETS * progress.share)
                    self.workspace.show(self.config, trainer.average, progress.losses)
            if progress.elapsed - saved_at > CHECKPOINT_SECONDS or progress.step == 1:
                saved_at = progress.elapsed
                self._save()
            progress.elapsed += self.team.agree(time.perf_counter() - started - seconds)

    def _save(self) -> None:
        if self.team.leads:
            state = {"trainer": self.trainer.state_dict(), "progress": asdict(self.progress)}
            self.workspace.save_checkpoint(self.facts | state)

    def _give_up(self, good: dict[str, Any], loss: float) -> None:
        self.trainer.load_state_dict(good)
        model = Model(self.config, self.trainer.average)
        folder = self.team.agree(self.workspace.save_last_good(model) if self.team.leads else None)
        raise LayoutFlowError(
            f"training diverged after step {self.progress.step:,} (loss {loss:.3g}). The last good "
            f"weights are a model in {folder}; train --from it with a lower --learning-rate"
        )
