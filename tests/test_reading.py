"""Files from elsewhere are read as they were meant, or refused with the real cause."""

import itertools
import json

import pytest
from conftest import FAULTS

from layoutflow import LayoutFlowError, formats
from layoutflow.formats.table import read_table


def box(kind, *numbers):
    return {"type": kind, **dict(zip(("x", "y", "width", "height"), numbers, strict=True))}


def parse(text, name):
    return [layout.to_dict() for layout in formats.parse(text.encode(), name, 100_000)]


PAGE, SLIDE, PHONE = ({"width": w, "height": h} for w, h in [(600, 800), (640, 360), (360, 640)])
FIRST_PAGE = [box("title", 40, 40, 500, 30), box("text", 40, 100, 500, 300)]
TEXT, IMAGE = ({"elements": [{"type": kind}]} for kind in ("Text", "Image"))
RIGHT = {
    "short-keys.json": [{"elements": [box("Text", 0.1, 0.1, 0.5, 0.05)]}],
    "left-top.csv": [
        {"elements": [box("Toolbar", 0, 0.9, 1, 0.08), box("Image", 0.1, 0.3, 0.8, 0.3)]}
    ],
    "corners.json": [{"canvas": PAGE, "elements": FIRST_PAGE}],
    "corners.csv": [
        {"canvas": PAGE, "elements": FIRST_PAGE, "file_name": "p1.png"},
        {"canvas": PAGE, "elements": [box("text", 40, 60, 500, 640)], "file_name": "p2.png"},
    ],
    "own-headers.csv": [
        {
            "canvas": SLIDE,
            "elements": [box("title", 40, 20, 560, 40), box("text", 40, 90, 560, 220)],
            "id": "d1 1",
        },
        {"canvas": SLIDE, "elements": [box("text", 40, 40, 560, 280)], "id": "d1 2"},
    ],
    "per-cent.csv": [
        {"canvas": PHONE, "elements": [{"type": "Image", "width": 180, "height": 160}]}
    ],
    "wrapped.json": [{"elements": [{"type": "Toolbar"}, {"type": "Image"}]}],
    "chat-reply.txt": [
        {"canvas": PHONE, "elements": [{"type": "Toolbar"}, {"type": "Image", "width": 120}]}
    ],
    "two-fences.txt": [TEXT, IMAGE],
    "utf16.jsonl": [{"elements": [{"type": "Text", "name": "Größe"}]}],
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_file_is_read_as_it_was_meant(cli, name):
    assert cli("convert", FAULTS / name).layouts == RIGHT[name]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("misspelt-keys.json", "'widht' would be ignored; did you mean width"),
        ("rule-for-rules.json", "'rule' would be ignored; did you mean rules"),
        ("foreign.json", "it has 'regions' but no \"elements\""),
        ("view-hierarchy.json", "semantic annotation is needed"),
        ("sketch.excalidraw", "an Excalidraw drawing"),
        ("rows-overflow.json", "the 12 rows that start at element 0 do not fit"),
    ],
)
@pytest.mark.parametrize("command", ["generate", "refine"])
def test_a_file_that_would_be_misread_is_refused(cli, command, name, message):
    outcome = cli(command, FAULTS / name)
    assert message in outcome.code and outcome.out == ""


ONE, TWO = (json.dumps(layout, indent=1) for layout in (TEXT, IMAGE))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", f"{ONE}\n{TWO}\n"),
        ("a.json", f"{json.dumps(TEXT)}{TWO}"),
        ("a.json", f'{{"layouts": [{ONE}, {TWO}]}}'),
        ("a.jsonl", '[{"type": "Text"}]\n[{"class": "Image"}]'),
        ("a.json", f"[1] Sure: ```json\n{ONE}```\n\n- Or:\n    ~~~\n    {TWO}\n    ~~~\n"),
        (
            "a.md",
            f"```python\nprint(x, y)\n```\n```\ntype\nText\n```\r\n```JSON {json.dumps(IMAGE)} ```",
        ),
        (
            "a.md",
            f"1. ```json title=a.json\n{ONE}\n```".replace("1. ", "")
            + f"\n> ```\n> {json.dumps(IMAGE)}\n> ```",
        ),
        (
            "a.md",
            f"1. ```json\n{ONE}\n```\n```\n| Label |\n[ Go ]\n```\nOr this. ```json\n{TWO}\n```",
        ),
        ("a.txt", "| layout | type |\n|---|:--|\n| 0 | Text |\n| 1 | Image |\nAny changes?"),
    ],
    ids=[
        "indented lines",
        "joined",
        "wrapped list",
        "bare lists",
        "prose",
        "code",
        "quoted",
        "sketch",
        "markdown table",
    ],
)
def test_every_layout_of_a_text_is_found(name, text):
    assert parse(text, name) == [TEXT, IMAGE]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", f"Each element has a type, x, y and size:\n{ONE}", "other text around the JSON"),
        (
            "a.txt",
            "I need to know more of the type, x, y and size.\nSorry",
            "neither JSON nor a table",
        ),
        (
            "a.md",
            f"Here:\n\n```json\n{ONE[:-1]},}}\n```",
            "a.md, line 10, column 1: .*trailing comma",
        ),
        ("a.jsonl", '{}\n{"elements": [\n{}\n{}', "in what begins on line 2"),
        ("a.json", '{"bounds": [0, 0, 9, 9], "children": [{"class": "a"}]}', "semantic annotation"),
        ("a.json", '[{"page": 1, "type": "a"}, {"page": 2, "type": "a"}]', "of several layouts"),
        ("a.csv", "type,x,Breite\nText,40,600", "not names that we know: 'Breite'"),
        ("a.csv", "x (mm),canvas_width (in),canvas_height\n1,8,9", "in in and mm; use one unit"),
        (
            "a.json",
            '{"canvas": {"width": 9, "height": 9, "elements": [{}]}}',
            "has 'canvas' but no",
        ),
        ("a.json", '{"elements": null, "layers": [{}]}', "has 'layers' but no"),
        ("a.json", '[{"name": "home", "type": "a", "parts": [{}]}]', "has 'parts' but no"),
        ("a.json", '[{"image": "a.png", "annotations": [{}]}]', "has 'annotations' but no"),
        ("a.csv", "Image\nLabel\nText", "neither JSON nor a table"),
        ("a.csv", "type,w\nText,0.5\nText,0.5.1", "line 3, w: should be a number"),
        ("a.csv", "layout,x\n" + "home,0\n" * 70, "'home' has over 64 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_the_real_cause_is_named(name, text, message):
    with pytest.raises(LayoutFlowError, match=message):
        parse(text, name)


def test_a_fence_in_a_value_is_text():
    layout = {"elements": [{"type": "Text", "text": "run:\n```sh\nls\n```"}]}
    assert parse(json.dumps(layout), "a") == [layout]
    assert parse('type,text\nText,"run:\n```sh\nls\n```"', "a.csv") == [layout]


def test_labels_that_differ_only_in_case_are_one_layout():
    assert parse("layout,type\nhome,Icon\nHOME,Text\n", "a.csv") == [
        {"elements": [{"type": "Icon"}, {"type": "Text"}], "id": "home"}
    ]


@pytest.mark.parametrize("cell", ["1,200.25", "1.200,25", "1\u00a0200,25", "１２００．２５"])
def test_a_number_that_can_be_read_only_one_way(cell):
    (layout,) = parse(f'x,canvas_width,canvas_height\n"{cell}",2000,9', "a.csv")
    assert layout["elements"] == [{"x": 1200.25}]


def test_merged_cells_in_several_label_columns():
    rows = "".join(f"{label},600,800,40\n" for label in ("a,1", ",", ",2", "b,1"))
    layouts = parse(f"deck,slide,page width,page height,x\n{rows}", "a.csv")
    assert [(one["id"], len(one["elements"])) for one in layouts] == [
        ("a 1", 2),
        ("a 2", 1),
        ("b 1", 1),
    ]


@pytest.mark.parametrize(
    ("header", "row", "count"),
    [
        ("type,filename", "Image,{}", 1),
        ("type,x,y,image", "Image,0.1,0.1,{}", 1),
        ("filename,type,x,y", "{},Image,0.1,0.1", 2),
        ("class,x,y,w,h,file", "Image,0.1,0.1,0.2,0.2,{}", 2),
    ],
)
def test_the_header_alone_says_whether_file_names_label_layouts(header, row, count):
    for names in (["a.png", "b.png"], ["a.png", "b.png", "a.png"]):
        assert len(parse("\n".join([header, *map(row.format, names)]), "a.csv")) == count


@pytest.mark.parametrize(
    ("table", "total"),
    [
        ("type,x,width\nText,0.1,0.2\nIcon,0.3,0.4", "Total,0.4,0.6"),
        ("layout;type;x\na;Text;0,1\nb;Icon;0,3", "TOTAL:;;0,4"),
        ("type,layout,x\nText,a,0.1\nIcon,b,0.3", "Sum,,0.4"),
    ],
)
def test_a_spreadsheet_s_total_row_is_no_element(table, total):
    assert parse(f"{table}\n{total}", "a.csv") == parse(table, "a.csv")


def test_an_invoice_s_total_is_an_element():
    (invoice,) = parse("type,x,width\ndate,0.1,0.2\ntotal,0.7,0.2", "a.csv")
    assert invoice["elements"][1] == {"type": "total", "x": 0.7, "width": 0.2}


@pytest.mark.parametrize("table", ["type,w\nText,O.5", "type,left (px)\nText,ten"])
def test_a_garbled_length_opens_and_stops_generation(table):
    (layout,) = formats.parse(table.encode(), "a.csv", 99)
    with pytest.raises(LayoutFlowError, match="would be ignored; did you mean"):
        layout.understood()


@pytest.mark.parametrize("label", ["slide", "layuot", "Page ID"])
def test_a_column_that_names_pages_labels_them(label):
    pages = parse(f"{label},type\n1,Text\n,Icon\n2,Text", "a.csv")
    assert [len(page["elements"]) for page in pages] == [2, 1]


@pytest.mark.parametrize("row", ["b,9,9,a,5,5,5,7", "b,9,9,a,NA,5,6,7"])
def test_a_bad_row_costs_a_labelled_table_only_its_layout(row):
    text, notes = f"image,width,height,label,xmin,ymin,xmax,ymax\n{row}\nc,9,9,a,3,3,4,4", []
    assert [one.id for one in formats.parse(text.encode(), "a.csv", 999, notes.append)] == ["c"]
    assert "dropped 1 layouts" in notes[0]


def test_a_bad_annotation_costs_only_its_image_and_an_empty_one_is_no_brief(cli, tmp_path):
    coco = json.loads((FAULTS / "reversed-box.coco.json").read_text())
    coco["images"].append({"id": 3, "width": 9, "height": 9})
    coco["annotations"][1]["bbox"] = []
    coco["annotations"].append(coco["annotations"][0] | {"image_id": 77})
    (tmp_path / "a.json").write_text(json.dumps(coco))
    assert [len(one["elements"]) for one in cli("convert", tmp_path / "a.json").layouts] == [1, 0]
    outcome = cli("refine", tmp_path / "a.json", "--model", "publaynet")
    assert len(outcome.layouts) == 1 and "dropped 3 layouts" in outcome.err


def test_an_endless_table_with_no_labels_is_refused_at_its_65th_row():
    lines = itertools.chain(["type,x\n"], itertools.repeat("Text,0.5\n"))
    with pytest.raises(LayoutFlowError, match=r"line 66: this is row 65.* column named layout"):
        next(read_table(lines, "a.csv"))


def test_a_yolo_folder_is_named(cli, tmp_path):
    (tmp_path / "1.txt").write_text("0 0.5 0.5 0.2 0.1\n")
    assert "it holds .txt files" in cli("convert", tmp_path).code


@pytest.mark.parametrize(
    ("name", "kept", "cause"),
    [
        ("reversed-box.coco.json", "p2.png", "not -500"),
        ("unsized-image.coco.json", "a.png", "image 9"),
    ],
)
def test_a_data_set_s_unusable_layouts_are_counted_and_the_rest_read(cli, name, kept, cause):
    outcome = cli("convert", FAULTS / name)
    assert [layout["file_name"] for layout in outcome.layouts] == [kept]
    assert "dropped 1 layouts" in outcome.err and cause in outcome.err


def test_a_data_set_with_nothing_usable_is_an_error():
    box = {"image_id": 1, "category_id": 1, "bbox": [1, 1, 2, 2]}
    images, categories = [{"id": 1, "width": 9, "height": 9}], [{"id": 1, "name": "a"}]
    coco = {"images": images, "categories": categories, "annotations": [box] * 65}
    with pytest.raises(LayoutFlowError, match=r"image 1.*there are 65"):
        parse(json.dumps(coco), "a.json")
