"""The design decisions of the typesetter, each on the least outline that calls for it."""

import re
from itertools import pairwise

import numpy as np
import pytest
from conftest import middle, read, right

from layoutflow import Layout, LayoutFlowError
from layoutflow.drawing.cast import Cast
from layoutflow.drawing.lettering import ems, words_of
from layoutflow.drawing.looks import LOOKS
from layoutflow.drawing.marks import Rect
from layoutflow.drawing.scene import scene_of
from layoutflow.drawing.themes import THEMES
from layoutflow.drawing.webpage import to_html
from layoutflow.typeset.spacing import SCALE


def test_eight_samples_have_eight_themes_unless_one_is_named(eight):
    assert {result.theme for result in eight("heading: Hi", "button: Go")} == {*THEMES}
    assert {result.theme for result in eight("theme: Forest", "button: Go")} == {"forest"}
    with pytest.raises(LayoutFlowError, match=r"line 1: unknown theme 'forrest'.*forest"):
        read("theme: forrest\nbutton: Go")


def test_a_theme_and_a_surface_of_the_user_s_own_pass_through(rico):
    brief = {"theme": "dark", "elements": [{"type": "item", "text": "A", "surface": "matt"}]}
    (result,) = rico.generate(brief, seed=1)
    assert (result.theme, result.elements[0].surface) == ("dark", "matt")


def test_refine_and_vary_keep_the_theme(rico, eight):
    result = eight("toolbar: Home", "item (x3): Row", "button: Go")[5]
    for again in (rico.refine(result, seed=0), *rico.vary(result, samples=3, seed=0)):
        assert again.theme == result.theme
        assert [e.own.get("surface") for e in again.elements] == [
            e.own.get("surface") for e in result.elements
        ]


def test_gaps_come_from_the_scale(eight):
    lines = "heading: A", "text: B", "label: C", "field: D", "checkbox: E", "link: F", "field: G"
    for result in eight(*lines):
        gaps = [round(b.y - a.y - a.height) for a, b in pairwise(result.elements)]
        assert {*gaps} <= {*SCALE} and gaps[2] < gaps[1]  # a label is nearest to its field


@pytest.mark.parametrize(
    ("lines", "primary"),
    [
        (["text: ?", "button: Atrás | button: Continuar"], {"Continuar"}),
        (["text: ?", "button: Previous lesson | button: Mark as done"], {"Mark as done"}),
        (["button: Follow | button: Message", "text: More"], {"Follow"}),
        (["button: Resume", "button: Restart", "button: Quit"], {"Resume"}),
        (["button: Shelf is empty | button: Confirm", "text: More"], {"Confirm"}),
        (["button: A | button: B", "button: C | button: D"], set()),
        (["button: English | icon: arrow-left-right | button: Spanish"], set()),
        (["button (primary): Cancel | button: Pay"], {"Cancel"}),
        (["button (secondary): Pay"], set()),
    ],
)
def test_the_primary_button(eight, lines, primary):
    for result in eight(*lines):
        cast = Cast(result)
        assert {cast.texts[index] for index in cast.emphasis.primary} == primary


@pytest.mark.parametrize(
    ("words", "share"),
    [("68%", 0.68), ("Paso 2 de 4", 0.5), ("$1,500 raised of $2,000", 0.75), ("1.5 GB of 15", 0.1)],
)
def test_a_progress_bar_is_as_full_as_its_neighbour_says(rico, words, share):
    (result,) = rico.generate(read(f"text: {words}\nprogress"))
    rail, filled = (m for m in sorted(scene_of(result).pieces)[1].marks if isinstance(m, Rect))
    assert filled.box.width / rail.box.width == pytest.approx(share)


def test_an_item_has_its_rank_and_symbols_beside_its_words(eight):
    lines = "label: 1", "avatar", "text: Name", "caption: Detail", "text: 980", "icon: star"
    for result in eight("item", *(f"  {line}" for line in lines)):
        _, rank, avatar, name, detail, score, star = result.elements
        assert all(right(a) <= b.x for a, b in pairwise([rank, avatar, name, score, star]))
        assert name.x == detail.x and middle(rank, 1) == pytest.approx(middle(star, 1), abs=0.1)


@pytest.mark.parametrize(
    "row",
    [
        "icon: minus | heading: 21° | icon: plus",
        "icon: chevron-left | subheading: June | icon: chevron-right",
        "heading: DUB | icon: plane | heading: Rome",
    ],
)
def test_what_stands_between_two_of_a_kind_is_in_the_middle(eight, row):
    assert [middle(result.elements[1]) for result in eight(row)] == pytest.approx(
        [180] * 8, abs=0.1
    )


def test_rows_of_words_share_their_columns(eight):
    head, row = "label: Name | label: Mail | label: Role", "text: A | text: a@example.org | text: B"
    for result in eight("canvas: 1280x800", head, "divider", "item (x2)", f"  {row}"):
        starts = np.reshape([e.x for e in result.elements if e.type == "Text"], (3, 3))
        assert np.ptp(starts, axis=0).max() < 0.01


def test_a_wide_screen_has_panes_that_begin_at_the_top(eight):
    menu = ["  column", *(f"    link: {word}" for word in ("Home", "Team", "Bills"))]
    main = ["  column", "    heading: Team", "    chart"]
    for result in eight("canvas: 1280x800", "row", *menu, *main):
        home, _, _, heading, chart = result.elements
        assert max(home.y, heading.y) < 60 and home.x < 50 < 200 < heading.x < 340
        assert chart.width > 850 and chart.height > 500


def test_a_drawer_stays_open_beside_a_desktop_s_content(eight):
    for result in eight("canvas: 1280x800", "drawer", "  link: Home", "heading: Team", "chart"):
        drawer, _, *content = result.elements
        assert drawer.surface == "soft" and min(e.x for e in content) > right(drawer)


def test_a_poster_s_type_grows_with_it_and_a_form_s_controls_do_not(eight):
    poster = eight("canvas: 1080x1080", "heading: Jazz", "text: Friday")
    form = eight("canvas: 1080x1080", "heading: Jazz", "button: Book")
    assert min(result.elements[1].font_size for result in poster) > 30
    assert max(result.elements[1].height for result in form) < 53


def test_small_print_stays_under_a_docked_button(eight):
    for result in eight("text: Hi", "button (bottom): Go", "link: Help"):
        _, button, link = result.elements
        assert 500 < button.y < link.y


def test_a_backdrop_that_holds_the_screen_covers_it_and_a_docked_dialog_spans_it(eight):
    backdrop = eight("background", "  heading: Hi", "  button: Go")[0].elements[0]
    assert backdrop.box_values() == [0, 0, 360, 640]
    _, dialog, _ = eight("heading: Hi", "dialog (bottom)", "  button: Go")[0].elements
    assert (dialog.width, dialog.y + dialog.height) == (360, pytest.approx(640))


def test_a_price_is_not_broken_and_a_heading_shrinks_to_one_line(eight):
    row = "  icon: fuel | text: Supermercado Pinheiro do Norte | text: R$ 212,90"
    for result in eight("heading: Create your account", "item", row):
        heading, *_, price = result.elements
        assert heading.height < 1.3 * heading.font_size and price.height < 1.5 * price.font_size


def test_markdown_keeps_bold_words_and_links(publaynet):
    (page,) = publaynet.generate(read("# A\n\n**Mind gap** or [ask](x).", "a.md"), seed=0)
    text = page.elements[1]
    assert (text.text, text.bold, text.links) == ("Mind gap or ask.", ["Mind gap"], ["ask"])
    assert '<strong>Mind gap</strong> or <a href="#">ask</a>.' in to_html(page)
    assert re.search(r'<tspan font-weight="700">Mind gap</tspan>', page._repr_svg_())


def test_bold_words_are_measured_as_bold_and_stay_text():
    own = {"text": "a <b> \x01c", "bold": ["<b>"], "links": [None, "missing"]}
    width = ems("a  c", False) + ems("<b>", True)
    assert ems(words_of(own, LOOKS["text"]), False) == pytest.approx(width)
    layout = Layout.from_dict(
        {"elements": [{"type": "Text", "x": 0, "y": 0, "width": 1, "height": 1} | own]}
    )
    assert "<strong>&lt;b&gt;</strong> c" in to_html(layout)


def test_a_caption_stays_in_its_picture_s_column(publaynet):
    prose = "Some words that fill a line or two of a column, and then some more. " * 4
    text = "\n\n".join(["# T", prose, prose, "![](a.png)", "*Its caption*", prose, prose])
    for page in publaynet.generate(read(text, "a.md"), samples=16, seed=0):
        picture, caption = page.elements[3:5]
        assert (
            caption.x == pytest.approx(picture.x)
            and 0 < caption.y - picture.y - picture.height < 17
        )


@pytest.mark.parametrize(
    ("title", "icons", "current"),
    [
        ("Contacts", "star clock user", ["user"]),
        ("Shop", "house search user", ["house"]),
        ("Saved items", "house search heart", ["heart"]),
        ("Loans", "search star user", []),
    ],
)
def test_the_navigation_marks_the_screen_that_it_is_on(eight, title, icons, current):
    bar = " | ".join(f"icon: {name}" for name in icons.split())
    cast = Cast(eight("toolbar", f"  title: {title}", "navigation", f"  {bar}")[0])
    assert [cast.texts[index] for index in cast.held(2) if cast.emphasis.leads(index)] == current


def test_a_button_that_comes_before_more_of_the_form_is_not_the_way_on(eight):
    result = eight("field: Title", "button: Add photos", "checkbox: Hide", "button: Submit")[0]
    assert Cast(result).emphasis.primary == {3}


@pytest.mark.parametrize(
    "line",
    [
        "button: Transfer | button: Pay | button: Deposit a check",
        "field: Town | field: Dates | field: Guests",
    ],
)
@pytest.mark.parametrize("holder", ["card", "toolbar"])
def test_a_row_of_controls_has_even_gaps(eight, holder, line):
    for result in eight("canvas: 1280x800", holder, f"  {line}", "chart"):
        first, second = (b.x - right(a) for a, b in pairwise(result.elements[1:4]))
        assert first == pytest.approx(second, abs=0.1) and first <= 24


def test_a_notice_that_grows_is_in_the_middle(eight):
    notice = "column (grow, center)", "  icon: bell", "  text: Nothing yet"
    for result in eight("toolbar: Alerts", *notice, "navigation: Home, Alerts"):
        bar, icon, words, foot = result.elements[:4]
        above, below = icon.y - bar.height, foot.y - words.y - words.height
        assert above == pytest.approx(below, abs=16.01)


def test_a_wide_picture_gives_way_on_a_wide_screen(eight):
    rest = (
        "search",
        "tabs: A, B",
        "title: T",
        "text: Words",
        "progress: 60%",
        "switch: On",
        "button: Go",
    )
    eight("canvas: 1280x800", "toolbar: Plants", "picture (3:2)", *rest, "navigation: Home, Me")


def test_two_panes_share_a_gutter_with_the_cards_above(eight):
    cards = "row", "  card (x3)", "    heading: 42"
    panes = "row (grow)", "  map (grow)", "  card", "    text: A", "    link: B"
    for result in eight("canvas: 1280x800", *cards, *panes):
        assert result.elements[7].x == pytest.approx(result.elements[4].x, abs=0.1)


def test_a_result_stands_nearer_to_its_own_option_than_to_the_next(eight):
    for result in eight("radio: Tuesday", "progress: 56%", "radio: Friday", "progress: 44%"):
        own, after, _ = (b.y - a.y - a.height for a, b in pairwise(result.elements))
        assert own < after


def test_a_link_keeps_to_its_button_and_icons_to_an_even_pitch(eight):
    icons = "icon: frown | icon: meh | icon (primary): smile | icon: laugh"
    for result in eight("canvas: 820x1180", "chart", "button: Book | link: Watch", icons):
        _, button, link, *faces = result.elements
        assert link.x - right(button) <= 24
        assert np.ptp([middle(b) - middle(a) for a, b in pairwise(faces)]) <= 16


@pytest.mark.parametrize("given", [{"x": 100}, {"x": 250, "y": 200}, {"cx": 60}, {"y": 500}])
@pytest.mark.parametrize("kind", ["text", "button", "field", "picture", "card"])
def test_what_is_given_a_place_takes_only_the_room_that_is_left(rico, kind, given):
    elements = [
        {"type": "heading", "text": "Hi"},
        {"type": kind, "text": "Some words that go on", **given},
    ]
    brief = {"canvas": {"width": 360, "height": 640}, "elements": elements}
    for result in rico.generate(brief, samples=4, seed=0):
        assert 0 <= result.elements[1].x < right(result.elements[1]) <= 360
        assert result.elements[1].y + result.elements[1].height <= 640


def test_a_picture_that_is_given_a_low_place_keeps_its_shape_on_the_canvas(rico):
    elements = [{"type": "heading", "text": "Hi"}, {"type": "picture", "aspect_ratio": 1, "y": 540}]
    brief = {"canvas": {"width": 360, "height": 640}, "elements": elements}
    for result in rico.generate(brief, samples=8, seed=0):
        picture = result.elements[1]
        assert picture.width == pytest.approx(picture.height, abs=0.01) and picture.height <= 100.01
