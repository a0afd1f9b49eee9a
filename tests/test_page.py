"""Drawing, dragging and generating on the page's canvas, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from visiting import ARTICLE, BOX, box, boxes, click, hold, paste, pick, release


def drawn(user):
    found = user.part("canvas").locator(".box")
    return found.evaluate_all("boxes => boxes.map(b => b.getBoundingClientRect().toJSON())")


def test_draw_generate_and_scrub(user):
    user.press("Clear")
    user.tab("Elements")
    user.part("newType").select_option("Image")
    user.drag((0.2, 0.2), (0.7, 0.4))
    mine = box(user, 0)
    assert mine == pytest.approx([72, 128, 180, 128], abs=2)
    user.part("newType").select_option("Text")
    user.part("newCount").fill("4")
    user.page.keyboard.press("Enter")
    expect(user.part("hint")).to_contain_text("keeps 5 types, 1 size, and 1 place")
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
        assert stage["y"] <= place["y"] <= stage["y"] + stage["height"] - place["height"]
    user.press("Play")
    expect(user.part("clock")).to_have_text("step 11/11, t = 1.00")
    assert drawn(user) == final and not [
        url for url in user.requests[asked:] if "gradio_api" in url
    ]


def test_editing_with_undo(user):
    paste(user, ARTICLE)
    user.press("Make way")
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


def test_making_way_is_one_undo_step_and_escape_takes_a_drag_back(user):
    paste(user, ARTICLE)
    before = user.elements
    user.drag((0.5, 0.675), (0.5, 0.535), steps=12)
    _, top, _, height = box(user, 3)
    _, other_top, _, other_height = box(user, 2)
    assert top == pytest.approx(296, abs=4) and box(user, 0) == [20, 60, 360, 180]
    assert other_top + other_height <= top + 1 or other_top >= top + height - 1
    user.press("Undo")
    assert user.elements == before

    user.page.mouse.move(*user.pixel(0.5, 0.675))
    user.page.mouse.down()
    user.page.mouse.move(*user.pixel(0.5, 0.53), steps=4)
    user.page.keyboard.press("Escape")
    user.page.mouse.up()
    user.settle()
    assert user.elements == before


def test_a_box_stays_on_the_page_and_makes_way_while_another_has_no_place(user):
    paste(user, ARTICLE)
    user.press("Add")
    user.drag((0.5, 0.675), (0.95, 1.02))
    assert box(user, 3) == [80, 550, 320, 50]
    user.page.keyboard.press("Shift+ArrowDown")
    user.drag((0.6, 0.95), (0.5, 0.53))
    assert box(user, 2)[1] != 300 and "x" not in user.elements[4]


def test_a_box_begun_just_under_a_corner_is_a_new_one(user):
    paste(user, ARTICLE)
    click(user, 0.5, 0.675)
    user.drag((0.1, 0.728), (0.8, 0.85))
    assert len(user.elements) == 5 and box(user, 3) == [40, 380, 320, 50]


def test_a_late_reflow_still_makes_way_and_spares_a_newer_edit(user):
    paste(user, ARTICLE)
    held = hold(user, "reflow")
    pick(user, "3 Text Button")
    for _ in range(7):
        user.page.keyboard.press("Shift+ArrowUp")
    pick(user, "1 Image")
    user.page.locator("[data-field=x]").fill("50")
    user.page.keyboard.press("Enter")
    release(user, held)
    _, top, _, height = box(user, 2)
    assert box(user, 1)[0] == 50 and box(user, 3)[1] == 310 and not 310 - height < top < 360


def test_late_variations_do_not_overwrite_a_newer_edit_and_a_slow_server_shows(user):
    paste(user, ARTICLE)
    held = hold(user, "generate")
    user.page.keyboard.press("g")
    expect(user.page.locator(".lf")).to_have_attribute("aria-busy", "true")
    pick(user, "2 Text")
    user.page.locator("[data-field=y]").fill("500")
    user.page.keyboard.press("Enter")
    edited = user.elements
    release(user, held)
    assert user.elements == edited and edited[2]["y"] == 500
    expect(user.page.locator(".lf")).to_have_attribute("aria-busy", "false")


def test_a_server_that_is_gone_is_said_so_until_it_is_back(user):
    user.page.route("**/component_server/**", lambda route: route.abort())
    user.part("outline").fill("heading: Offline")
    expect(user.part("message")).to_contain_text("does not answer")
    user.page.unroute_all()
    expect(user.part("canvas").locator(".art text")).to_have_text(["Offline"], timeout=10_000)
    expect(user.part("message")).to_have_text("")
    user.errors.clear()  # the browser logs each request that failed


def test_rules_are_marked_as_they_break_and_outlive_a_middle_element(user):
    paste(user, ARTICLE)
    pick(user, "3 Text Button")
    pick(user, "2 Text", modifiers=["Shift"])
    user.press("Add rule")
    user.press("Keep out")
    user.drag((-0.05, 0.45), (1.05, 0.6))
    expect(user.part("rules").locator(".unmet")).to_have_count(2)
    user.generate()
    expect(user.part("rules").locator(".unmet")).to_have_count(0)
    assert box(user, 3)[1] < box(user, 2)[1]
    user.drag(user.centre(3), (0.5, 0.52))
    expect(user.part("rules").locator(".unmet", has_text="keep out")).to_have_count(1)

    chain = [{"rule": "above", "a": 0, "b": 2}, {"rule": "below", "a": 3, "b": 2}]
    paste(user, ARTICLE | {"rules": chain})
    pick(user, "2 Text")
    user.page.keyboard.press("Delete")
    assert user.read("studio.store.layout.rules") == [{"rule": "above", "a": 0, "b": 2}]


def test_a_keep_out_is_made_moved_resized_and_deleted_like_a_box(user):
    paste(user, ARTICLE | {"elements": ARTICLE["elements"][:1]})
    user.part("canvas").focus()
    for key in ("k", "n", "Shift+ArrowRight", "Alt+ArrowDown"):
        user.page.keyboard.press(key)
    user.drag((0.5, 0.5), (0.5, 0.8))
    (region,) = user.read("studio.store.layout.rules")
    assert [region[field] for field in BOX] == pytest.approx([130, 450, 160, 61], abs=11)
    user.page.keyboard.press("Delete")
    assert user.read("studio.store.layout.rules") == [] and len(user.elements) == 1


def test_more_like_this_reroll_and_nothing_to_generate(user):
    user.example("Six boxes")
    user.generate("More like this")
    assert user.read("studio.store.run.times[0]") > 0.5
    before = boxes(user)
    click(user, *user.centre(4))
    (chosen,) = user.read("studio.store.selection")
    user.generate("Re-roll selection")
    assert [index for index, one in enumerate(boxes(user)) if one != before[index]] == [chosen]
    user.page.keyboard.press("Control+a")
    user.generate()
    assert user.read("studio.store.selection") == []
    for key in ("Control+a", "p", "g"):
        user.page.keyboard.press(key)
    expect(user.part("message")).to_contain_text("Every box is pinned")


def test_keyboard_alone(user):
    user.press("Clear")
    user.part("canvas").focus()
    for key in ("n", "Alt+ArrowRight", "ArrowDown", "Tab"):
        user.page.keyboard.press(key)
    expect(user.page.locator("[data-field=type]")).to_be_focused()
    user.page.keyboard.type("Tool")
    user.page.keyboard.press("Escape")
    user.page.keyboard.press("Enter")
    user.page.keyboard.type("Hello\n")
    user.settle()
    assert box(user, 0) == [108, 289, 145, 64] and user.elements[0]["type"] == "Toolbar"
    expect(user.part("canvas").locator(".art text")).to_have_text(["Hello"])
    user.page.keyboard.press("w")
    expect(user.part("canvas").locator(".box > text").first).to_have_text("Toolbar")
    user.page.keyboard.press("?")
    expect(user.page.get_by_role("dialog", name="Help")).to_contain_text("Ctrl+D")
    user.page.keyboard.press("Escape")
    expect(user.part("canvas")).to_be_focused()


def test_on_a_dark_phone_a_swipe_scrolls_and_only_a_selected_box_is_dragged(visit):
    user = visit(
        viewport={"width": 375, "height": 720}, has_touch=True, is_mobile=True, color_scheme="dark"
    )
    assert user.page.evaluate("document.documentElement.scrollWidth") <= 375
    for locator in (user.part("tasks"), user.page.locator("#generate"), user.part("slider")):
        expect(locator).to_be_in_viewport(ratio=1)
    paste(user, ARTICLE)
    user.press("Mock-up")  # which has white paper, as an export has
    expect(user.part("canvas").locator(".paper")).to_have_css(
        "fill", re.compile(r"srgb 0\.1\d* 0\.1")
    )
    finger = user.page.context.new_cdp_session(user.page)

    def touch(*shifts):
        x, y = user.pixel(*user.centre(3))
        for number, shift in enumerate(shifts):
            kind = "touchMove" if number else "touchStart"
            finger.send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": [{"x": x, "y": y + shift}]},
            )
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        user.settle()

    before = user.elements
    touch(0)
    touch(0, 20, 40)
    assert box(user, 3)[1] > 400 and user.page.evaluate("scrollY") == 0
    user.press("Undo")
    user.page.keyboard.press("Escape")
    touch(0, -30, -60, -90)
    user.page.wait_for_function("scrollY > 20")
    assert user.elements == before

    user.part("newCount").fill("99")
    user.press("Add")
    expect(user.part("message")).to_be_in_viewport()


def test_in_a_frame_that_grows_with_it_the_page_keeps_its_height(user, server):
    user.page.set_viewport_size({"width": 390, "height": 844})
    user.page.set_content(
        f'<iframe src="{server}" style="width: 100%; height: 600px; border: 0"></iframe>'
    )
    page, frame = user.page.frame_locator("iframe").locator(".lf"), user.page.locator("iframe")
    expect(page.locator(".art text").first).to_be_visible()
    for width in (390, 1366):
        user.page.set_viewport_size({"width": width, "height": 844})
        heights = []
        for _ in range(3):
            heights.append(page.bounding_box()["height"])
            frame.evaluate(
                "(frame, height) => frame.style.height = `${height + 60}px`", heights[-1]
            )
        assert len(set(heights)) == 1 and page.locator(".stage").bounding_box()["height"] < 600
