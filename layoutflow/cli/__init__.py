"""The `layoutflow` command. Each command imports torch only once it runs, so `--help` is quick."""

import io
import sys

import typer

from ..errors import LayoutFlowError
from . import evaluate, generate, models, publish, serve, train

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
cli.callback(invoke_without_command=True)(serve.serve)
for command in (
    generate.generate,
    generate.refine,
    generate.convert,
    generate.schema,
    models.models,
    train.train,
    evaluate.evaluate,
    publish.push,
    publish.deploy,
):
    cli.command()(command)


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a legacy code page lacks some of our letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            cli(arguments, prog_name="layoutflow")
        finally:
            sys.stdout.flush()
    except LayoutFlowError as error:
        sys.exit(f"error: {error}")
    except OSError as error:  # such as a full disk under standard output
        sys.stdout = io.StringIO()  # or Python would try to flush it again on its way out
        sys.exit(f"error: {error.filename or 'cannot write the output'}: {error.strerror or error}")
