"""Work is the user's: nothing that the page offers replaces or loses it."""

import json
import re
from urllib.parse import urlencode

import numpy as np
from conftest import FAULTS
from playwright.sync_api import expect
from visiting import ARTICLE, box, boxes, boxes_of, names, paste, pick, share

from layoutflow import Layout, formats

PINNED = [
    one | {"pinned": one.get("pinned", ["type", "x", "y", "width", "height"])}
    for one in ARTICLE["elements"]
]


def sketch(user):
    user.press("Documents")
    user.press("New empty canvas")
    for top in (0.2, 0.41, 0.6):
        user.drag((0.11 + top / 30, top), (0.88, top + 0.1))
    return boxes(user)


def test_a_task_or_a_model_moves_nothing_and_a_sketch_can_be_refined(user):
    drawn = sketch(user)
    for task, hint in [
        ("Types", "keeps 3 types, and"),
        ("Unconditional", "only the number"),
        ("Types and sizes", "3 types and 3 sizes"),
        ("Completion", "3 places"),
        ("Refinement", "tidies"),
    ]:
        user.task(task)
        expect(user.part("hint")).to_contain_text(hint)
    user.part("model").select_option("publaynet")
    assert boxes(user) == drawn
    user.generate()
    refined = boxes(user)
    assert refined != drawn and np.allclose(refined, drawn, atol=64)
    assert {element["type"] for element in user.elements} == {"Text"}
    user.generate()
    assert boxes(user) == refined  # each press starts from the sketch


def test_an_example_opens_beside_the_work(user):
    drawn = sketch(user)
    user.part("name").fill("Mine")
    user.page.keyboard.press("Enter")
    user.example("Two columns")
    user.example("Shop")
    assert names(user) == ["Shop", "Mine"]
    user.press("Documents")
    user.press("Mine")
    user.wait("studio.store.document.name === 'Mine'")
    assert boxes(user) == drawn and user.read("studio.store.past.length") == 3


def test_a_deleted_document_can_be_brought_back(user):
    sketch(user)
    user.example("Music")
    user.press("Documents")
    user.press("Delete Untitled")
    user.press("Bring it back")
    expect(user.part("documents")).to_contain_text("Untitled")


def test_a_variation_changes_only_what_was_generated(user):
    paste(user, ARTICLE)
    user.generate()
    pick(user, "2 Text")
    user.page.locator("[data-field=name]").fill("mine")
    user.page.locator("[data-field=y]").fill("500")
    user.page.keyboard.press("Enter")
    user.press("Add")
    expect(user.part("seed")).to_contain_text("before your last edit")
    user.part("variations").locator("button").nth(5).click()
    offered = user.read("studio.store.offer.runs[5].packed.layout.elements")
    assert (user.elements[2]["name"], user.elements[2]["y"], len(user.elements)) == ("mine", 500, 5)
    assert (user.elements[2]["x"], user.elements[3]["y"]) == (offered[2]["x"], offered[3]["y"])
    user.press("Clear")
    expect(user.part("variations").locator("button")).to_have_count(0)


def test_a_reload_brings_back_settings_variations_the_flow_and_redo(user):
    paste(user, ARTICLE)
    user.press("Settings")
    user.page.get_by_label("Seed", exact=True).fill(str(2**53 + 1))
    user.page.keyboard.press("Enter")
    user.wait("studio.store.flow")
    user.part("variations").locator("button").nth(2).click()
    user.press("Add")
    user.press("Undo")
    user.settle()
    elements = user.elements
    user.page.reload()
    user.wait("true")
    assert user.elements == elements
    expect(user.part("seed")).to_have_text(f"Seed {2**53 + 1}")
    expect(user.part("variations").locator("button").nth(2)).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(user.part("clock")).to_have_text("step 11/11, t = 1.00")
    expect(user.page.get_by_role("button", name="The seed is fixed")).to_be_visible()
    user.press("Redo")
    assert len(user.elements) == 5


def test_two_tabs_never_overwrite_each_other(user, visit):
    user.write("heading: Shared")
    other = visit(beside=user.page.context)
    other.write("heading: Second")
    user.write("heading: First")
    expect(user.part("name")).to_have_value(re.compile(r" \(copy\)$"))
    for tab, text in ((user, "heading: First"), (other, "heading: Second")):
        tab.page.reload()
        expect(tab.part("outline")).to_have_value(text)


def test_a_link_opens_a_copy_and_locks_no_seed(user, visit):
    user.example("Settings")
    link, elements, text = share(user), user.elements, user.outline
    assert len(link) < 1500
    user.tab("Outline")
    user.write("heading: Mine")
    friend = visit(link, beside=user.page.context)
    friend.wait("studio.store.layout.elements.length > 1")
    assert boxes(friend) == boxes_of(elements)
    assert friend.outline == text and friend.read("studio.store.settings.seed") is None
    assert names(friend) == ["Settings", "Mine"]
    friend.page.goto(link[:-40])
    expect(friend.part("message")).to_contain_text("damaged")


def test_work_and_links_of_the_first_format_open(user, visit, server):
    layout = {
        "canvas": ARTICLE["canvas"],
        "elements": PINNED,
        "rules": [{"rule": "above", "a": 2, "b": 3}],
    }
    work = {"model": "rico", "task": "complete", "seed": 7, "layout": layout}
    earlier = work | {"layout": layout | {"elements": PINNED[:1], "rules": []}}
    view = {"live": False, "wireframe": False, "trails": True, "arrows": False, "ghost": False}
    stored = json.dumps({"work": work, "past": [earlier], "view": view})
    user.page.evaluate("text => localStorage.setItem('layoutflow:rico,publaynet', text)", stored)
    returning = visit(beside=user.page.context)
    assert returning.elements == PINNED and returning.read("studio.store.view") == view
    returning.press("Undo")
    assert len(returning.elements) == 1

    linked = visit(f"{server}#{urlencode(work | {'layout': json.dumps(layout)})}")
    linked.wait("studio.store.document.name === 'From a link'")
    assert (
        boxes(linked) == boxes_of(PINNED)
        and linked.read("studio.store.layout.rules") == layout["rules"]
    )
    expect(linked.part("rules")).to_contain_text("above")


def test_blocked_storage_is_said(user):
    user.read("void (studio.documents.shelf.write = () => Promise.reject(new Error('full')))")
    user.write("heading: Hello")
    expect(user.part("message")).to_contain_text("not keeping your work")


def test_upload_and_every_export(user, tmp_path):
    (tmp_path / "in.csv").write_text("Type;Width\nimage;0,5\ntext;\n")
    user.part("file").set_input_files(tmp_path / "in.csv")
    user.wait("studio.store.layout.elements.length === 2 && studio.store.flow")
    for extension in {*formats.EXTENSIONS} - {".jsonl"}:
        user.press("Share")
        with user.page.expect_download() as download:
            user.page.locator(f"[data-export='{extension}']").click()
        download.value.save_as(tmp_path / download.value.suggested_filename.replace("in", "out", 1))
    for extension in (".json", ".csv", ".coco.json"):
        assert Layout.load(tmp_path / f"out{extension}").to_dict()["elements"] == user.elements
    assert user.elements[0]["width"] == 0.5
    assert (tmp_path / "out.gif").read_bytes().startswith(b"GIF89a")


def test_a_file_brings_its_model_and_each_of_its_layouts_can_be_had(user):
    pages = [{"elements": [{"type": "figure"}, {"type": "table"}] * count} for count in (1, 2)]
    user.part("canvas").focus()
    user.page.evaluate(
        """text => { const clipboardData = new DataTransfer(); clipboardData.setData("text", text);
        const event = new ClipboardEvent("paste", { clipboardData, bubbles: true });
        document.activeElement.dispatchEvent(event); }""",
        json.dumps(pages),
    )
    user.press("Open the next")
    user.wait("studio.store.layout.elements.length === 4 && studio.store.complete")
    expect(user.part("model")).to_have_value("publaynet")


def test_bad_input_gets_a_message_and_the_canvas_stays(user):
    before = user.elements
    for text, message in [
        ('{"elements": [{"type": "Tolbar"}]}', "element 0: unknown type 'Tolbar'"),
        ('{"elements": [{}, {"width": -1}]}', "element 1, width"),
        ('{"elements": [', "line 1, column 15"),
    ]:
        user.press("Documents")
        user.part("pasted").fill(text)
        user.press("Open this text")
        expect(user.part("message")).to_contain_text(message)
    assert user.elements == before


def test_a_slip_opens_and_is_named_and_dropped_layouts_are_counted(user):
    user.press("Documents")
    user.part("pasted").fill(json.dumps({"elements": [{"class": "Image", "widht": 0.5}]}))
    user.press("Open this text")
    expect(user.part("message")).to_contain_text("did you mean width?")
    assert user.elements[0]["type"] == "Image"
    paste(user, (FAULTS / "reversed-box.coco.json").read_text())
    expect(user.part("message")).to_contain_text("It dropped 1 layouts")


def test_names_and_words_stay_text(user, visit):
    name = "<img src=x onerror=alert(1)>${x}{{y}}"
    element = ARTICLE["elements"][0] | {"name": name, "text": name}
    paste(user, {"elements": [element], "canvas": ARTICLE["canvas"], "order": "any"})
    user.part("name").fill(name)
    user.page.keyboard.press("Enter")
    for visitor in (user, visit(share(user))):
        expect(visitor.part("elements")).to_contain_text(name)
        expect(visitor.part("canvas")).to_contain_text(name[:20])
        assert name in names(visitor) and box(visitor, 0) == [20, 60, 360, 180]
        expect(visitor.page.locator(".lf img")).to_have_count(0)
