"""`train`: from a data set to a model folder."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import torch

from ..errors import LayoutFlowError
from ..model.config import ModelConfig
from ..model.families import FAMILIES
from ..model.folder import GRAPH, JUDGE, Model
from ..model.network import NetworkConfig
from ..model.runtimes import choose_device
from ..model.sources import load_model
from ..system.cores import fit_threads_to_quota
from .batches import Packs
from .corpus import Corpus
from .first_weights import first_network
from .loop import Loop, Progress, Watch
from .objectives import OBJECTIVES
from .options import Keywords, Options
from .processes import join_team
from .recipe import Recipe
from .trainer import Trainer
from .workspace import Workspace

SAVING_SECONDS = 55  # kept back from --minutes, mostly to export the fast graphs
LEAST_TRAINING_SHARE = 0.5  # of --minutes, however long the rest takes


class Job(NamedTuple):
    """What a run works on, whether it is new or resumed."""

    corpus: Corpus
    config: ModelConfig
    recipe: Recipe
    base: Model | None = None


def train(
    data: str | Path,
    out: str | Path,
    say: Callable[[str], object] = lambda message: None,
    watch: Watch = lambda progress: None,
    **choices: Unpack[Keywords],
) -> None:
    """Train on `data` and write a model folder."""
    started, options, workspace = time.perf_counter(), Options.of(choices), Workspace(Path(out))
    fit_threads_to_quota()
    with join_team(choose_device(options.device)) as team:
        saved = workspace.claim(data, options.resume, options.overwrite)
        job = _resumed_job(data, saved) if saved else _new_job(data, options, team.device)
        corpus, config, recipe, base = job
        training, validation = corpus.split
        if team.leads:
            say(_summary(job))
            if not saved:
                workspace.clear_pictures()

        torch.manual_seed(recipe.seed)
        network = first_network(config, recipe, base)
        objective = OBJECTIVES[config.family.objective](network, config, recipe)
        packs = Packs(corpus, training, config.family, team.device)
        trainer = Trainer(objective, packs, team.device, options.compiled)
        progress = Progress(**saved["progress"]) if saved else Progress(recipe.steps)
        if saved:
            trainer.load_state_dict(saved["trainer"])
        torch.manual_seed(hash((recipe.seed, team.rank, progress.step)))
        trainer.prepare()
        if options.minutes and not saved:
            left = 60 * options.minutes - (time.perf_counter() - started) - SAVING_SECONDS
            progress.seconds = team.agree(max(left, LEAST_TRAINING_SHARE * 60 * options.minutes))

        facts: dict[str, Any] = {
            "config": config.model_dump_json(),
            "recipe": recipe.model_dump(),
            "data": corpus.fingerprint(),
            "kept": saved.get("kept", {}) if saved else _kept_files(job),
        }
        Loop(trainer, config, progress, team, workspace, facts).run(watch)
        if team.leads:
            about = f"## Training\n\n{progress.step:,} steps on {len(training):,} layouts."
            workspace.publish(
                Model(config, trainer.average), about, corpus.as_layouts(validation), facts["kept"]
            )
            say(f"trained for {progress.step:,} steps; the model is in {out}")


def _new_job(data: str | Path, options: Options, device: torch.device) -> Job:
    base = load_model(options.base) if options.base else None
    size, flow_config = options.architecture(base.config if base else None)
    if base and options.only_relations:
        return _adapter_job(data, options, base, size, device)
    corpus = Corpus.read(data, FAMILIES[size.kind].training_slots)
    corpus.sort_types(base.config.types if base else ())
    canvas = options.canvas
    if base and base.config.types == corpus.types and not corpus.canvases:
        canvas = canvas or base.config.canvas
    recipe = options.recipe(FAMILIES[size.kind], len(corpus.split[0]), device.type == "cuda")
    return Job(corpus, corpus.describe(canvas, size, flow_config), recipe, base)


def _adapter_job(
    data: str | Path, options: Options, base: Model, size: NetworkConfig, device: torch.device
) -> Job:
    """The model keeps its types, canvas and habits, so that bags give what they gave."""
    if not size.adapter:
        raise LayoutFlowError(f"{base.config.family.description} cannot be told relations")
    config = base.config.model_copy(update={"network": size})
    corpus = _read_for(config, data)
    recipe = options.recipe(config.family, len(corpus.split[0]), device.type == "cuda")
    return Job(corpus, config, recipe, base)


def _kept_files(job: Job) -> dict[str, bytes]:
    """Those of a base that only gains an adapter. A graph made anew would round differently."""
    folder = job.base.folder if job.base and job.recipe.adapter_only else None
    files = [folder / name for name in (GRAPH, JUDGE)] if folder else []
    return {file.name: file.read_bytes() for file in files if file.is_file()}


def _read_for(config: ModelConfig, data: str | Path) -> Corpus:
    corpus = Corpus.read(data, config.family.training_slots, config.types)
    corpus.require_types(config.types, str(data))
    return corpus


def _resumed_job(data: str | Path, saved: dict[str, Any]) -> Job:
    config = ModelConfig.model_validate_json(saved["config"])
    corpus = _read_for(config, data)
    if saved["data"] != corpus.fingerprint():
        raise LayoutFlowError("this is not the data that the run began with", str(data))
    return Job(corpus, config, Recipe(**saved["recipe"]))


def _summary(job: Job) -> str:
    (training, validation), config, recipe = job.corpus.split, job.config, job.recipe
    lines = [
        *job.corpus.dropped.report(),
        f"{len(training):,} layouts to train on and {len(validation):,} held out",
        f"a canvas of {config.canvas.width:g}×{config.canvas.height:g}",
        f"up to {config.most_elements} elements in a layout",
        f"types: {', '.join(config.types)}",
        f"types that hold others: {', '.join(config.habits.holds) or 'none'}",
        f"up to {recipe.steps:,} steps of {recipe.packs} packs, at a rate of {recipe.learning_rate:g}",
    ]
    return "\n".join(lines)
