"""The page in a real browser. Every test also fails on a console error or an outside request."""

import itertools
import json
import re

import pytest
from conftest import FAULTS, OUTLINES
from playwright.sync_api import expect

from benchmarks.driver import Visitor, chromium
from benchmarks.mockup_flaws import flaws
from layoutflow import Layout, formats

BOX = ("x", "y", "width", "height")
ARTICLE = {
    "canvas": {"width": 400, "height": 600},
    "elements": [
        {"type": "Card", "x": 20, "y": 60, "width": 360, "height": 180},
        {"type": "Image", "x": 40, "y": 80, "width": 120, "height": 100},
        {"type": "Text", "x": 40, "y": 300, "width": 320, "height": 40, "pinned": ["type"]},
        {"type": "Text Button", "x": 40, "y": 380, "width": 320, "height": 50, "pinned": ["type"]},
    ],
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, server, monkeypatch):
    monkeypatch.setattr("app.service.new_seed", itertools.count().__next__)
    visitors = []

    def visit(url=server, **options):
        visitors.append(Visitor(browser, url, **{"reduced_motion": "reduce"} | options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.errors == []
        assert [
            url for url in visitor.requests if not url.startswith((server, "data:", "blob:"))
        ] == []


@pytest.fixture
def user(visit):
    return visit()


def paste(user, layout):
    user.press("Open or export")
    user.part("pasted").fill(layout if isinstance(layout, str) else json.dumps(layout))
    user.press("Open this text")
    expect(user.part("message")).to_contain_text("the pasted text")
    user.settle()


def box(user, index):
    return [user.elements[index][field] for field in BOX]


def drawn(user):
    return (
        user.part("canvas")
        .locator(".box")
        .evaluate_all("boxes => boxes.map(b => b.getBoundingClientRect().toJSON())")
    )


def click(user, x, y):
    user.page.mouse.click(*user.pixel(x, y))
    user.settle()
    return user.read("studio.store.selection")


def test_draw_generate_and_scrub(user):
    user.press("Clear")
    user.drag((0.2, 0.2), (0.7, 0.4))
    mine = box(user, 0)
    assert mine == pytest.approx([72, 128, 180, 128], abs=2)
    user.part("newType").select_option("Text")
    user.part("newCount").fill("4")
    user.press("Add")
    user.generate()
    assert box(user, 0) == mine and [e["type"] for e in user.elements] == ["Image"] + ["Text"] * 4
    expect(user.part("canvas").locator(".box.given")).to_have_count(1)
    expect(user.part("canvas").locator(".box.generated")).to_have_count(4)

    user.wait("!studio.view.art.busy")
    final, asked, stage = drawn(user), len(user.requests), user.part("canvas").bounding_box()
    user.part("slider").fill("0")
    expect(user.part("clock")).to_have_text("step 0/11, t = 0.00")
    assert drawn(user) != final
    for rect in user.part("canvas").locator(".box > rect").all():
        place = rect.bounding_box()
        assert (
            stage["x"] <= place["x"]
            and place["y"] + place["height"] <= stage["y"] + stage["height"]
        )
    user.press("Play")
    expect(user.part("clock")).to_have_text("step 11/11, t = 1.00")
    assert drawn(user) == final and not [
        url for url in user.requests[asked:] if "gradio_api" in url
    ]


def test_it_opens_flowing_and_fits_the_window(visit):
    user = visit(reduced_motion="no-preference")
    assert user.read("studio.player.lastTick") > 0
    for locator in (user.part("canvas"), user.part("slider"), user.page.locator("#generate")):
        expect(locator).to_be_in_viewport(ratio=1)


def test_every_task_of_each_model_opens_on_an_example(user):
    for model, known in (("rico", "Toolbar"), ("publaynet", "figure")):
        user.page.get_by_label("Model", exact=True).click()
        user.page.get_by_role("option", name=model, exact=True).click()
        expect(user.part("newType")).to_contain_text(known)
        for label, hint in [
            ("Completion", "Pinned"),
            ("Unconditional", "number"),
            ("Types and sizes given", "sizes are"),
            ("Refinement", "rough"),
        ]:
            user.page.get_by_label(label, exact=True).check()
            expect(user.part("hint")).to_contain_text(hint)
            user.wait("studio.store.complete")
        user.generate()
        expect(user.part("clock")).to_contain_text("step 4/4")


def test_a_sketch_drawn_for_refinement_is_free_to_move(user):
    user.page.get_by_label("Refinement", exact=True).check()
    expect(user.part("hint")).to_contain_text("rough")
    user.drag((0.12, 0.88), (0.86, 0.93))
    sketched = box(user, 9)
    user.generate()
    assert user.elements[9]["pinned"] == ["type"]
    assert sketched != box(user, 9) == pytest.approx(sketched, abs=40)


def test_editing_with_undo(user):
    paste(user, ARTICLE)
    user.press("Live re-flow")
    assert [click(user, 0.25, 0.2) for _ in range(3)] == [[1], [0], [1]]
    user.drag((0.4, 0.3), (0.6, 0.35))
    assert box(user, 1) == pytest.approx([40, 80, 200, 130], abs=2)
    user.page.keyboard.press("Shift+ArrowRight")
    assert box(user, 1)[0] == 50
    user.drag(
        (0.5, 0.53), (0.553, 0.58)
    )  # its left edge catches on nothing; its right on the card's
    assert box(user, 2)[0] + box(user, 2)[2] == 380 and box(user, 3) == [40, 380, 320, 50]
    user.page.locator("[data-field=type]").select_option("Input")
    user.page.get_by_label("Pin the size of element 2").click()
    assert (user.elements[2]["type"], sorted(user.elements[2]["pinned"])) == (
        "Input",
        ["type", "x", "y"],
    )

    user.drag((-0.1, 0.45), (1.1, 0.8))
    user.page.keyboard.press("Control+d")
    assert [e["type"] for e in user.elements[4:]] == ["Input", "Text Button"]
    user.page.keyboard.press("Delete")
    edited = user.elements
    user.generate()
    for _ in range(8):
        user.page.keyboard.press("Control+z")
    assert [box(user, i) for i in range(4)] == [[e[f] for f in BOX] for e in ARTICLE["elements"]]
    for _ in range(7):
        user.page.keyboard.press("Control+Shift+z")
    assert user.elements == edited and len(edited) == 4


def test_live_reflow_makes_way_and_is_one_undo_step(user):
    paste(user, ARTICLE)
    user.page.get_by_role("button", name="2 Text").click()
    user.page.get_by_role("button", name="0 Card").click()
    before = user.elements
    user.drag((0.7, 0.25), (0.7, 0.25))
    assert [box(user, i) for i in range(4)] == [[e[f] for f in BOX] for e in before]
    user.drag((0.5, 0.675), (0.5, 0.535), steps=12)
    _, top, _, height = box(user, 3)
    _, other_top, _, other_height = box(user, 2)
    assert top == pytest.approx(296, abs=4) and box(user, 0) == [20, 60, 360, 180]
    assert other_top + other_height <= top + 1 or other_top >= top + height - 1
    user.press("Undo")
    assert user.elements == before


@pytest.mark.parametrize("slow", ["reflow", "generate"])
def test_a_late_reply_does_not_overwrite_a_newer_edit(user, slow):
    paste(user, ARTICLE)
    held = []

    def hold(route):
        route.continue_() if '"draw"' in route.request.post_data else held.append(route)

    user.page.route("**/component_server/**", hold)
    user.page.get_by_role("button", name="3 Text Button").click()
    user.page.keyboard.press("Shift+ArrowUp" if slow == "reflow" else "g")
    user.page.get_by_role("button", name="2 Text").click()
    expect(user.page.locator("[data-field=y]")).to_have_value("300")
    user.page.locator("[data-field=y]").fill("500")
    user.page.keyboard.press("Enter")
    edited = user.elements
    held[0].continue_()
    user.settle()
    assert user.elements == edited and edited[2]["y"] == 500


def test_a_typed_value_and_a_key_during_a_drag_touch_the_right_box(user):
    paste(user, ARTICLE)
    click(user, 0.5, 0.53)
    user.page.locator("[data-field=name]").fill("headline")
    user.page.mouse.move(*user.pixel(0.8, 0.2))
    user.page.mouse.down()
    user.page.mouse.move(*user.pixel(0.8, 0.22))
    user.page.keyboard.press("Delete")
    user.page.mouse.move(*user.pixel(0.8, 0.3))
    user.page.mouse.up()
    user.settle()
    assert [e.get("name") for e in user.elements] == [None, "headline", None]
    assert box(user, 0) == [40, 80, 120, 100]


def test_rules_and_keep_out(user):
    paste(user, ARTICLE)
    user.page.get_by_role("button", name="3 Text Button").click()
    user.page.get_by_role("button", name="2 Text").click(modifiers=["Shift"])
    user.press("Add rule")
    user.press("Keep out")
    user.drag((-0.05, 0.45), (1.05, 0.6))
    expect(user.part("rules").locator(".unmet")).to_have_count(2)
    user.generate()
    expect(user.part("rules").locator(".unmet")).to_have_count(0)
    assert box(user, 3)[1] < box(user, 2)[1]
    user.press("Remove rule 0")
    expect(user.part("rules").locator("li")).to_have_text([re.compile("keep out")])


def test_variations_more_like_this_and_reroll(user):
    thumbnails = user.part("variations").locator("button")
    expect(thumbnails).to_have_count(8)
    thumbnails.nth(3).click()
    assert box(user, 0) == [
        user.read("studio.generation.offer.runs[3].packed.layout.elements[0]")[f] for f in BOX
    ]
    user.generate("More like this")
    assert user.read("studio.store.run.times[0]") > 0.5
    before = user.elements
    user.page.get_by_role("button", name="0 logo", exact=True).click()
    user.generate("Re-roll selection")
    assert user.elements[1:] == before[1:] and user.elements[0] != before[0]


def test_a_reload_and_a_link_restore_the_work(user, visit):
    paste(user, ARTICLE)
    user.generate()
    work = user.read("studio.store.work")
    user.page.reload()
    user.wait("true")
    assert user.read("studio.store.work") == work
    user.press("Open or export")
    friend = visit(user.part("link").input_value())
    assert friend.elements == [
        e | {"pinned": sorted(e["pinned"])} for e in work["layout"]["elements"]
    ]
    friend.page.get_by_text("Advanced", exact=True).click()
    expect(friend.page.get_by_label("Seed", exact=True)).to_have_value(str(work["seed"]))
    friend.generate()
    assert box(friend, 3) == box(user, 3)


def test_an_outline_opens_and_is_drawn_as_its_export_is(user):
    user.part("file").set_input_files(OUTLINES / "shop.outline")
    user.wait("studio.store.layout.elements.length === 24")
    user.generate()
    layout = Layout.from_dict(user.read("studio.store.layout"))
    assert flaws(layout) == [] and layout.size == (360, 640)
    words = re.findall(r">([^<]+)</text>", layout._repr_svg_())
    expect(user.part("canvas").locator(".art text")).to_have_text(words)
    user.page.get_by_role("button", name="1 Text", exact=True).click()
    user.page.keyboard.press("Delete")
    user.generate()
    assert (
        flaws(Layout.from_dict(user.read("studio.store.layout"))) == [] and len(user.elements) == 23
    )


def test_seeing_the_flow(user):
    canvas = user.part("canvas")
    user.press("Ghost"), user.press("Arrows")
    off = user.page.locator("[data-tool=draw]").evaluate("b => getComputedStyle(b).backgroundColor")
    expect(user.page.locator("[data-toggle=ghost]")).not_to_have_css("background-color", off)
    for kind in ("ghost", "arrow", "trail"):
        expect(canvas.locator(f".{kind}")).to_have_count(7)
    user.press("Trails")
    expect(canvas.locator(".trail")).to_have_count(0)
    user.page.get_by_text("Charts of this flow").click()
    user.page.get_by_role("button", name="2 email", exact=True).click()
    expect(user.page.locator("#charts")).to_contain_text("Element 2: how likely", timeout=30_000)
    user.press("Step 6")
    user.wait(
        "[...document.querySelectorAll('.js-plotly-plot')]"
        ".filter(c => Math.abs(c.layout.shapes[0].x0 - 0.989) < 0.001).length === 4"
    )


def test_side_by_side(user):
    user.page.get_by_text("Compare samplers").click()
    user.press("Flow, DDIM and DDPM")
    captions = user.part("comparison").locator("figcaption")
    expect(captions).to_have_text(
        [re.compile(f"{name}, 50 steps") for name in ("Flow", "DDIM", "DDPM")]
    )
    pipeline, _, ddpm = (float(text.split()[-1]) for text in captions.all_inner_texts())
    assert ddpm > 3 * pipeline
    user.press("Advanced settings against these")
    expect(captions).to_have_text([re.compile("Flow, 7 steps"), re.compile("euler, 4 steps")])
    user.press("Back to editing")
    expect(user.part("comparison")).to_be_hidden()


def test_upload_and_every_export(user, tmp_path):
    (tmp_path / "in.csv").write_text("Type;Width\nimage;0,5\ntext;\n")
    user.part("file").set_input_files(tmp_path / "in.csv")
    user.wait("studio.store.layout.elements.length === 2")
    user.generate()
    for extension in formats.EXTENSIONS:
        if extension == ".jsonl":
            continue
        user.press("Open or export")
        with user.page.expect_download() as download:
            user.page.locator(f"[data-export='{extension}']").click()
        download.value.save_as(tmp_path / f"out{extension}")
    for extension in (".json", ".csv", ".coco.json"):
        assert Layout.load(tmp_path / f"out{extension}").to_dict()["elements"] == user.elements
    assert user.elements[0]["width"] == 0.5 and (tmp_path / "out.gif").read_bytes().startswith(
        b"GIF89a"
    )


def test_bad_input_gets_a_message_and_the_canvas_stays(user):
    before = user.elements
    for text, message in [
        ('{"elements": [{"type": "Tolbar"}]}', "element 0: unknown type 'Tolbar'"),
        ('{"elements": [{}, {"width": -1}]}', "element 1, width"),
        ('{"elements": [', "line 1, column 15"),
    ]:
        user.press("Open or export")
        user.part("pasted").fill(text)
        user.press("Open this text")
        expect(user.part("message")).to_contain_text(message)
    user.part("newCount").fill("60")
    user.press("Add")
    expect(user.part("message")).to_contain_text("at most 64")
    assert user.elements == before


def test_a_slip_opens_and_is_named_on_generate_and_dropped_layouts_are_counted(user):
    paste(user, {"elements": [{"class": "Image", "widht": 0.5}]})
    assert user.elements[0]["type"] == "Image"
    user.page.locator("#generate").click()
    expect(user.part("message")).to_contain_text("did you mean width?")
    paste(user, (FAULTS / "reversed-box.coco.json").read_text())
    expect(user.part("message")).to_contain_text("It dropped 1 layouts")


def test_names_stay_text(user, visit):
    name = "<img src=x onerror=alert(1)>${x}{{y}}"
    paste(
        user, {"elements": [ARTICLE["elements"][0] | {"name": name}], "canvas": ARTICLE["canvas"]}
    )
    user.press("Open or export")
    for visitor in (user, visit(user.part("link").input_value())):
        expect(visitor.part("elements")).to_contain_text(name)
        expect(visitor.part("canvas")).to_contain_text(name[:20])
        expect(visitor.page.locator(".lf img")).to_have_count(0)


def test_keyboard_alone(user):
    user.part("canvas").focus()
    for key in ("Control+a", "Delete", "n", "Alt+ArrowRight", "ArrowDown"):
        user.page.keyboard.press(key)
    user.settle()
    assert box(user, 0) == [108, 289, 145, 64]
    expect(user.part("canvas").locator(".box.drawn .art polyline").first).to_be_attached()
    user.page.keyboard.press("w")
    expect(user.part("canvas").locator(".box > text").first).to_have_text("Image")
    user.page.keyboard.press("?")
    expect(user.part("help")).to_contain_text("Ctrl+D")


def test_a_dark_phone_with_touch(visit):
    user = visit(
        viewport={"width": 375, "height": 720}, has_touch=True, is_mobile=True, color_scheme="dark"
    )
    assert user.page.evaluate("document.documentElement.scrollWidth") <= 375
    user.press("Mock-up")  # which has white paper, as an export has
    expect(user.part("canvas").locator(".paper")).to_have_css(
        "fill", re.compile(r"srgb 0\.1\d* 0\.1")
    )
    user.part("canvas").scroll_into_view_if_needed()
    (x, y), left = user.pixel(*user.centre(2)), box(user, 2)[0]
    finger = user.page.context.new_cdp_session(user.page)
    for kind, shift in (
        ("touchStart", 0),
        ("touchMove", 20),
        ("touchMove", 40),
        ("touchEnd", None),
    ):
        points = [] if shift is None else [{"x": x + shift, "y": y}]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    user.wait(f"studio.store.layout.elements[2].x > {left + 40}")
