"""Publish the playground as a Hugging Face Space that pulls its models from the Hub."""

from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import HfApi

from layoutflow import LayoutFlowError
from layoutflow.model import hub
from layoutflow.model.sources import is_local, local_folder

from .catalogue import MODELS_VARIABLE, name_sources

CHECKOUT = Path(__file__).resolve().parents[1]
SPACE_FILES = [
    "README.md", "LICENSE", "app.py", "requirements.txt", "app/*.py", "app/static/*",
    "layoutflow/*.py", "docs/*", "weights/*/config.json",
]  # fmt: skip
FREE_HARDWARE = "zero-a10g"  # ZeroGPU: a Gradio Space on any other, even a CPU, needs a paid plan


def deploy(space: str, models: Sequence[str] | None = None, hardware: str | None = None) -> str:
    """Each local model goes to the repo `<space>-<name>`. Returns the Space's address."""
    if not (CHECKOUT / "app.py").is_file():
        raise LayoutFlowError("deploy uploads the project's own files, so run it from a clone")
    sources = name_sources(models)
    folders = {name: local_folder(source) for name, source in sources.items() if is_local(source)}
    api = HfApi()
    with hub.explained(space, writing=True):
        url = api.create_repo(
            space,
            repo_type="space",
            space_sdk="gradio",
            space_hardware=hardware or FREE_HARDWARE,  # type: ignore[arg-type]
            exist_ok=True,
        )
        sources |= {
            name: hub.push(folder, f"{url.repo_id}-{name}") for name, folder in folders.items()
        }
        offered = ",".join(f"{name}={source}" for name, source in sources.items())
        api.add_space_variable(url.repo_id, MODELS_VARIABLE, offered)
        api.upload_folder(
            repo_id=url.repo_id,
            repo_type="space",
            folder_path=CHECKOUT,
            allow_patterns=SPACE_FILES,
            delete_patterns=["app/*", "layoutflow/*"],
            commit_message="Deploy LayoutFlow",
        )
    return str(url)
