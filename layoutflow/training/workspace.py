"""The output folder during a run: the checkpoint, the loss plot and the sample sheets."""

import copy
import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch

from .. import formats
from ..errors import LayoutFlowError
from ..files import staged
from ..formats.raster import sheet
from ..layout import Layout
from ..model.card import model_card
from ..model.config import ModelConfig
from ..model.folder import CARD, GRAPH, JUDGE, MODEL_FILES, Model, Network, save_folder
from ..pipeline import LayoutFlow

SHEET_SAMPLES = 16


class Workspace:
    """The model goes in `folder`, and everything else in its `training` folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.notes = folder, folder / "training"
        self.checkpoint, self.validation = (
            self.notes / "checkpoint.pt",
            self.notes / "validation.jsonl",
        )

    def claim(self, resume: bool, overwrite: bool) -> None:
        if resume:
            if not self.checkpoint.is_file():
                raise LayoutFlowError("there is no unfinished run to resume", str(self.folder))
        elif not overwrite:
            if self.checkpoint.is_file():
                message = "it holds an unfinished run; add --resume to carry on, or --overwrite"
                raise LayoutFlowError(message, str(self.folder))
            if taken := [name for name in MODEL_FILES if (self.folder / name).exists()]:
                message = f"it already has {taken[0]}; choose another folder, or add --overwrite"
                raise LayoutFlowError(message, str(self.folder))
        with staged(self.notes):
            pass  # better to learn now than after the run that it cannot be written

    def save_checkpoint(self, state: dict[str, Any]) -> None:
        with staged(self.notes) as scratch:
            torch.save(state, scratch / self.checkpoint.name)

    def load_checkpoint(self) -> dict[str, Any]:
        try:
            return torch.load(self.checkpoint, map_location="cpu", weights_only=True)
        except (RuntimeError, OSError, EOFError, pickle.UnpicklingError):
            raise LayoutFlowError("the checkpoint is damaged", str(self.checkpoint)) from None

    def save_validation(self, layouts: Iterable[Layout]) -> None:
        formats.write(layouts, self.validation)

    def show(self, config: ModelConfig, network: Network, losses: list[tuple[int, float]]) -> None:
        """Update the loss plot, and add a sheet of raw samples, always from the same noise."""
        import plotly.graph_objects as go

        steps, values = zip(*losses, strict=True)
        figure = go.Figure(go.Scatter(x=steps, y=values))
        figure.update_layout(xaxis_title="step", yaxis_title="loss", yaxis_type="log")
        figure.write_html(self.notes / "loss.html", include_plotlyjs="directory")
        flow = LayoutFlow(Model(config, copy.deepcopy(network)), str(network.codes.device), "torch")
        samples = flow.generate(samples=SHEET_SAMPLES, seed=0, steps=16, raw=True)
        sheet(samples).save(self.notes / f"samples-{steps[-1]:06d}.png")

    def publish(self, model: Model, about: str) -> None:
        save_folder(model, self.folder)
        (self.folder / CARD).write_text(model_card(model.config, about=about), "utf-8")
        # These belonged to a model that has just been overwritten.
        for name in (JUDGE,) if model.config.network.kind == "magnet" else (JUDGE, GRAPH):
            (self.folder / name).unlink(missing_ok=True)
        self.checkpoint.unlink(missing_ok=True)
