"""Every picture format shows one scene."""

import base64
import io
import json
import os
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import OUTLINES
from PIL import Image

from app import limits
from benchmarks.driver import chromium
from layoutflow import Layout, formats
from layoutflow.drawing.lettering import wrap
from layoutflow.drawing.marks import Glyph, Photo, Rect, Words
from layoutflow.drawing.raster import to_image
from layoutflow.drawing.scene import scene_of
from layoutflow.drawing.themes import THEMES, USUAL_THEME

CANVAS = {"width": 360, "height": 640}


def one(**keys):
    box = {"x": 10.5, "y": 20, "width": 200, "height": 50}
    return Layout.from_dict({"canvas": CANVAS, "elements": [box | keys]})


def marks(layout, kind, style="mockup"):
    pieces = scene_of(layout, style).pieces
    return [mark for piece in pieces for mark in piece.marks if isinstance(mark, kind)]


def test_each_format_puts_the_box_in_its_place(tmp_path):
    layout = one(type="Text Button", name="go", text="Sign in")
    for extension in ("svg", "png", "excalidraw"):
        layout.save(tmp_path / f"a.{extension}")
    _, layer = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert (layer.get("id"), layer.get("transform")) == ("go-0", "translate(10.5 20)")
    assert layout._repr_svg_() == (tmp_path / "a.svg").read_text()
    image = Image.open(tmp_path / "a.png").convert("RGB")
    assert image.size == (360, 640) and image.getpixel((220, 45)) == (255,) * 3
    assert "#" + bytes(image.getpixel((200, 45))).hex() == USUAL_THEME.accent
    _, box, words = json.loads((tmp_path / "a.excalidraw").read_text())["elements"]
    assert (box["x"], box["height"], words["text"]) == (10.5, 50, "Sign in")


def test_lines_break_at_spaces_hyphens_and_between_ideographs():
    assert wrap("one well-known word\nnext", False, 4.5) == ("one well-", "known", "word", "next")
    assert wrap("日本語です。次", False, 4) == ("日本語で", "す。次")


@pytest.mark.parametrize("text", ["é", "ß", "€", "Ж", "λ", "ع", "ש", "ก"])
def test_a_png_has_real_letters(text):
    drawn, missing = (np.array(to_image(one(type="Text", text=t))) for t in (text, "\U0010fffd"))
    assert drawn.min() < 128 and (drawn != missing).any()


def test_one_button_is_primary_and_it_is_not_cancel(rico):
    (layout,) = rico.generate(
        next(formats.parse(b"button: Cancel | button: Save\nlink: Help", "a.outline", 99))
    )
    fills = [piece.marks[0].fill for piece in sorted(scene_of(layout).pieces)[:2]]
    assert fills[1] == THEMES[layout.theme].accent != fills[0]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("home", "house"),
        ("CheckCircle", "circle-check"),
        ("setings", "settings"),
        ("train", "train-front"),
        ("Favourites", "heart"),
    ],
)
def test_an_icon_s_text_names_its_glyph(text, name):
    assert [glyph.name for glyph in marks(one(type="Icon", text=text), Glyph)] == [name]


@pytest.mark.parametrize(("text", "share"), [("70%", 0.7), ("3 of 4 done", 0.75)])
def test_a_progress_bar_is_as_full_as_it_says(text, share):
    rail, filled = marks(one(type="progress", text=text), Rect)
    assert filled.box.width == pytest.approx(share * rail.box.width)


def test_a_checkbox_is_ticked_only_if_it_is_checked():
    assert marks(one(type="Checkbox", checked=True), Glyph) and not marks(
        one(type="Checkbox"), Glyph
    )


def test_the_labels_of_boxes_never_overprint(rico):
    for layout in rico.generate(samples=8, elements=20, seed=0):
        labels = [
            mark.box._replace(x=mark.box.x + piece.box.x, y=mark.box.y + piece.box.y)
            for piece in scene_of(layout, "boxes").pieces
            for mark in piece.marks[1:]
        ]
        assert len(labels) > 5
        for a, b in combinations(labels, 2):
            assert (
                min(a.right, b.right) - max(a.x, b.x) < 1e-6
                or min(a.bottom, b.bottom) - max(a.y, b.y) < 1e-6
            )


def test_pages_for_a_detector_have_ink_in_their_boxes_and_nowhere_else(cli, tmp_path):
    command = "generate", "--model", "publaynet", "--samples", 3, "--seed", 0
    assert cli(*command, "--out", tmp_path / "page.png", "--coco").code == 0
    coco = json.loads((tmp_path / "page.coco.json").read_text())
    for image in coco["images"]:
        ink = np.array(Image.open(tmp_path / image["file_name"]).convert("L")) < 250
        assert ink.shape == (image["height"], image["width"])
        stray = ink.copy()
        for box in (one["bbox"] for one in coco["annotations"] if one["image_id"] == image["id"]):
            x, y, width, height = np.round(box).astype(int)
            assert ink[y : y + height, x : x + width].mean() > 0.02
            stray[max(0, y - 3) : y + height + 3, max(0, x - 3) : x + width + 3] = False
        assert not stray.any()


def test_filler_does_not_give_the_class_away(publaynet):
    for page in publaynet.generate(samples=8, seed=0):
        words = " ".join(line for mark in marks(page, Words) for line in mark.lines).lower().split()
        assert words and not {*words} & {*publaynet.types}
        assert {mark.ink for mark in marks(page, Words)} == {"#111827"}


@pytest.fixture
def red(tmp_path):
    Image.new("RGB", (30, 10), "red").save(tmp_path / "red.png")
    return tmp_path / "red.png"


def test_a_picture_is_read_beside_its_brief(red, monkeypatch, tmp_path_factory):
    one(type="Image", src="red.png").save(red.with_name("a.json"))
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    r, g, _ = to_image(Layout.load(red.with_name("a.json"))).getpixel((100, 45))
    assert r > 240 and g < 15


def test_a_visitor_s_layout_opens_no_file_but_may_carry_a_picture(red):
    named = one(type="Image", src=str(red))
    uploaded = next(formats.parse(json.dumps(named.to_dict()).encode(), "a.json", 999))
    assert marks(named, Photo) and not marks(uploaded, Photo)
    assert not marks(limits.checked(named.to_dict()), Photo)
    carried = one(
        type="Image", src="data:image/png;base64," + base64.b64encode(red.read_bytes()).decode()
    )
    assert marks(limits.checked(carried.to_dict()), Photo)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("gone.png", "no such file"),
        ("https://example.com/a.png", "addresses are not fetched"),
        ("notes.png", "cannot be read as"),
        ("huge.png", "over 50,000,000 pixels"),
        ("heavy.png", "up to 20,000,000 bytes"),
    ],
)
def test_a_picture_that_cannot_be_had_is_named(tmp_path, monkeypatch, caplog, source, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.png").write_text("<svg/>")
    (tmp_path / "heavy.png").touch(), os.truncate("heavy.png", 30_000_000)
    Image.new("1", (8000, 8000) if source == "huge.png" else (1, 1)).save("huge.png")
    assert marks(one(type="Image", src=source), Rect)
    assert source in caplog.text and cause in caplog.text


def test_excalidraw_groups_a_card_with_what_it_holds(rico, tmp_path):
    rico.generate(Layout.load(OUTLINES / "shop.outline"), seed=0)[0].save(tmp_path / "a.excalidraw")
    items = json.loads((tmp_path / "a.excalidraw").read_text())["elements"]
    shirt, price, scarf = (
        next(i["groupIds"] for i in items if i.get("text") == text)
        for text in ("Linen shirt", "$49", "Wool scarf")
    )
    assert shirt[1:] == price[1:] and shirt[1] != scarf[1] and shirt[2:] == scarf[2:] != []


MEASURE = """() => Object.fromEntries([...document.querySelectorAll('[id^=element-]')].map(node => {
  const box = node.getBoundingClientRect();
  const spill = Math.max(node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight);
  return [node.id.slice(8), [box.x, box.y, box.width, box.height, spill]];
}))"""


def test_html_is_the_mock_up_and_survives_a_resize(rico, publaynet, tmp_path):
    with chromium() as browser:
        page = browser.new_page()
        for file in sorted(OUTLINES.iterdir()):
            pipeline = publaynet if file.suffix == ".md" else rico
            (layout,) = pipeline.generate(Layout.load(file), seed=0)
            layout.save(tmp_path / "a.html")
            page.goto((tmp_path / "a.html").as_uri())
            page.evaluate("document.fonts.ready")
            for share in (1, 0.85):
                width = round(share * layout.size[0])
                page.set_viewport_size({"width": width, "height": layout.size[1]})
                measured = page.evaluate(MEASURE)
                found = np.array([measured[str(index)] for index in range(len(layout.elements))])
                assert found[:, 4].max() <= 2 and (found[:, 0] + found[:, 2]).max() <= width + 1, (
                    file
                )
                if share == 1:
                    boxes = [element.box_values() for element in layout.elements]
                    assert np.quantile(abs(found[:, :4] - boxes), 0.9) < 24, file
            if file.stem == "shop":
                html = (tmp_path / "a.html").read_text()
                assert all(part in html for part in ("<header", "<nav", "display: grid", "<h2"))
                assert "position: absolute" not in html


def test_a_gif_ends_on_the_picture(rico, tmp_path):
    trace = rico.trace(Layout.load(OUTLINES / "signup.outline"), seed=0)
    trace.save(tmp_path / "a.gif")
    gif = Image.open(io.BytesIO((tmp_path / "a.gif").read_bytes()))
    gif.seek(gif.n_frames - 1)
    last = np.array(gif.convert("RGB"), float)[60:-60, 60:-60]
    assert abs(last - np.array(to_image(trace.layout, 400))).mean() < 4


def test_many_pictures_are_those_that_each_would_be_alone(rico, tmp_path):
    layouts = rico.generate({"canvas": {"width": 45, "height": 80}}, elements=3, samples=30, seed=0)
    formats.write(layouts, tmp_path / "many.png")
    for layout, file in zip(layouts, sorted(tmp_path.glob("many*.png")), strict=True):
        layout.save(tmp_path / "one.png")
        assert file.read_bytes() == (tmp_path / "one.png").read_bytes()
