"""`train`: from a data set to a model folder."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import torch
from pydantic import ValidationError

from ..errors import LayoutFlowError, explain, require_between, unknown
from ..layout import Canvas
from ..limits import MAX_SEED
from ..model.config import FlowConfig, ModelConfig, NetworkConfig
from ..model.folder import Model
from ..model.runtimes import choose_device
from ..model.sources import load_model
from .batches import Rows
from .corpus import Corpus
from .loop import Loop, Progress, Watch
from .objective import Objective
from .processes import join_team
from .recipe import NETWORKS, SLOTS, Recipe, choose_recipe
from .start import first_network
from .trainer import Trainer
from .workspace import Workspace

SAVING_SECONDS = 35  # kept back from --minutes, mostly to export the fast graph


@dataclass(frozen=True, kw_only=True)
class Options:
    """None leaves a choice to the preset, the data and the device."""

    base: str | Path | None = None  # a model to fine-tune
    preset: str | NetworkConfig | None = None  # "default", "paper", or a network's sizes
    minutes: float | None = None
    steps: int | None = None
    rows: int | None = None
    learning_rate: float | None = None
    l1_weight: float | None = None
    seed: int | None = None
    path: str | None = None
    prior: str | None = None
    conditioning: str | None = None
    canvas: Canvas | None = None
    device: str | None = None
    compiled: bool = True
    resume: bool = False
    overwrite: bool = False

    def __post_init__(self) -> None:
        bounds = {
            "minutes": (0.01, 1e5), "steps": (1, 10**9), "rows": (1, 8192),
            "learning_rate": (1e-8, 1e3), "l1_weight": (0.0, 100.0), "seed": (0, MAX_SEED),
        }  # fmt: skip
        for name, value in self.chosen(*bounds).items():
            require_between(name, value, *bounds[name])
        if isinstance(self.preset, str) and self.preset not in NETWORKS:
            raise unknown("preset", self.preset, NETWORKS)
        if self.preset and self.base:
            raise LayoutFlowError("a model that is fine-tuned keeps its network, so give no preset")

    def chosen(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}


def train(
    data: str | Path,
    out: str | Path,
    say: Callable[[str], object] = lambda message: None,
    watch: Watch = lambda progress: None,
    **choices: Any,
) -> None:
    """Train on `data` and write a model folder. `choices` are the fields of `Options`."""
    started, options, workspace = time.perf_counter(), Options(**choices), Workspace(Path(out))
    if Path(out).resolve().is_relative_to(Path(data).resolve()):
        raise LayoutFlowError(
            "the run's own files would be read as data; write it elsewhere", str(out)
        )
    with join_team(choose_device(options.device)) as team:
        workspace.claim(options.resume, options.overwrite)
        saved = workspace.load_checkpoint() if options.resume else None
        base = load_model(options.base) if options.base and not saved else None
        config = ModelConfig.model_validate_json(saved["config"]) if saved else None
        earlier = config or (base.config if base else None)
        size, flow = (config.network, config.flow) if config else _architecture(options, earlier)

        corpus = Corpus.read(data, SLOTS[size.kind])
        corpus.sort_types(earlier.types if earlier else ())
        training, validation = corpus.split()
        if saved and saved["data"] != corpus.fingerprint():
            raise LayoutFlowError("this is not the data that the run began with", str(data))
        same_types = earlier is not None and earlier.types == corpus.types
        inherited = earlier.canvas if earlier and same_types and not corpus.canvases else None
        config = config or corpus.describe(training, options.canvas or inherited, size, flow)
        on_gpu = team.device.type == "cuda"
        recipe = (
            Recipe(**saved["recipe"]) if saved else _recipe(options, size, len(training), on_gpu)
        )
        if team.leads:
            for line in (
                *corpus.report(),
                *_summary(config, recipe, len(training), len(validation)),
            ):
                say(line)
            workspace.save_validation(corpus.as_layouts(validation))

        torch.manual_seed(recipe.seed)
        objective = Objective(first_network(config, recipe.dropout, base), config, recipe)
        rows = Rows(corpus, training, size.kind, team.device)
        trainer = Trainer(objective, rows, team.device, options.compiled)
        progress = Progress(**saved["progress"]) if saved else Progress(recipe.steps)
        if saved:
            trainer.load_state_dict(saved["trainer"])
        trainer.prepare()
        if options.minutes and not saved:
            left = 60 * options.minutes - (time.perf_counter() - started) - SAVING_SECONDS
            progress.seconds = team.agree(max(left, 30 * options.minutes))

        facts = {
            "config": config.model_dump_json(),
            "recipe": asdict(recipe),
            "data": corpus.fingerprint(),
        }
        torch.manual_seed(hash((recipe.seed, team.rank, progress.step)))
        precision = torch.get_float32_matmul_precision()
        if on_gpu and objective.is_paper:  # it diverges in 16 bits, and trains well in TF32
            torch.set_float32_matmul_precision("high")
        try:
            Loop(trainer, config, progress, team, workspace, facts).run(watch)
        finally:
            torch.set_float32_matmul_precision(precision)
        if team.leads:
            about = f"## Training\n\n{progress.step:,} steps on {len(training):,} layouts."
            workspace.publish(Model(config, trainer.average), about)
            say(
                f"trained for {progress.step:,} steps in {progress.elapsed:.0f} s; the model is in {out}"
            )


def _architecture(options: Options, base: ModelConfig | None) -> tuple[NetworkConfig, FlowConfig]:
    preset = options.preset or "default"
    size = base.network if base else NETWORKS[preset] if isinstance(preset, str) else preset
    inherited = base.flow.model_dump() if base else {}
    try:
        flow = FlowConfig(**inherited | options.chosen("path", "prior", "conditioning"))
    except ValidationError as error:
        raise explain(error) from None
    if size.kind == "magnet" and flow.path != "linear":
        raise LayoutFlowError(f"the {flow.path} path needs the paper's network: add --preset paper")
    if flow.path == "diffusion" and flow.prior != "gaussian":
        raise LayoutFlowError("diffusion needs the gaussian prior")
    return size, flow


def _recipe(options: Options, size: NetworkConfig, layouts: int, on_gpu: bool) -> Recipe:
    recipe = choose_recipe(
        size.kind, layouts, on_gpu, timed=bool(options.minutes), tuning=bool(options.base)
    )
    return replace(recipe, **options.chosen("steps", "rows", "learning_rate", "l1_weight", "seed"))


def _summary(config: ModelConfig, recipe: Recipe, training: int, validation: int) -> list[str]:
    holders = ", ".join(config.habits.holds) or "none"
    return [
        f"{training:,} layouts to train on and {validation:,} held out, of up to "
        f"{config.most_elements} elements, on a {config.canvas.width:g}×{config.canvas.height:g} canvas",
        f"types: {', '.join(config.types)}; those that hold others: {holders}",
        f"up to {recipe.steps:,} steps of {recipe.rows} rows, at a rate of {recipe.learning_rate:g}",
    ]
