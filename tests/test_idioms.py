"""Things that screens often hold, and that have a usual way to be set."""

import numpy as np
import pytest
from conftest import middle, right

from layoutflow.drawing.cast import Cast
from layoutflow.drawing.icons import icon_named
from layoutflow.drawing.lettering import ems
from layoutflow.drawing.looks import INK, LOOKS, MUTED
from layoutflow.drawing.marks import Box, Rect, Words
from layoutflow.drawing.tones import CAUTION, DANGER, NEUTRAL, SUCCESS
from layoutflow.drawing.webpage import to_html
from layoutflow.layout.geometry import corners_from_xywh, covered_shares
from layoutflow.typeset.blocks import Block, Content
from layoutflow.typeset.top_level import as_sampled

PHONE, DESKTOP = "canvas: 390x844", "canvas: 1440x900"


def gap(upper, lower):
    return lower.y - upper.y - upper.height


def leading(result):
    cast = Cast(result)
    return [text for index, text in enumerate(cast.texts) if cast.emphasis.leads(index)]


def words(result, index):
    marks = Cast(result).marks(index)
    return [line for mark in marks if isinstance(mark, Words) for line in mark.lines]


def test_a_grid_of_words_under_names_is_a_ruled_table(eight):
    rows = ("Club", "Won", "Points"), ("Ashby Town", "9", "34"), ("Fenwick", "12", "5")
    cells = [f"  {'text' if n else 'label'}: {cell}" for n, row in enumerate(rows) for cell in row]
    for result in eight(PHONE, "grid (3 columns)", *cells[:-1], "  link: 5"):
        found = result.elements
        assert {one.surface for one in found} == {"ruled"}
        assert [one.text_align for one in found[3:6]] == ["left", "right", "right"]
        assert found[0].width > found[1].width and right(found[0]) == pytest.approx(
            found[1].x, abs=0.02
        )
        assert gap(found[0], found[3]) == pytest.approx(0, abs=0.02)


def test_names_in_a_grid_stand_nearest_to_their_values(eight):
    cells = ["  label: A", "  label: B", "  subheading: 1", "  subheading: 2"] * 2
    for result in eight("grid (2 columns)", *cells):
        name, value, following = result.elements[0:6:2]
        assert gap(name, value) < gap(value, following)


def test_labels_under_a_title_are_tags_but_a_name_and_its_figure_are_not(eight):
    lines = (
        "heading: Cook",
        "label: Full time | label: Leeds",
        "text: Pay",
        "label: Day | label: £90",
    )
    for result in eight(PHONE, *lines):
        _, first, second, _, name, figure = result.elements
        assert (first.surface, second.x - right(first)) == ("soft", pytest.approx(8, abs=0.02))
        assert "surface" not in name.own and right(figure) > 340


def test_two_themes_join_a_list_s_rows_in_one_box(eight):
    results = eight("heading: Mine", "item (x3): Row")
    joined = [
        one
        for one in results
        if one.elements[1].surface == "soft" and gap(*one.elements[1:3]) < 0.1
    ]
    assert {one.theme for one in joined} == {"plum", "berry"}
    patches = [
        sum(isinstance(mark, Rect) for mark in Cast(joined[0]).marks(row)) - 1 for row in (1, 2, 3)
    ]
    assert patches == [1, 2, 1] and " 0px 0px;" in to_html(joined[0])


def test_a_menu_marks_the_link_that_the_heading_names(eight):
    menu = [f"    link: {name}" for name in ("Home", "Invoices", "Clients")]
    main = "  column (grow)", "    heading: Invoices", "    table (grow)"
    for result in eight(DESKTOP, "row", "  column", *menu, *main):
        assert leading(result) == ["Invoices"]
        assert result.elements[-1].width > 1000 and words(result, 4)[:2] == ["Name", "Status"]


@pytest.mark.parametrize(
    ("lines", "chosen"),
    [
        (["toolbar: Team", "tabs: General, Members", "heading: Members"], ["Members"]),
        (["tabs: Mon 9, Tue 10", "button: Confirm Tuesday"], ["Tue 10", "Confirm Tuesday"]),
        (["heading: Alarms", "navigation", "  icon: globe | icon: alarm-clock"], ["alarm-clock"]),
        (["button: 17:40 | button: 19:15"], []),
        (["button: Going | button: Can't go"], ["Going"]),
        (["text: 1 GB | button: £2", "text: 5 GB | button: £7"], []),
        (["button: New bill", "table", "button: Previous | button: Next"], ["New bill"]),
        (
            [DESKTOP, "row", *(f"  card\n    text: Plan\n    button: {name}" for name in "ABC")],
            ["B"],
        ),
    ],
)
def test_what_stands_out_follows_the_words(eight, lines, chosen):
    assert all(leading(result) == chosen for result in eight(*lines))


def test_danger_and_states_have_their_own_colours_in_every_theme(eight):
    lines = "badge: Paid | badge: Pending | badge: Design", "button: Delete all", "button: Keep"
    for result in eight(*lines):
        assert Cast(result).tones == [SUCCESS, CAUTION, None, DANGER, NEUTRAL]


def test_a_logo_between_two_icons_is_in_the_middle_and_shows_its_initial(eight):
    for result in eight(PHONE, "toolbar", "  icon: menu | logo: Courier | icon: search"):
        assert middle(result.elements[2]) == pytest.approx(195, abs=1) and words(result, 2) == ["C"]


def test_times_of_unlike_rows_are_equally_wide_and_level_with_their_titles(eight):
    first = "row", "  caption: 09:00", "  card (grow)", "    subheading: A", "    map (3:1)"
    for result in eight(PHONE, *first, "row", "  caption: 11:11", "  card (grow)", "    text: B"):
        time, card, title, _, _, later, _ = result.elements
        assert card.x == later.x and middle(time, 1) == pytest.approx(middle(title, 1), abs=1)


def test_passages_stay_left_and_high_under_a_centred_heading(eight):
    passage = "paragraph: " + "They reached the river at dusk and rang the bell. " * 2
    for result in eight(PHONE, "heading (center): Nine", passage, passage + "Twice."):
        assert [one.text_align for one in result.elements] == ["center", "left", "left"]
        assert result.elements[0].y < 60


def test_a_reply_stands_nearer_to_its_author_than_to_the_next(eight):
    for result in eight(*["avatar | label: Kim", "text: Agreed."] * 2):
        author, _, reply, following, *_ = result.elements
        assert gap(author, reply) < gap(reply, following)


def test_a_field_that_wraps_is_tall_and_one_under_a_label_gets_no_filler(eight):
    lines = "label: Password", "field", "field: " + "Worn for one winter, with no marks. " * 2
    for result in eight(PHONE, *lines):
        assert words(result, 1) == [] and result.elements[2].height > 88


def test_a_percentage_stands_beside_its_rail(eight):
    for result in eight("progress: 70%"):
        empty, full, figure = Cast(result).marks(0)
        assert full.box.width == pytest.approx(0.7 * empty.box.width)
        assert figure.align == "right" and result.elements[0].height < 28


def test_a_progress_bar_reads_the_sums_beside_it(eight):
    sums = "caption: £6,000 raised | caption: Goal £8,000"
    assert Cast(eight("progress", sums)[0]).subject(0).share == 0.75
    assert Cast(eight(sums, "progress")[0]).subject(2).share == 0.75


def test_another_sort_of_toggle_begins_a_new_group(eight):
    for result in eight("theme: indigo", "radio: A", "radio: B", "switch: C"):
        first, second, third = result.elements
        assert gap(first, second) + 8 <= gap(second, third)


def test_a_card_with_a_grid_is_never_one_line(eight):
    for result in eight(
        "card", "  title: A", "  grid (5 columns)", "    icon (x10): star", "  button: Go"
    ):
        assert gap(*result.elements[-2:]) > 0


def test_columns_that_end_alike_line_up_at_their_foot(eight):
    column = "  column", "    avatar (center)", "    label (center): A"
    for result in eight(
        PHONE, "row", *column, column[0], "    icon (center): crown", *column[1:], *column
    ):
        avatars = [one for one in result.elements if one.own.get("role") == "avatar"]
        assert len({(round(one.y), round(one.width)) for one in avatars}) == 1


def test_a_gallery_has_equal_gutters_however_tight_it_is(eight):
    for result in eight(
        PHONE, "toolbar: A", "grid (3 columns)", "  photo (1:1, x18)", "navigation: A, B"
    ):
        first, second, _, below = result.elements[1:5]
        assert gap(first, below) == pytest.approx(second.x - right(first), abs=0.1)


def test_a_form_beside_a_picture_is_narrow_and_its_button_as_wide(eight):
    form = "    field: Mail", "    field: Password", "    button: Sign in"
    for result in eight(DESKTOP, "row", "  photo (3:4)", "  column", *form):
        assert {round(one.width) for one in result.elements[1:]} == {440}


def test_a_column_of_thumbnails_leaves_room_for_the_picture_beside_it(eight):
    words = "  column", "    heading: Chair", "    text: Oak", "    button: Buy"
    for result in eight(DESKTOP, "row", "  column", "    photo (1:1, x4)", "  photo (1:1)", *words):
        assert result.elements[4].width > 3 * result.elements[0].width


def test_tabs_that_share_a_row_keep_room_around_their_words(eight):
    for result in eight(DESKTOP, "tabs: Board, Timeline | field: Search", "chart"):
        tab = result.elements[2]
        assert tab.width > tab.font_size * ems("Timeline", False) + 30


@pytest.mark.parametrize("name", ["circle-help", "help-circle", "help outline"])
def test_an_icon_s_frame_says_the_least(name):
    assert icon_named(name) == "circle-question-mark"


def test_a_switch_shows_on_a_coloured_toolbar(eight):
    cast = Cast(eight("theme: plum", "toolbar", "  title: Tuner | switch: Auto")[0])
    assert cast.marks(2)[0].fill != cast.marks(0)[0].fill


def test_a_shape_may_be_a_number(eight):
    (picture,) = eight("picture (1.586, center)")[0].elements
    assert picture.width / picture.height == pytest.approx(1.586, abs=0.001)


def test_a_name_stands_nearer_to_its_words_than_to_those_before(eight):
    for result in eight("card", *["  caption: Speaker 1, 18:02", "  paragraph: Go on."] * 2):
        _, _, said, name, answer = result.elements
        assert 2 * gap(name, answer) <= gap(said, name)


def test_a_slider_is_never_a_speck_and_switches_keep_to_their_words(eight):
    lines = "button: Split | switch: Snap | slider (right)", "switch: Left | switch: Right", "chart"
    for result in eight(DESKTOP, *lines):
        _, snap, slider, left, _, _ = result.elements
        assert slider.width > 300 and max(snap.width, left.width) < 130


def test_cards_beside_a_time_share_the_rest_equally(eight):
    cards = "  card", "    text: A", "  card", "    text: A much longer title", "    caption: B"
    for result in eight(DESKTOP, "row", "  label: 10:30", *cards, "chart"):
        time, first, _, second, *_ = result.elements
        assert time.width < 60 and first.width == pytest.approx(second.width, abs=0.1)


def test_tabs_under_a_label_are_a_control_within_the_margins(eight):
    for result in eight("field: Price", "label: Term", "tabs: 15 years, 30 years"):
        field, _, tabs, *_ = result.elements
        assert (tabs.surface, tabs.x) == ("soft", field.x)


@pytest.mark.parametrize(("x", "rows"), [(0.1, 2), (0.5, 1)])
def test_a_sample_s_box_that_lies_over_another_is_not_set_beside_it(x, rows):
    boxes = Box(0, 0.2, 0.5, 0.3), Box(x, 0.3, 0.5, 0.1)
    assert len(as_sampled([Block(Content(LOOKS["text"]), box) for box in boxes])) == rows


@pytest.mark.parametrize("head", [["title (center): Convert"], ["toolbar: Car", "photo (16:9)"]])
def test_a_screen_s_title_and_a_wide_picture_under_a_toolbar_stay_at_the_top(eight, head):
    for result in eight(PHONE, *head, "heading (center): 64%", "button: Stop"):
        *bar, first = result.elements[: len(head)]
        assert first.y - sum(one.height for one in bar) <= 32


def test_a_way_back_is_at_the_left_and_a_way_on_at_the_right(eight):
    for word, is_left in (("Back", True), ("Skip", False)):
        for result in eight(f"link: {word}", "heading: Where?", "field: Street"):
            assert (middle(result.elements[0]) < 180) == is_left


def test_words_follow_their_time_but_a_value_keeps_to_the_right(eight):
    for result in eight("label: 11.00 | text: Introduction", "label: Room | text: Chart room"):
        assert [one.text_align for one in result.elements[1::2]] == ["left", "right"]


def test_a_link_is_centred_under_a_button_that_fills_its_column(eight):
    for result in eight("heading: Pay", "column (bottom)", "  button: Confirm", "  link: Edit"):
        assert middle(result.elements[1]) == pytest.approx(middle(result.elements[2]), abs=0.1)


def test_buttons_fill_a_watch_and_two_stacked_ones_any_screen(eight):
    for lines in (
        ("canvas: 198x242", "text: Due", "button: Taken"),
        ("text: Go", "button: A", "button: Bbb"),
    ):
        for result in eight(*lines):
            assert result.elements[-1].width > 0.65 * result.size[0]


def test_captions_that_name_grids_stand_nearest_to_them(eight):
    day = "caption: Saturday", "grid (3 columns)", "  photo (x3, 1:1)"
    for result in eight(PHONE, *day, *day):
        before, name, after = result.elements[3:6]
        assert gap(name, after) < gap(before, name) and name.text_align == "left"


def test_some_themes_set_the_names_of_rows_in_bold(eight):
    results = eight(
        "item (x2)", "  avatar", "  text: Priya Nair", "  caption: The contract is signed"
    )
    assert sum(Cast(result).looks[2].bold for result in results) == 5
    assert not any(Cast(result).looks[3].bold for result in results)
    assert words(results[0], 1) == ["PN"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ("button: 8:30 | button: 9:10 | button: 9:50", "button: Book 9:50"),
            ["9:50", "Book 9:50"],
        ),
        (("button: $1 | button: $3 | button: $5",), ["$3"]),
        (("button (checked): $1 | button: $3 | button: $5",), ["$1"]),
        (("button: 1 | button: 2 | button: 3",), []),
        (("text: Tea | button: $3", "text: Cake | button: $5", "text: Pie | button: $7"), []),
        (("button: English | button: Cymraeg | button: Polski",), []),
        (
            ("label: Size", "radio: S", "radio: M", "label: Milk", "radio: Oat", "radio: Soya"),
            ["S", "Oat"],
        ),
        (
            ("text: Rails | radio: Pass | radio: Fail", "text: Ties | radio: Yes | radio: No"),
            ["Pass", "Yes"],
        ),
        (("radio: Post", "caption: Three days", "radio: Courier", "caption: Today"), ["Post"]),
    ],
)
def test_each_set_of_options_has_one_that_is_chosen(eight, lines, expected):
    assert leading(eight(*lines)[0]) == expected


def test_four_of_five_stars_are_lit_but_a_lone_one_is_an_icon(eight):
    cast = Cast(eight("icon (x5): star", "icon: star | text: 4.8", "icon: star | text: Saved")[0])
    lit = [cast.subject(index).is_lit for index in (0, 1, 2, 3, 4, 5, 7)]
    assert lit == [True, True, True, True, False, True, None]


def test_a_short_word_is_as_large_as_the_words_of_its_neighbours(eight):
    cards = [
        line
        for text in ("SSO", "Unlimited projects and libraries")
        for line in ("  card", f"    text: {text}")
    ]
    for result in eight("canvas: 480x600", "row", *cards):
        assert result.elements[1].font_size == result.elements[3].font_size


def test_commas_part_a_table_that_has_no_bars(eight):
    assert words(eight("table: Plan, Price\\nPro, $1,200")[0], 0) == [
        "Plan",
        "Price",
        "Pro",
        "$1,200",
    ]


def test_a_table_s_closing_figures_keep_to_the_right(eight):
    result = eight(r"table: Year, Plan, Price\n2024, Pro, $12\n2025, Team, $130")[0]
    sides = [mark.align for mark in Cast(result).marks(0) if isinstance(mark, Words)]
    assert sides == ["left", "left", "right"] * 3
    assert to_html(result).count("text-align: end") == 3


def test_what_compares_two_figures_stands_between_them(eight):
    rows = "text: 58% | label: Possession | text: 42%", "text: 6 | label: Corners | text: 3"
    for result in eight(*rows):
        assert [middle(one) for one in result.elements[1::3]] == pytest.approx([180, 180], abs=0.1)


def test_a_comparison_s_facts_stand_under_their_things(eight):
    things = "row", "  column (x2)", "    picture (1:1)", "    subheading: Aria"
    for result in eight(PHONE, *things, "caption: Battery", "text: 24 hours | text: 60 hours"):
        assert result.elements[-1].x == pytest.approx(result.elements[2].x, abs=0.1)


def test_a_keypad_has_large_keys_and_leaves_the_dots_with_their_title(eight):
    keys = [f"  button: {digit}" for digit in range(1, 10)]
    for result in eight(PHONE, "title (center): Code", "pager", "grid (3 columns)", *keys):
        title, dots, key = result.elements[:3]
        assert gap(title, dots) <= 24 and key.height > 56 and key.font_size > 19


def test_a_long_row_of_icons_fits_a_phone(eight):
    assert all(
        one.elements[0].width == 24 for one in eight("grid (8 columns)", "  icon (x16): armchair")
    )


def test_a_map_s_way_back_is_at_its_top(eight):
    for result in eight("map (grow)", "  icon (left): arrow-left", "button: Go"):
        assert result.elements[1].y - result.elements[0].y <= 24


def test_a_labelled_field_shows_a_value_but_a_request_is_a_hint(eight):
    cast = Cast(eight("label: Name", "field: Ada Lovelace", "label: Why", "field: Describe it")[0])
    assert [cast.subject(index).ink for index in (1, 3)] == [INK, MUTED]


def test_a_picture_that_must_shrink_keeps_to_its_words(eight):
    lines = (
        "heading: Stamps",
        "text: Three more",
        "checkbox: Remind me",
        "picture (3:4)",
        "text: Show this",
        "field: Code",
    )
    for result in eight(*lines):
        assert result.elements[3].x == result.elements[4].x


def test_an_avatar_stays_level_with_a_name_that_wraps(eight):
    rows = [
        line
        for name in ("Al", "Guadalupe Fernández López")
        for line in ("item", f"  avatar | text: {name} | button: Ask")
    ]
    for result in eight(*rows):
        for avatar, name in (result.elements[1:3], result.elements[5:7]):
            assert middle(avatar, 1) == pytest.approx(middle(name, 1), abs=0.1)


def test_the_days_of_the_week_stand_over_their_dates(eight):
    days = " | ".join(
        f"caption: {day}" for day in ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
    )
    for head in ([days], ["grid (7 columns)", f"  {days}"]):
        for result in eight(*head, "grid (7 columns)", "  text (x14): 1"):
            middles = [middle(one) for one in result.elements]
            assert middles[:7] == pytest.approx(middles[7:14], abs=0.1)


def test_words_say_whether_a_switch_is_on_and_how_far_a_fund_is(eight):
    assert leading(eight("caption: off since May | switch", "switch: Off-peak")[0]) == ["Off-peak"]
    fund = (
        "heading: £150",
        "caption: of £200, by 3,912 people",
        "progress",
        "button: £10 | button: £25",
    )
    assert Cast(eight(*fund)[0]).subject(2).share == 0.75


def test_as_many_boxes_are_ticked_as_are_said_to_be_done(eight):
    boxes = [f"checkbox: {name}" for name in "ABC"]
    assert leading(eight("caption: 2 of 3 done", *boxes)[0]) == ["A", "B"]
    assert leading(eight("caption: Step 2 of 3", *boxes)[0]) == []


def test_a_byline_is_centred_under_a_centred_quotation(eight):
    for result in eight("heading (center): It just works", "avatar | text: Ada Lovelace"):
        _, avatar, name = result.elements
        assert (avatar.x + right(name)) / 2 == pytest.approx(180, abs=0.1)


def test_a_form_s_button_outranks_the_toolbar_s(eight):
    lines = (
        "toolbar",
        "  logo | button: Get a quote",
        "heading: Solar",
        "field: Postcode | button: See savings",
    )
    assert leading(eight(DESKTOP, *lines)[0]) == ["See savings"]


def test_ticks_are_green_and_warnings_amber_in_any_theme(eight):
    for result in eight("icon: check | text: Mail", "icon: triangle-alert | text: Search"):
        assert [Cast(result).subject(index).ink for index in (0, 2)] == [SUCCESS, CAUTION]


def test_a_field_that_asks_for_a_description_has_several_lines(eight):
    for result in eight(PHONE, "field: Place", "field: Describe what happened"):
        assert result.elements[1].height > 2 * result.elements[0].height


def test_rows_give_up_their_boxes_before_a_card_s_cover_is_narrowed(eight):
    lead = (
        "card",
        "  photo (16:9)",
        "  caption: Transport",
        "  heading: Council backs a new tram line to the airport",
    )
    rows = "item (x2)", "  text: Otters return to the river after forty years", "  photo (1:1)"
    for result in eight(
        "canvas: 360x680",
        "toolbar: News",
        *lead,
        "  text: Work begins",
        "subheading: Read | link: All",
        *rows,
        "navigation",
    ):
        assert result.elements[2].width >= result.elements[1].width - 32.1


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("icon: star | " * 5 + "text: 2.4", 2),
        ("text: 4,5" + " | icon: star" * 5, 5),
        ("icon (checked): star" + " | icon: star" * 4, 1),
        ("icon: star | " * 3 + "icon (off): star | icon (off): star", 3),
    ],
)
def test_stars_agree_with_their_score_and_their_marks(eight, line, count):
    cast = Cast(eight(PHONE, line)[0])
    assert sum(bool(cast.subject(index).is_lit) for index in range(len(cast.looks))) == count


def test_odd_things_stay_on_the_canvas(eight):
    for lines in (["icon (right): star"], ["switch", "  logo"]):
        assert all(one.width > 0 for result in eight(PHONE, *lines) for one in result.elements)


def test_nothing_is_put_over_the_words_of_a_toolbar_in_a_bag(rico):
    kinds = "Toolbar", "Image", "Text", "Input", "Text Button"
    brief = {"order": "any", "elements": [{"type": kind, "text": "Words"} for kind in kinds]}
    for result in rico.generate(brief, samples=8, seed=0):
        assert covered_shares(corners_from_xywh(np.array(result.boxes())))[1:, 0].max() < 0.01


def test_an_open_question_is_bold_and_its_answer_stands_apart_from_the_next(eight):
    lines = (
        "text: Abroad? | icon: chevron-up",
        "paragraph: Yes.",
        "text: Lost? | icon: chevron-down",
    )
    for result in eight(*lines):
        question, _, answer, following, _ = result.elements
        assert question.surface == "strong" and gap(question, answer) < gap(answer, following)


def test_a_label_with_its_link_stands_nearest_to_what_it_names(eight):
    for result in eight(
        PHONE, "text: Three layers", "label: Size | link: Guide", "button: S | button: M"
    ):
        before, name, _, small, _ = result.elements
        assert gap(name, small) < gap(before, name)


def test_a_score_is_in_the_middle_of_teams_with_long_names(eight):
    home, away = (
        ("  column", "    logo", f"    text: {name}") for name in ("Ashford Town United", "Port")
    )
    for result in eight("row", *home, "  heading: 2 - 1", *away):
        assert middle(result.elements[2]) == pytest.approx(180, abs=0.1)


def test_a_slider_agrees_with_the_times_beside_it(eight):
    assert Cast(eight("slider", "caption: 4:00 / 16:00")[0]).subject(0).share == 0.25


def test_a_lead_story_keeps_its_picture_on_top(eight):
    lead = (
        "card",
        "  photo (16:9)",
        "  subheading: City votes to reopen the harbour tram",
        "  caption: Transport",
    )
    assert all(gap(*result.elements[1:3]) > 0 for result in eight(PHONE, *lead))


def test_switches_are_not_boxed_beside_a_bare_row_of_their_list(eight):
    results = eight("switch: Push", "switch: Dark mode", "text: Language | text: English")
    assert {result.elements[0].surface for result in results} == {"none"}


def test_a_list_s_next_page_is_not_the_way_on_and_a_call_is_accepted_in_green(eight):
    pages = "caption: Showing 1 to 6 | button: Previous | button: Next"
    assert leading(eight(DESKTOP, "heading: Members | button: Invite", pages)[0]) == ["Invite"]
    assert Cast(eight("button: Decline | button: Accept")[0]).tones == [None, SUCCESS]
