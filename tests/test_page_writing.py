"""Writing a screen on the page: the outline's text and the canvas follow each other."""

import base64
import io
import re

import numpy as np
import pytest
from conftest import OUTLINES
from PIL import Image
from playwright.sync_api import expect
from visiting import box, boxes, click, hold, release

from benchmarks.mockup_flaws import flaws
from layoutflow import Layout

FORM = "# Mine\nheading: Hello\nfield: Name\nfield: Mail\nbutton: Go\n"


def on_canvas(user):
    return Layout.from_dict(user.read("studio.store.layout") | {"elements": user.elements})


def words(user):
    return user.part("canvas").locator(".art text")


def test_a_first_visit_opens_on_an_outline_flowing_and_fits_the_window(visit):
    user = visit(reduced_motion="no-preference")
    assert user.read("studio.player.lastTick") > 0 and flaws(on_canvas(user)) == []
    for name in ("canvas", "slider", "outline", "tasks", "variations"):
        expect(user.part(name)).to_be_in_viewport(ratio=1)
    expect(user.part("variations").locator("button")).to_have_count(8)


def test_the_mock_up_follows_the_typing_and_keeps_still(user):
    user.write(FORM)
    before, theme = boxes(user), user.read("studio.store.layout.theme")
    user.part("outline").press("Control+End")
    user.page.keyboard.press("Backspace")
    user.page.keyboard.type(" on")
    expect(words(user)).to_contain_text(["Go on"])
    user.settle()
    assert boxes(user) == before
    user.page.keyboard.type("\ncard\n")
    user.page.keyboard.press("Tab")
    user.page.keyboard.type("text: Inside\ntext: Too")
    user.settle()
    assert user.outline.endswith("card\n  text: Inside\n  text: Too")
    assert user.read("studio.store.layout.theme") == theme and flaws(on_canvas(user)) == []
    assert np.allclose(np.array(boxes(user))[1:3, 0], before[1][0], atol=8.1)


def test_a_key_calls_off_the_variations_of_the_words_before_it(user):
    user.write(FORM)
    held = hold(user, "generate")
    user.part("outline").press("Control+End")
    user.page.keyboard.type("link: Help")
    while not held:
        user.page.wait_for_timeout(10)
    with user.page.expect_request(lambda one: '"call off"' in (one.post_data or "")) as sent:
        user.page.keyboard.type("!")
    asked = held[0].request.post_data_json["data"]
    assert sent.value.post_data_json["data"]["ticket"] == asked["ticket"] is not None
    release(user, held)
    assert user.read("studio.generation.isCurrent")
    expect(user.part("variations").locator("button").first).to_contain_text("Help!")


def test_a_fault_shows_at_its_line_and_no_edit_on_the_canvas_can_lose_it(user):
    user.write(FORM)
    broken = FORM.replace("field: Mail", "feild: Mail")
    user.write(broken)
    before = user.elements
    expect(user.part("fault")).to_contain_text("Line 4: unknown type 'feild'; did you mean field")
    expect(user.part("mirror").locator(".wrong")).to_have_text("feild: Mail")
    click(user, *user.centre(0))
    user.page.keyboard.press("Delete")
    expect(user.part("message")).to_contain_text("Mend line 4")
    assert (user.elements, user.outline) == (before, broken)
    user.press("Make it “field”")
    expect(user.part("fault")).to_be_hidden()
    assert user.outline == FORM


def test_edits_on_the_canvas_show_in_the_text(user):
    user.write(FORM)
    user.page.mouse.dblclick(*user.pixel(*user.centre(3)))
    user.page.keyboard.type("Send | now\n")
    expect(words(user)).to_contain_text(["Send | now"])
    click(user, *user.centre(1))
    expect(user.part("mirror").locator(".picked")).to_have_text("field: Name")
    user.page.locator("[data-field=type]").select_option("switch")
    user.settle()
    click(user, *user.centre(2))
    user.page.keyboard.press("Delete")
    user.settle()
    user.part("size").select_option(label="Tablet 820×1180")
    user.settle()
    assert (
        user.outline
        == "canvas: 820x1180\n# Mine\nheading: Hello\nswitch: Name\nbutton: Send \\| now\n"
    )
    assert flaws(on_canvas(user)) == [] and user.read("Boolean(studio.store.flow)")
    for _ in range(4):
        user.press("Undo")
    user.settle()
    assert user.outline == FORM


def test_a_box_takes_its_place_in_the_order_where_it_is_dropped(user):
    user.write(FORM)
    x, y = user.centre(1)
    user.drag(user.centre(3), (x, y - 0.02), steps=10)
    assert user.outline == "# Mine\nheading: Hello\nbutton: Go\nfield: Name\nfield: Mail\n"
    assert flaws(on_canvas(user)) == [] and all(one["pinned"] == ["type"] for one in user.elements)
    user.page.keyboard.press("ArrowUp")
    user.settle()
    assert user.outline.startswith("# Mine\nbutton: Go\nheading") or user.outline.startswith(
        "button: Go\n# Mine"
    )
    user.press("Undo"), user.press("Undo")
    user.settle()
    assert user.outline == FORM
    steps, (x, y) = user.read("studio.store.past.length"), user.centre(1)
    user.drag((x, y), (x + 0.03, y))
    assert (user.outline, user.read("studio.store.past.length")) == (FORM, steps)


def test_a_box_carried_to_and_fro_is_typeset_once_in_each_place(user):
    user.write(FORM)
    mouse, (x, first), (_, second), home = user.page.mouse, *map(user.centre, (1, 2, 3))
    answers, seen = [], []
    user.page.on("response", lambda one: answers.append(one))
    mouse.move(*user.pixel(*home))
    mouse.down()
    for y in [first - 0.02, second - 0.02, home[1]] * 2 + [first - 0.02]:
        mouse.move(*user.pixel(x, y))
        user.wait("!studio.transport.pending")
        seen.append(user.read("studio.store.work.outline").split("\n").index("button: Go"))
    writes = [one.json() for one in answers if '"action":"write"' in (one.request.post_data or "")]
    mouse.up()
    user.settle()
    assert seen == [2, 3, 4, 2, 3, 4, 2] and ["run" in one for one in writes] == [True, True, False]
    assert user.outline == "# Mine\nheading: Hello\nbutton: Go\nfield: Name\nfield: Mail\n"


def test_on_a_slow_connection_a_drop_and_the_edit_after_it_both_hold(user):
    user.write(FORM)
    held, (x, y) = hold(user, "write"), user.centre(1)
    user.page.mouse.move(*user.pixel(*user.centre(3)))
    user.page.mouse.down()
    user.page.mouse.move(*user.pixel(x, y - 0.02), steps=3)
    user.page.mouse.up()
    user.page.locator("[data-field=text]").fill("Later")
    user.page.keyboard.press("Enter")
    release(user, held)
    assert user.outline == "# Mine\nheading: Hello\nbutton: Later\nfield: Name\nfield: Mail\n"


def test_a_size_that_was_dragged_outlives_typing(user):
    user.write(FORM)
    click(user, *user.centre(1))
    x, y, width, height = np.divide(box(user, 1), (360, 640) * 2)
    user.drag((x + width, y + height / 2), (x + width - 0.3, y + height / 2))
    narrowed = box(user, 1)[2]
    user.write(FORM.replace("# Mine", "logo"))
    assert box(user, 2)[2] == narrowed == pytest.approx(360 * (width - 0.3), abs=6)


def test_a_dropped_picture_is_shown_kept_and_exported(user, tmp_path):
    user.write("picture\nheading: Hello\n")
    file = io.BytesIO()
    Image.new("RGB", (3000, 1000), "red").save(file, "JPEG")
    user.part("canvas").evaluate(
        """(canvas, [data, clientX, clientY]) => { const dataTransfer = new DataTransfer();
        const bytes = Uint8Array.from(atob(data), (one) => one.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], "my cat.jpg", { type: "image/jpeg" }));
        canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, clientX, clientY, bubbles: true })); }""",
        [base64.b64encode(file.getvalue()).decode(), *user.pixel(*user.centre(0))],
    )
    expect(user.part("outline")).to_have_value("picture: my-cat.jpg\nheading: Hello\n")
    user.settle()
    user.page.reload()
    expect(user.part("canvas").locator("image")).to_have_attribute(
        "href", re.compile("^data:image")
    )
    x, y, width, height = box(user, 0)
    assert width / height == pytest.approx(3, abs=0.01)
    for extension in (".png", ".json"):
        user.press("Share")
        with user.page.expect_download() as download:
            user.page.locator(f"[data-export='{extension}']").click()
        download.value.save_as(tmp_path / f"a{extension}")
    red, green, _ = Image.open(tmp_path / "a.png").convert("RGB").getpixel((x + 30, y + 30))
    assert red > 240 and green < 15
    user.part("file").set_input_files(tmp_path / "a.json")
    user.wait("studio.store.document.name === 'a'")
    expect(user.part("canvas").locator("image")).to_have_attribute(
        "href", re.compile("^data:image")
    )


def test_a_file_opens_as_its_own_text_and_is_drawn_as_its_export_is(user):
    user.part("file").set_input_files(OUTLINES / "shop.outline")
    user.wait("studio.store.layout.elements.length === 24 && studio.store.flow")
    assert user.outline == (OUTLINES / "shop.outline").read_text()
    layout = on_canvas(user)
    assert flaws(layout) == [] and layout.size == (360, 640)
    expect(words(user)).to_have_text(re.findall(r">([^<]+)</text>", layout._repr_svg_()))
    user.part("file").set_input_files(OUTLINES / "market.md")
    expect(user.part("outline")).to_have_value(re.compile("heading: The night market"))
    user.settle()
    assert flaws(on_canvas(user)) == [] and user.read("studio.store.work.model") == "publaynet"


def test_a_new_outline_is_made_of_snippets_and_a_bag_becomes_one(user):
    user.press("Documents")
    user.press("New outline")
    for name in ("navigation", "button", "toolbar"):
        user.press(f"Insert {name}")
        user.settle()
    user.page.keyboard.type("Mine")
    user.settle()
    assert re.fullmatch(
        r"toolbar\n  icon: .*title: Mine\nbutton: .*\nnavigation: .*\n", user.outline
    )
    user.example("Product")
    user.tab("Outline")
    user.press("Turn them into an outline")
    user.settle()
    assert "\nimage\n" in user.outline and len(user.elements) == 6


def test_variations_of_an_outline_have_new_themes_and_unconditional_spares_it(user):
    user.write(FORM)
    user.generate()
    assert len(set(user.read("studio.store.offer.runs.map(run => run.packed.layout.theme)"))) > 5
    user.task("Unconditional")
    user.generate()
    assert user.read("[studio.store.document.name, studio.store.layout.elements.length]") == [
        "Unconditional",
        4,
    ]
    user.press("Documents")
    user.press("Hello")
    expect(user.part("outline")).to_have_value(FORM)


def test_words_that_are_meant_for_the_outline_are_no_shortcuts(user):
    user.write("heading: Hello\nbuton: Go\ntext: Maya Chen | text: Away\n")
    user.page.mouse.dblclick(*user.pixel(*user.centre(2)))
    user.page.keyboard.type("Maya Lopez")
    user.settle()
    assert user.outline == "heading: Hello\nbuton: Go\ntext: Maya Lopez | text: Away\n"
    user.tab("Examples")
    user.part("examples").locator("button").first.press("l")
    assert user.read("studio.store.view.live")


def test_a_box_that_returns_says_to_pin_it_and_the_pin_outlives_another_task(user):
    user.write(FORM)
    x, y = user.pixel(*user.centre(3))
    user.page.mouse.move(x, y)
    user.page.mouse.down()
    user.page.mouse.move(x + 20, y + 6, steps=4)
    user.page.mouse.up()
    expect(user.part("message")).to_contain_text("keeps its place in the order")
    user.settle()
    click(user, *user.centre(1))
    user.page.keyboard.press("p")
    click(user, 0.5, 0.99)
    pinned = [element["pinned"] for element in user.elements]
    for task in ("types", "complete"):
        user.read(f"studio.actions.pickTask('{task}')")
    assert [sorted(element["pinned"]) for element in user.elements] == [*map(sorted, pinned)]
    assert "x" in pinned[1]
