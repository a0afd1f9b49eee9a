"""The plain names that the page gives to things, each with a line that says what it is."""

from layoutflow import LayoutFlow

TASKS = {
    "types": ("Types", "Keep what each box is, and generate its size and place"),
    "sizes": ("Types and sizes", "Keep what each box is and its size, and generate its place"),
    "complete": ("Completion", "Keep the boxes that you placed, and generate the rest around them"),
    "unconditional": ("Unconditional", "Keep only the number of boxes"),
    "refine": ("Refinement", "Tidy a rough sketch where it lies"),
}
SOLVERS = {
    "corrected": ("Flow, fast", "Few steps, each corrected by the next. The usual choice."),
    "multistep": ("Flow, multistep", "Each step also uses the velocity of the one before."),
    "euler": ("Flow, Euler", "The plainest: follow the velocity for one short step. The paper's."),
    "midpoint": ("Flow, midpoint", "Looks half a step ahead, for two network calls a step."),
    "rk4": ("Flow, Runge–Kutta", "Four network calls a step, for a very true path."),
    "dopri5": ("Flow, adaptive", "Chooses its own steps to keep the error small."),
    "ddim": ("Diffusion, DDIM", "Takes the noise away little by little, and adds none."),
    "ddpm": ("Diffusion, DDPM", "Takes noise away and adds some back at every step."),
}
CANVASES = {
    "Small phone": (360, 640),
    "Phone": (390, 844),
    "Tablet": (820, 1180),
    "Desktop": (1280, 800),
    "Square": (1080, 1080),
    "Page": (612, 792),
}
_MODELS = {
    "rico": ("Phone screens", "Learned from RICO, a set of real Android screens."),
    "publaynet": ("Document pages", "Learned from PubLayNet, a set of pages of research papers."),
}
SHOWN_TYPES = 4


def model_name(name: str, pipeline: LayoutFlow) -> tuple[str, str]:
    how = "by diffusion" if pipeline.config.flow.path == "diffusion" else "as a flow"
    types = ", ".join(pipeline.types[:SHOWN_TYPES]) + " and more" * bool(
        pipeline.types[SHOWN_TYPES:]
    )
    return _MODELS.get(name, (name, f"Trained {how}, on layouts of {types}."))
