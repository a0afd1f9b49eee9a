"""The output folder during a run: the checkpoint, the loss plot and the sample sheets."""

import copy
import pickle
import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import torch

from .. import formats
from ..drawing.raster import sheet
from ..errors import LayoutFlowError
from ..layout import Layout
from ..model.card import model_card
from ..model.config import ModelConfig
from ..model.folder import CARD, MODEL_FILES, Model, is_model_folder, save_folder
from ..model.network import Network
from ..pipeline import LayoutFlow
from ..system import receipts
from ..system.files import Permit, staged

SHEET_SAMPLES, SHEET_STEPS = 16, 16
CHECKPOINT, VALIDATION = "checkpoint.pt", "validation.jsonl"
_PICTURES = re.compile(r"loss\.html|plotly\.min\.js|samples-\d{6,}\.png")


class Workspace:
    """The model goes in `folder`, and everything else in its `training` folder. A model that is
    there already keeps all its files until the new one is ready."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.notes = folder, folder / "training"
        self.checkpoint, self.has_model = self.notes / CHECKPOINT, is_model_folder(folder)
        self.pictures = self.notes / "unfinished" if self.has_model else self.notes

    def claim(self, data: str | Path, resume: bool, overwrite: bool) -> dict[str, Any] | None:
        """Refuse now if the run could not write, or would write over anything but its own kind.

        Gives the checkpoint to carry on from, if it is to `resume`.
        """
        for place in (self.folder, self.notes):
            if place.resolve().is_relative_to(Path(data).resolve()):
                raise LayoutFlowError(
                    f"{place} is inside the data, so its files would be read as data"
                )
        saved = self._our_checkpoint()
        unfinished = saved is not None
        if resume and not self.checkpoint.is_file():
            raise LayoutFlowError("there is no unfinished run to resume", str(self.folder))
        if resume and not unfinished:
            raise LayoutFlowError("the checkpoint is damaged", str(self.checkpoint))
        if unfinished and not (resume or overwrite):
            message = "it holds an unfinished run; add --resume to carry on, or --overwrite"
            raise LayoutFlowError(message, str(self.folder))

        ours = {self.folder / name: self.has_model for name in MODEL_FILES}
        ours[self.checkpoint] = unfinished
        has_run = self.has_model or unfinished
        ours |= dict.fromkeys([*_pictures(self.notes), *_pictures(self.pictures)], has_run)
        for editable in (self.folder / CARD, self.notes / VALIDATION):
            ours[editable] = has_run and receipts.is_ours(editable)
        for path, is_ours in ours.items():
            remedy = "choose another folder, or " + ("add --overwrite" if is_ours else "move it")
            Permit([data], ours=resume or overwrite, remedy=remedy).require(path, is_ours)
        with staged(self.notes):
            pass  # better to learn now than after the run that it cannot be written
        return saved if resume else None

    def _our_checkpoint(self) -> dict[str, Any] | None:
        """None if there is none, or if the file is damaged or someone else's."""
        with suppress(LayoutFlowError, TypeError):
            saved = self.load_checkpoint()
            if {"config", "recipe", "trainer"} <= {*saved}:
                return saved
        return None

    def clear_pictures(self) -> None:
        """Those of an unfinished run that is being replaced would be mixed with the new ones."""
        for file in _pictures(self.pictures):
            file.unlink()

    def save_checkpoint(self, state: dict[str, Any]) -> None:
        with staged(self.notes) as scratch:
            torch.save(state, scratch / CHECKPOINT)

    def load_checkpoint(self) -> dict[str, Any]:
        try:
            return torch.load(self.checkpoint, map_location="cpu", weights_only=True)
        except (RuntimeError, OSError, EOFError, LookupError, pickle.UnpicklingError):
            raise LayoutFlowError("the checkpoint is damaged", str(self.checkpoint)) from None

    def show(self, config: ModelConfig, network: Network, losses: list[tuple[int, float]]) -> None:
        """Update the loss plot, and add a sheet of raw samples, always from the same noise."""
        pipeline = LayoutFlow(
            Model(config, copy.deepcopy(network)), str(network.codes.device), "torch"
        )
        samples = pipeline.generate(samples=SHEET_SAMPLES, seed=0, steps=SHEET_STEPS, raw=True)
        with staged(self.pictures) as scratch:
            plot_losses(losses, scratch / "loss.html")
            sheet(samples, style="boxes").save(scratch / f"samples-{losses[-1][0]:06d}.png")

    def save_last_good(self, model: Model) -> Path:
        """In a new folder, since this run may have started from an earlier one."""
        names = (f"last-good-{number}" if number > 1 else "last-good" for number in count(1))
        folder = next(self.folder / name for name in names if not (self.folder / name).exists())
        save_folder(model, folder, fast_graph=False)
        return folder

    def publish(
        self, model: Model, about: str, validation: Iterable[Layout], kept: Mapping[str, bytes]
    ) -> None:
        """`kept` are files that it takes over from the model that it started from."""
        with staged(self.notes) as notes, staged(self.folder) as scratch:
            formats.write(validation, notes / VALIDATION)
            for name, content in kept.items():
                (scratch / name).write_bytes(content)
            save_folder(model, scratch)
            (scratch / CARD).write_text(model_card(model.config, about=about), "utf-8")
            receipts.remember([scratch / CARD])
            left_over = [name for name in MODEL_FILES if not (scratch / name).exists()]
        if self.has_model:  # what is left of it would be taken for the new model's
            for file in [*(self.folder / name for name in left_over), *_pictures(self.notes)]:
                file.unlink(missing_ok=True)
            for file in _pictures(self.pictures):
                shutil.move(file, self.notes)
            with suppress(OSError):
                self.pictures.rmdir()
        self.checkpoint.unlink(missing_ok=True)


def plot_losses(losses: list[tuple[int, float]], path: Path) -> None:
    import plotly.graph_objects as go

    steps, values = zip(*losses, strict=True)
    figure = go.Figure(go.Scatter(x=steps, y=values))
    figure.update_layout(xaxis_title="step", yaxis_title="loss", yaxis_type="log")
    figure.write_html(path, include_plotlyjs="directory")


def _pictures(folder: Path) -> list[Path]:
    return [file for file in folder.glob("*") if _PICTURES.fullmatch(file.name)]
