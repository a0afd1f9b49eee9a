"""The `layoutflow` command. Each command imports torch only once it runs, so `--help` is quick."""

import sys

import typer

from ..errors import LayoutFlowError
from . import evaluate, generate, publish, serve, train

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
cli.callback(invoke_without_command=True)(serve.serve)
for command in (
    generate.generate,
    generate.refine,
    generate.convert,
    generate.schema,
    train.train,
    evaluate.evaluate,
    publish.push,
    publish.deploy,
):
    cli.command()(command)


def main(arguments: list[str] | None = None) -> None:
    try:
        cli(arguments, prog_name="layoutflow")
    except LayoutFlowError as error:
        sys.exit(f"error: {error}")
