"""Options that several commands share."""

from typing import Annotated

from typer import Option

ModelOption = Annotated[
    str, Option(help="rico, publaynet, a folder, a .ckpt file, or user/repo[@revision][:name].")
]
FittingModelOption = Annotated[
    str | None,
    Option(
        help="rico, publaynet, a folder, a .ckpt file, or user/repo[@revision][:name]. "
        "[default: publaynet for a Markdown article, else rico]"
    ),
]
DeviceOption = Annotated[str | None, Option(help="cpu or cuda. [default: cuda if there is one]")]
RuntimeOption = Annotated[
    str, Option(help="auto; torch, the float32 reference; or compiled, on a GPU.")
]
SeedOption = Annotated[int | None, Option(help="The same seed gives the same result.")]
StepsOption = Annotated[int | None, Option(help="Solver steps. [default: the solver's own]")]
SolverOption = Annotated[
    str | None, Option(help="corrected, multistep, euler, midpoint, rk4, dopri5, ddim or ddpm.")
]
CocoOption = Annotated[
    bool,
    Option("--coco", help="Beside pictures, write their boxes as a .coco.json of the same name."),
]
StyleOption = Annotated[str, Option(help="Of pictures: mockup, or boxes for looking at models.")]
RawOption = Annotated[
    bool, Option("--raw", help="Skip the clean-up and typesetting, for comparing models.")
]
OutOption = Annotated[
    str | None,
    Option(
        help="A .json, .jsonl, .csv, .coco.json, .svg, .png, .html, .excalidraw or .gif file. "
        "[default: JSON Lines on standard output]"
    ),
]
OverwriteOption = Annotated[
    bool,
    Option("--overwrite", help="Also replace files that we did not write, and clear old pictures."),
]
