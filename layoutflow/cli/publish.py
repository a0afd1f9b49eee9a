"""Commands that upload to the Hugging Face Hub."""

from typing import Annotated

from typer import Argument, Option

from .progress import say


def push(
    folder: Annotated[str, Argument(help="A model folder, or a bundled name.")],
    repo_id: Annotated[str, Argument(help="user/repo")],
    private: Annotated[bool, Option("--private", help="Create the repo as private.")] = False,
) -> None:
    """Upload a model with its card. Training notes and data stay behind."""
    from ..model import hub
    from ..model.sources import local_folder

    repo = hub.push(local_folder(folder), repo_id, private)
    say(f"pushed; load it with --model {repo}")


def deploy(
    space_id: Annotated[str, Argument(help="user/space")],
    model: Annotated[
        list[str] | None, Option(help="A model to offer; repeat it. [default: the bundled ones]")
    ] = None,
    hardware: Annotated[
        str | None,
        Option(
            help="Of a new Space. Others, such as cpu-basic, need a paid plan. [default: zero-a10g]"
        ),
    ] = None,
) -> None:
    """Publish the playground as a Space, and its models as repos that it pulls."""
    from layoutflow_app.deploy import deploy as publish

    say(f"deployed; it will start at {publish(space_id, model, hardware)}")
