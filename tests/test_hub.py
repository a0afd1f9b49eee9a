import json
import os
import shutil
import subprocess
import sys

import pytest
from hub_stand_in import NEEDS_A_PLAN, TOKEN, Hub
from huggingface_hub import constants
from test_official import write_checkpoint

from app.deploy import deploy
from layoutflow import LayoutFlow, LayoutFlowError
from layoutflow.model.folder import MODEL_FILES
from layoutflow.model.official import RELEASED
from layoutflow.system.bundled import bundled_folder


@pytest.fixture
def hub(monkeypatch, tmp_path):
    hub = Hub()
    settings = {
        "ENDPOINT": hub.url,
        "HUGGINGFACE_CO_URL_TEMPLATE": hub.url + "/{repo_id}/resolve/{revision}/{filename}",
        "HF_HUB_CACHE": str(tmp_path / "cache"),
        "HF_HUB_OFFLINE": False,
        "HF_HUB_DISABLE_XET": True,
        "HF_HUB_ETAG_TIMEOUT": 10,
    }
    for name, value in settings.items():
        monkeypatch.setattr(constants, name, value)
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    monkeypatch.delenv("HF_HUB_ETAG_TIMEOUT", raising=False)  # for a Space's own process
    monkeypatch.setattr("time.sleep", lambda seconds: None)  # between the client's retries
    yield hub
    hub.stop()


def files_of(name, folder=""):
    return {
        folder + file: (bundled_folder(name) / file).read_bytes()
        for file in MODEL_FILES
        if (bundled_folder(name) / file).exists()
    }


def test_push_then_pull_then_offline(hub, cli, tmp_path, publaynet):
    folder = shutil.copytree(bundled_folder("publaynet"), tmp_path / "model")
    (folder / "customers.csv").write_text("private")
    assert cli("push", folder, "me/pages").code == 0
    assert hub.repos["me/pages"].files == files_of("publaynet")

    expected = [layout.to_dict() for layout in publaynet.generate(seed=1)]
    command = "generate", "--model", "me/pages", "--seed", 1, "--device", "cpu"
    assert cli(*command).layouts == expected
    hub.stop()
    assert cli(*command).layouts == expected


def test_push_removes_an_earlier_judge_and_writes_a_missing_card(hub, cli, tmp_path):
    hub.add("me/pages", files_of("rico"))
    bare = shutil.ignore_patterns("judge*", "README*")
    assert (
        cli(
            "push",
            shutil.copytree(bundled_folder("publaynet"), tmp_path / "m", ignore=bare),
            "me/pages",
        ).code
        == 0
    )
    files = hub.repos["me/pages"].files
    assert "judge.safetensors" not in files and b"me/pages" in files["README.md"]


def test_private_is_never_pushed_to_a_public_repo(hub, cli):
    hub.add("me/open", {})
    assert "is public" in cli("push", "rico", "me/open", "--private").code
    assert hub.repos["me/open"].files == {}


def test_push_needs_a_token(hub, cli, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_wrong")
    assert "hf auth login" in cli("push", "rico", "me/screens").code


def test_revisions_and_names(hub):
    first = hub.add("me/both", files_of("rico"))
    hub.add("me/both", files_of("publaynet") | files_of("rico", "phone/"))
    names = ("me/both", f"me/both@{first}", "me/both:phone")
    assert [len(LayoutFlow.from_pretrained(name).types) for name in names] == [5, 25, 25]


def test_the_authors_checkpoints_by_hub_id(hub, tmp_path):
    write_checkpoint(tmp_path / "pages.ckpt", "publaynet")
    hub.add("authors/LayoutFlow", {RELEASED["publaynet"]: (tmp_path / "pages.ckpt").read_bytes()})
    pipeline = LayoutFlow.from_pretrained("authors/LayoutFlow:publaynet")
    assert pipeline.config.network.kind == "paper" and pipeline.types[1] == "title"
    with pytest.raises(LayoutFlowError, match="name one"):
        LayoutFlow.from_pretrained("authors/LayoutFlow")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("me/missing", "no such repo"),
        ("me/secret", "private"),
        ("me/pages@v9", "no such revision"),
        ("me/pages:rico", "no such LayoutFlow model"),
        ("me/future", "newer LayoutFlow"),
    ],
)
def test_each_failure_has_its_message(hub, monkeypatch, name, message):
    monkeypatch.setenv("HF_TOKEN", "hf_stranger")
    hub.add("me/secret", {"config.json": b"{}"}, private=True)
    hub.add("me/pages", {"config.json": b"{}"})
    hub.add("me/future", {"config.json": json.dumps({"format_version": 99}).encode()})
    with pytest.raises(LayoutFlowError, match=message):
        LayoutFlow.from_pretrained(name)


def test_a_cut_download_is_not_used_and_can_be_finished(hub):
    hub.add("me/pages", files_of("publaynet"))
    hub.cut_downloads = True
    with pytest.raises(LayoutFlowError, match="cut short"):
        LayoutFlow.from_pretrained("me/pages")
    hub.cut_downloads = False
    assert LayoutFlow.from_pretrained("me/pages", "cpu").sampler.runtime.name == "onnx"


def test_an_unreachable_hub(hub):
    hub.stop()
    with pytest.raises(LayoutFlowError, match="cannot be reached"):
        LayoutFlow.from_pretrained("me/pages")


@pytest.mark.parametrize("status", [402, 403])
def test_a_refused_space_gets_the_hub_s_whole_explanation(hub, cli, status):
    hub.refusal = status
    message = cli("deploy", "me/demo", "--hardware", "cpu-basic").code
    assert message.endswith(NEEDS_A_PLAN.replace("\n", " ")) and "try again" not in message
    assert hub.repos == {}


def test_a_deployed_space_runs_from_its_own_files_and_the_pushed_model(hub, tmp_path):
    deploy("me/demo", ["publaynet"])
    space = hub.repos["me/demo"]
    assert space.hardware == "zero-a10g"
    assert space.variables == {"LAYOUTFLOW_MODELS": "publaynet=me/demo-publaynet"}
    assert (
        space.files["README.md"].startswith(b"---\n") and b"sdk: gradio" in space.files["README.md"]
    )
    assert not [
        path for path in space.files if path.endswith((".safetensors", ".pyc")) or path[0] == "."
    ]

    for path, content in space.files.items():
        (tmp_path / "space" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "space" / path).write_bytes(content)
    script = (
        "import app, gradio_client, layoutflow; page = app.launch(block=False); print(layoutflow.__file__);"
        "print(gradio_client.Client(page.local_url).predict(model='publaynet', api_name='/generate'))"
    )
    environment = (
        os.environ | space.variables | {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "home")}
    )
    run = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path / "space",
        env=environment,
        text=True,
        capture_output=True,
    )
    assert str(tmp_path / "space") in run.stdout and "'width'" in run.stdout, run.stderr
