"""Tablets and desktops have ways of their own."""

import pytest
from conftest import middle, right

from benchmarks.driver import chromium

DESKTOP, TABLET = "canvas: 1440x900", "canvas: 1024x768"
HERO = (
    "row",
    "  column",
    "    heading: Fresh every day",
    "    text: By bike",
    "    button: Order",
    "  photo (4:3)",
)


def bottom(element):
    return element.y + element.height


def cards(count, indent="    "):
    return [f"{indent}card (x{count})", f"{indent}  text: Write it", f"{indent}  caption: Due soon"]


def test_a_board_starts_under_its_toolbar_and_its_cards_are_alike(eight):
    lanes = [
        line for count in (3, 2, 1) for line in ("  column", "    subheading: Lane", *cards(count))
    ]
    for result in eight(DESKTOP, "toolbar: Board", "row", *lanes):
        assert result.elements[1].y - bottom(result.elements[0]) <= 48
        assert len({round(one.height) for one in result.elements if one.type == "Card"}) == 1


def test_a_hero_has_a_headline_and_stands_apart_from_what_follows(eight):
    for result in eight(DESKTOP, *HERO, "subheading: Why us", "text: Because"):
        headline, _, button, photo, following, _ = result.elements
        assert headline.own["font_size"] > 38 and button.width < 240
        assert following.y - bottom(photo) >= 47.9


def test_a_row_of_a_logo_and_links_is_a_masthead(eight):
    masthead = "logo | link: Menu | link: Visit | button: Book"
    for result in eight(DESKTOP, masthead, "heading (center): Hello", "button (center): Begin"):
        logo, *_, book = result.elements[:4]
        assert logo.y < 60 and right(book) - logo.x == pytest.approx(1200, abs=1)


def test_a_toolbar_s_row_of_links_stays_on_its_line(eight):
    lines = "toolbar", "  logo", "  row (right)", "    link: Rooms", "    link: Dining"
    for result in eight(DESKTOP, *lines):
        assert middle(result.elements[1], 1) == pytest.approx(
            middle(result.elements[3], 1), abs=0.1
        )


def test_a_grid_ends_level_with_the_pane_beside_it(eight):
    grid = "    grid (3 columns)", "      card (x6)", "        picture", "        text: Latte"
    order = "  card", "    subheading: Order", "    button (bottom): Charge"
    for result in eight(TABLET, "row", "  column (grow)", "    subheading: Coffee", *grid, *order):
        assert bottom(result.elements[-6]) == pytest.approx(bottom(result.elements[-3]), abs=0.1)


def test_the_facts_of_a_long_row_each_have_a_column(eight):
    row = "item (x4)", "  avatar", "  text: Noor", "  text: noor@example.com", "  label: Editor"
    for result in eight(DESKTOP, *row):
        name, mail, role = result.elements[2:5]
        assert right(name) < mail.x and right(mail) < role.x


def test_the_ends_of_a_row_stay_at_the_ends(eight):
    lines = (
        "map",
        "slider",
        "caption: 1594 | caption: 1979 | caption: Now",
        "button (left): No | button (right): Go",
    )
    for result in eight(DESKTOP, *lines):
        _, slider, *_, now, _, go = result.elements
        assert right(now) == pytest.approx(right(slider), abs=0.1) == right(go)


def test_cards_in_html_stack_in_a_narrow_window(eight, tmp_path):
    eight(DESKTOP, "grid (3 columns)", *cards(3, "  "))[0].save(tmp_path / "a.html")
    with chromium() as browser:
        for width, rows in ((1440, 1), (390, 3)):
            page = browser.new_page(viewport={"width": width, "height": 900})
            page.goto((tmp_path / "a.html").as_uri())
            assert len({card.bounding_box()["y"] for card in page.locator("section").all()}) == rows


def test_a_menu_reaches_the_edges_unless_the_theme_insets_things(eight):
    menu = "  navigation", "    link: General", "    link: Members", "    link: Billing"
    results = eight(DESKTOP, "row", *menu, "  column (grow)", "    heading: Members", "    chart")
    assert (
        sum((result.elements[0].x, result.elements[0].height) == (0, 900) for result in results)
        == 5
    )


def test_filters_start_at_the_left_and_take_what_they_need(eight):
    for result in eight(DESKTOP, "button: Price | button: Rooms | button: Pets", "map (grow)"):
        price, _, pets, view = result.elements
        assert price.x == view.x and right(pets) - price.x < 400


def test_plans_are_all_centred_or_none(eight):
    plans = [
        line
        for count in (1, 2, 3)
        for line in ("  card", "    heading: Free", f"    text (x{count}): A site")
    ]
    for result in eight(DESKTOP, "row", *plans):
        assert len({one.text_align for one in result.elements if one.type != "Card"}) == 1


def test_two_columns_of_prose_both_start_at_the_top_left(eight):
    prose = "    paragraph: " + "The beck ran straight as a drain. " * 5
    for result in eight(
        TABLET, "row", "  column", prose, prose, "  column", "    subheading: Salmon", prose
    ):
        first, _, title, last = result.elements
        assert first.y == title.y and last.text_align == "left"


def test_a_slider_fills_the_room_between_its_ends_and_a_switch_keeps_to_its_words(eight):
    for result in eight(
        TABLET, "label: A | slider | label: B", "button: Hot | switch: Extra rinse"
    ):
        assert result.elements[1].width > 300 > result.elements[-1].width


def test_plans_line_up_under_one_plan_s_badge(eight):
    plan = "    subheading: Team", "    heading: $9", "    button: Choose"
    for result in eight(
        DESKTOP, "row", "  card", *plan, "  card", "    badge: Popular", *plan, "  card", *plan
    ):
        assert len({one.y for one in result.elements if one.own.get("text") == "$9"}) == 1


def test_a_kiosk_s_choices_are_large_tiles(eight):
    for result in eight(
        TABLET, "heading: Welcome", "row", "  card (x2)", "    icon: scan", "    subheading: Scan"
    ):
        card, icon = result.elements[1:3]
        assert card.height >= 200 and middle(icon) == pytest.approx(middle(card), abs=0.1)


def test_a_banner_s_one_row_is_near_its_middle(eight):
    for result in eight("canvas: 970x250", "picture (1:1) | heading: Paris by train | button: Go"):
        assert middle(result.elements[0], 1) == pytest.approx(125, abs=10)


def test_a_call_s_controls_stay_together(eight):
    controls = "row (bottom)", "  icon: mic | icon: video | icon: hand | button: Leave"
    for result in eight(DESKTOP, "map (grow)", *controls):
        assert 500 < result.elements[1].x < right(result.elements[-1]) < 940
