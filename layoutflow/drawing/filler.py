"""Plausible words for elements that have none, chosen to fill their boxes."""

from random import Random

from .lettering import CELL_PADDING, ITEM_SPACE, LIST_INDENT, ems
from .looks import Look


def _listed(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",")]


_SUBJECTS = _listed("""the study, our method, this approach, each sample, the second group,
    a simple model, the survey, recent work, the first trial, every measure, one estimate""")
_VERBS = _listed("""shows, suggests, reports, explains, supports, describes, confirms, reduces,
    improves, follows, predicts, tracks""")
_OBJECTS = _listed("""a clear trend, small differences, the main effect, steady growth, lower costs,
    a wide range of values, the earlier findings, seasonal change, local variation, a weak link""")
_ENDINGS = _listed("""over time, in most regions, across all sites, during the first year,
    under normal conditions, at low levels, in both cases, after a short delay, as noted above""")
_TOPICS = _listed("""results, methods, overview, data, analysis, design, background, summary, scope,
    costs, trends, sources, outlook, measurement, discussion, use, aims, sampling, limits""")
_DAILY = _listed("""morning notes, weekly plan, new arrivals, saved places, recent activity, today,
    your library, top picks, near you, news, more, all, team update, travel ideas, popular now""")
_LABELS = {
    "button": _listed("Continue, Get started, Save, Sign in, Learn more, Share, Next, Open, OK"),
    "link": _listed("Learn more, See all, Help"),
    "field": _listed("Email address, Full name, Phone number, Search, City, Name"),
    "toggle": _listed("Remember me, Notifications, Keep me posted, Sync"),
    "date": ["Tue 12 March", "12 Mar"],
    "search": ["Search"],
    "password": ["Password"],
    "dropdown": ["Choose one"],
    "stepper": ["2"],
    "advertisement": ["Sponsored"],
}
ICONS = (
    "search",
    "heart",
    "bell",
    "user",
    "settings",
    "house",
    "star",
    "share-2",
    "bookmark",
    "plus",
)
MOST_LINES, WIDEST = 200, 200  # and ems: however large a box is
COLUMN_WIDTH, TRIES = 7, 6


def filler(look: Look, width: float, height: float, random: Random, on_page: bool) -> str:
    """For a box of this many ems."""
    width, lines = min(width, WIDEST), min(MOST_LINES, max(1, int(height / look.leading + 0.01)))
    if labels := _LABELS.get(look.name) or _LABELS.get(look.kind):
        fitting = [label for label in labels if ems(label, look.bold) <= width]
        return random.choice(fitting[:5] or [""])
    if look.kind == "table":
        rows = min(MOST_LINES, int(height / (look.leading + 2 * CELL_PADDING) + 0.01))
        return (_table if on_page else _records)(width, rows, random)
    if look.kind == "list":
        return _items(look, width - LIST_INDENT, height, random)
    if look.bold or lines == 1:
        phrases = _TOPICS if on_page else _DAILY
        joint, count = (" and ", lines) if on_page else (", ", min(lines, 2))
        return _sentence_case(
            "\n".join(
                _phrase(phrases, joint, width, look.bold, random, on_page) for _ in range(count)
            )
        )
    return _prose(width, lines, random)


def _phrase(
    choices: list[str], joint: str, width: float, bold: bool, random: Random, full: bool
) -> str:
    """The longest of a few that fit. One that need not be `full` is a single choice."""
    most = 1 + int(width / 5) if full else 1
    lists = (
        random.sample(choices, random.randint(1, min(most, len(choices))))
        for _ in range(4 * TRIES if full else TRIES)
    )
    tries = (joint.join(filter(None, (", ".join(some[:-1]), some[-1]))) for some in lists)
    return max(
        (one for one in tries if ems(_sentence_case(one), bold) <= width),
        key=lambda one: ems(one, bold),
        default="",
    )


def _prose(width: float, count: int, random: Random) -> str:
    """Sentences that take this many lines."""
    words, lines, used = list[str](), 1, 0.0
    while True:
        parts = (random.choice(some) for some in (_SUBJECTS, _VERBS, _OBJECTS, _ENDINGS))
        for word in (_sentence_case(" ".join(parts)) + ".").split():
            length = ems(f" {word}", False)
            if used + length > width:
                lines, used = lines + 1, 0
            if lines > count or length > width:
                return " ".join(words)
            words.append(word)
            used += length


def _items(look: Look, width: float, height: float, random: Random) -> str:
    items, left = [], min(height, MOST_LINES) + ITEM_SPACE
    while (room := int((left - ITEM_SPACE) / look.leading + 0.01)) > 0:
        lines = min(room, random.randint(1, 3))
        items.append(_prose(width * (random.uniform(0.7, 1) if lines == 1 else 1), lines, random))
        left -= lines * look.leading + ITEM_SPACE
    return "\n".join(items)


def _table(width: float, rows: int, random: Random) -> str:
    columns = max(1, min(int(width / COLUMN_WIDTH), random.randint(3, 7)))
    short = [topic.title() for topic in _TOPICS if len(topic) < 9]
    figures = (
        [random.choice(short), *(f"{random.uniform(0, 99):.1f}" for _ in range(columns - 1))]
        for _ in range(rows - 1)
    )
    return "\n".join(" | ".join(row) for row in (random.sample(short, columns), *figures))


def _records(width: float, rows: int, random: Random) -> str:
    """As an app lists them."""

    def record(number: int) -> list[str]:
        state, amount = random.choice(("Open", "Done", "Draft")), random.randint(20, 990)
        return [f"Item {number}", state, f"{1 + 3 * number % 28} Mar", f"{amount}.00"]

    columns = max(1, int(width / COLUMN_WIDTH))
    table = [["Name", "Status", "Date", "Amount"], *map(record, range(1, rows))]
    return "\n".join(" | ".join(row[:columns]) for row in table)


def stand_in(look: Look) -> str:
    """Text of the length that a look usually has, to leave room for."""
    if look.kind in ("list", "table"):
        return "\n".join(["Some words | for each | of its rows"] * 4)
    return "10" if look.name == "stepper" else " ".join(["words"] * look.words)


def _sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
