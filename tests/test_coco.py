"""Our COCO output, as pycocotools sees it."""

import json

import pytest
from conftest import FAULTS
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from layoutflow import Layout, formats


def ids(path):
    return {item["name"]: item["id"] for item in json.loads(path.read_text())["categories"]}


def images(path):
    return [
        (i["id"], i["file_name"], i["width"], i["height"])
        for i in json.loads(path.read_text())["images"]
    ]


def page(*types, **more):
    box = {"x": 0.25, "y": 0.25, "width": 0.5, "height": 0.25}
    return Layout.from_dict({"elements": [box | {"type": kind} for kind in types], **more})


@pytest.mark.parametrize("kind", ["bbox", "segm"])
def test_pycocotools_loads_and_evaluates_it(publaynet, tmp_path, kind):
    formats.write(publaynet.generate(samples=4, seed=0), tmp_path / "a.coco.json")
    truth = COCO(tmp_path / "a.coco.json")
    found = [
        {key: item[key] for key in ("image_id", "category_id", "bbox")} | {"score": 1}
        for item in truth.dataset["annotations"]
    ]
    largest = max(truth.anns.values(), key=lambda item: item["area"])
    assert truth.annToMask(largest).sum() == pytest.approx(largest["area"], rel=0.02)
    evaluation = COCOeval(truth, truth.loadRes(found), kind)
    evaluation.evaluate(), evaluation.accumulate(), evaluation.summarize()
    assert evaluation.stats[0] == pytest.approx(1)


def test_ids_follow_the_model_s_types_whichever_are_used(cli, publaynet, tmp_path):
    expected, out = {name: n for n, name in enumerate(publaynet.types, 1)}, tmp_path / "a.coco.json"
    formats.write(publaynet.generate({"elements": [{"type": "table"}]}), out)
    assert ids(out) == expected
    page("figure", "text").save(tmp_path / "a.json")
    assert cli("convert", tmp_path / "a.json", "--out", out).code == 0 and ids(out) == expected
    assert cli("convert", tmp_path / "a.json", "--out", out, "--model", "rico").code == 0
    assert ids(out)["Icon"] == 3 and Layout.load(out) == page("figure", "text")


def test_types_of_no_known_model_have_the_same_ids_in_every_file(tmp_path):
    page("stamp", "logo", "title").save(tmp_path / "a.coco.json")
    page("title", "stamp").save(tmp_path / "b.coco.json")
    assert ids(tmp_path / "b.coco.json").items() < ids(tmp_path / "a.coco.json").items()


@pytest.mark.parametrize(
    "command", [["convert"], ["generate", "--model", "publaynet", "--task", "types"]]
)
def test_an_input_s_own_ids_and_names_are_kept(cli, tmp_path, command):
    coco = json.loads((FAULTS / "unsized-image.coco.json").read_text())
    coco["images"][1] |= {"width": 3000, "height": 4000, "file_name": "a.png"}
    coco["annotations"].append(coco["annotations"][0] | {"image_id": 9})
    for item in coco["categories"]:
        item |= {"id": 10 - item["id"], "name": item["name"].title()}
    for item in coco["annotations"]:
        item["category_id"] = 10 - item["category_id"]
    (tmp_path / "in.json").write_text(json.dumps(coco))
    out = tmp_path / "out.coco.json"
    assert cli(*command, tmp_path / "in.json", "--out", out).code == 0
    assert images(out) == [(7, "a.png", 600, 800), (9, "a.png", 3000, 4000)]
    assert ids(out).items() >= {"Text": 9, "Title": 8, "List": 7}.items()
    assert [item["category_id"] for item in json.loads(out.read_text())["annotations"]][:2] == [
        8,
        9,
    ]


@pytest.mark.parametrize("canvas", [None, (8.5, 11), (3000, 4000), (360, 640)])
@pytest.mark.parametrize("samples", [1, 3])
def test_names_and_sizes_match_our_pictures(rico, tmp_path, canvas, samples):
    brief = {"canvas": {"width": canvas[0], "height": canvas[1]}} if canvas else {}
    brief |= {"file_name": "shared.jpg"} if samples > 1 else {}
    layouts = rico.generate(brief, samples=samples, seed=0)
    formats.write(layouts, tmp_path / "run.png"), formats.write(layouts, tmp_path / "run.coco.json")
    coco, listed = COCO(tmp_path / "run.coco.json"), images(tmp_path / "run.coco.json")
    for layout, (number, name, *size) in zip(layouts, listed, strict=True):
        assert list(Image.open(tmp_path / name).size) == size
        expected = [share * side for share, side in zip(layout.boxes()[0], size * 2, strict=True)]
        assert coco.imgToAnns[number][0]["bbox"] == pytest.approx(expected)
    assert list(formats.read(tmp_path / "run.coco.json")) == layouts
