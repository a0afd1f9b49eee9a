import csv
import gzip
import json
import tempfile
import zipfile
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from strategies import HOSTILE, ruled_layouts

from layoutflow import Layout, LayoutFlowError, formats

CLEAN = {
    "canvas": {"width": 360, "height": 640},
    "elements": [
        {"type": "Image", "x": 10.5, "y": 20, "width": 100, "height": 50},
        {"type": "Text"},
    ],
}
DRAWN = Layout.from_dict(CLEAN | {"elements": [CLEAN["elements"][0] | {"name": "logo"}]})
TABLE = "type,x,y,width,height,canvas_width,canvas_height\nImage,10.5,20,100,50,360,640\nText,,,,,360,640\n"


def parse(content, name):
    content = content.encode() if isinstance(content, str) else content
    return [layout.to_dict() for layout in formats.parse(content, name, 100_000)]


@given(st.data(), st.sampled_from([".json", ".jsonl", ".jsonl.gz", ".csv", ".coco.json"]))
def test_data_formats_read_back_the_same(data, extension):
    drawn = data.draw(
        st.lists(ruled_layouts(complete=extension == ".coco.json"), min_size=1, max_size=3)
    )
    layouts = [Layout.from_dict(layout) for layout in drawn]
    with tempfile.TemporaryDirectory() as folder:
        formats.write(layouts, Path(folder, f"out{extension}"))
        assert [one.to_dict() for one in formats.read(Path(folder, f"out{extension}"))] == [
            one.to_dict() for one in layouts
        ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.csv", TABLE),
        ("bom.csv", "\ufeff" + TABLE.replace("\n", "\r\n")),
        ("excel.txt", TABLE.replace(",", "\t").encode("utf-16")),
        ("mac.CSV", TABLE.replace("\n", "\r")),
        ("german.csv", "sep=;\n" + TABLE.replace(",", ";").replace("10.5", "10,5")),
        ("quoted.csv", TABLE.replace("10.5", '"10,5"')),
        ("pasted", TABLE.replace(",", "\t")),
        ("titled.csv", "Login screen, type A,,\n\n" + TABLE.replace("\nText", "\n,,,\n\nText")),
        (
            "header.csv",
            TABLE.replace("type,x,y,width", " Type ,X,Y,Width (px)").replace("canvas_", "Canvas "),
        ),
        ("short.csv", TABLE.replace("Text,,,,,360,640", "Text")),
        ("bom.json", "\ufeff" + json.dumps(CLEAN, indent=1).replace("\n", "\r\n")),
        ("strings.json", json.dumps([CLEAN]).replace("360", '"360"').replace("10.5", '"10.5"')),
        ("fenced.csv", f"```csv\n{TABLE}```\n"),
        ("chat", f"```json\n{json.dumps(CLEAN, indent=1)}\n```"),
        ("array.jsonl", json.dumps([CLEAN], indent=1)),
        ("blank.jsonl", f"\n{json.dumps(CLEAN)}\n\n"),
        ("zipped.json.gz", gzip.compress(json.dumps(CLEAN).encode())),
    ],
)
def test_files_as_people_save_them(name, content):
    assert parse(content, name) == [CLEAN]


def test_a_sorted_table_is_grouped_by_layout():
    assert parse("layout,type\nhome,Icon\nmenu,Icon\nhome,Text\n", "a.csv") == [
        {"elements": [{"type": "Icon"}, {"type": "Text"}], "id": "home"},
        {"elements": [{"type": "Icon"}], "id": "menu"},
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '{\n"elements": [,]}', "a.json, line 2, column 14: this is not valid JSON"),
        ("a.jsonl", '{}\n\n{"elements": [{"x": NaN}]}', "a.jsonl, line 3, element 0, x"),
        ("a.json", "[" * 90_000, "nested too deeply"),
        ("a.json", " \n", "holds no layouts"),
        ("a.csv", "type,x\nText,120", "a.csv, line 2: element 0, x: 120 looks like pixels"),
        ("a.csv", "type,x\nText,left", "line 2, x: should be a number"),
        ("a.csv", 'x,canvas_width\n1,"1,440"', "could be a decimal or a whole number"),
        ("a.csv", "type,x\nText,0,5", "3 cells, but the header has 2"),
        ("a.csv", "x,X\n0,0", "two columns are named 'x'"),
        ("a.csv", "Text,0.1,0.2", "header"),
        ("a.csv", "name\nGröße".encode("cp1252"), "not UTF-8"),
        ("a.json.gz", b"junk", "cannot be unzipped"),
        ("a.json.gz", gzip.compress(b" " * 10**7), "larger than 100,000 bytes"),
        (
            "a.json",
            '{"annotations": [{"image_id": 7}], "images": [], "categories": []}',
            "annotation 0",
        ),
        ("a.json", '{"bounds": [1, 2]}', "RICO screen needs bounds"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_explained(name, content, message):
    with pytest.raises(LayoutFlowError, match=message):
        parse(content, name)


def test_foreign_coco():
    coco = {
        "images": [{"id": 7, "width": 612, "height": 792, "file_name": "p.jpg"}],
        "annotations": [
            {"image_id": 7, "category_id": 2, "bbox": [1, 2, 30, 40], "segmentation": [[1]]}
        ],
        "categories": [{"id": 2, "name": "title"}],
    }
    element = {"type": "title", "x": 1, "y": 2, "width": 30, "height": 40}
    canvas = {"width": 612, "height": 792}
    assert parse(json.dumps(coco), "a.json") == [
        {"canvas": canvas, "elements": [element], "file_name": "p.jpg"}
    ]


def test_rico_screens_in_a_zip(tmp_path):
    icon = {"bounds": [10, 90, 110, 190], "componentLabel": "Icon"}
    bar = {
        "bounds": [0, 84, 1440, 280],
        "componentLabel": "Toolbar",
        "children": [icon, icon | {"bounds": [5] * 4}],
    }
    with zipfile.ZipFile(tmp_path / "rico.zip", "w") as archive:
        archive.writestr(
            "semantic_annotations/1.json",
            json.dumps({"bounds": [0, 0, 1440, 2560], "children": [bar]}),
        )
        archive.writestr("semantic_annotations/1.png", b"\x89PNG")
    assert Layout.load(tmp_path / "rico.zip").to_dict()["elements"] == [
        {"type": "Toolbar", "x": 0, "y": 84, "width": 1440, "height": 196},
        {"type": "Icon", "x": 10, "y": 90, "width": 100, "height": 100},
    ]


def test_fractions_are_drawn_in_their_model_s_shape_and_a_gif_moves(rico, tmp_path):
    trace = rico.trace(seed=0)
    trace.save(tmp_path / "flow.gif"), trace.save(tmp_path / "end.png")
    assert Image.open(tmp_path / "end.png").size == (450, 800)
    assert Image.open(tmp_path / "flow.gif").n_frames > 20


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text(tmp_path, text):
    element = CLEAN["elements"][0] | {
        "name": text,
        "type": text + '"><b>',
        "text": text,
        text: text,
    }
    layout = Layout.from_dict(CLEAN | {"elements": [element]})
    for extension in ("svg", "html", "csv", "png"):
        layout.save(tmp_path / f"a.{extension}")
    drawn = {node.tag.split("}")[1] for node in ElementTree.parse(tmp_path / "a.svg").iter()}
    assert drawn <= {"svg", "style", "g", "title", "rect", "text"}
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed((tmp_path / "a.html").read_text())
    assert "div" in tags <= {"meta", "title", "style", "main", "div", "span", "br"}
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert not [
            cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))
        ]


def test_joiners_are_part_of_the_text(tmp_path):
    text = "👩\u200d👧 می\u200cخواهم a\u00a0b"
    layout = Layout.from_dict(
        {"elements": [{"x": 0, "y": 0, "width": 1, "height": 1, "text": text}]}
    )
    for extension in ("svg", "html"):
        layout.save(tmp_path / f"a.{extension}")
        assert text in (tmp_path / f"a.{extension}").read_text("utf-8")


def test_several_pictures_are_numbered(tmp_path):
    formats.write([DRAWN] * 2, tmp_path / "a.svg")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-0000.svg", "a-0001.svg"]


@pytest.mark.parametrize("name", ["a.coco.json", "a.png"])
def test_a_failed_write_leaves_everything_as_it_was(tmp_path, name):
    (tmp_path / name).write_text("earlier work")
    with pytest.raises(LayoutFlowError, match="element 1 has no x"):
        formats.write([DRAWN, Layout.from_dict(CLEAN)], tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier work"]
