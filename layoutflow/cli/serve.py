"""`layoutflow` with no command: the playground."""

from typing import Annotated

from typer import Context, Option

from .options import DeviceOption


def serve(
    context: Context,
    model: Annotated[
        list[str] | None,
        Option(
            help="A model to offer; repeat it. [default: LAYOUTFLOW_MODELS, or the bundled ones]"
        ),
    ] = None,
    host: Annotated[
        str | None, Option(help="The address to listen on. [default: 127.0.0.1]")
    ] = None,
    port: Annotated[int | None, Option(help="[default: the first free one from 7860]")] = None,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
    device: DeviceOption = None,
) -> None:
    """Generate layouts by flow matching. With no command, start the playground."""
    if context.invoked_subcommand is None:
        from layoutflow_app import launch

        launch(model, host=host, port=port, browser=browser, device=device)
    elif model or device:
        context.fail(f"put --model and --device after {context.invoked_subcommand}")
