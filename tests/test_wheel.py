"""The package as a user installs it: built into a wheel, and run from somewhere else."""

import json
import shutil
import site
import subprocess
import sys
import venv

import httpx
from conftest import ROOT
from gradio_client import Client

from benchmarks.serving import serving


def test_the_wheel_generates_and_serves_outside_the_checkout(tmp_path, rico):
    ignored = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", source],
        check=True,
        capture_output=True,
    )

    # The dependencies are borrowed by path, which leaves out the editable install's import hook.
    venv.create(tmp_path / "env")
    python, (wheel,) = tmp_path / "env/bin/python", (source / "dist").iterdir()
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--ignore-installed",
        wheel,
    ]
    subprocess.run(install, check=True, capture_output=True)
    (packages,) = (tmp_path / "env").glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    shutil.rmtree(source)
    assert not (packages / "app").exists() and not (packages / "weights").exists()

    command = [tmp_path / "env/bin/layoutflow", "generate", "--seed", "0", "--device", "cpu"]
    expected = rico.generate(seed=0)[0].to_dict()
    assert json.loads(subprocess.check_output(command, cwd=tmp_path)) == expected
    with serving(str(python), tmp_path) as server:
        assert Client(server.url, verbose=False).predict(seed=0, api_name="/generate") == [expected]
        script = f"{server.url}/gradio_api/file={packages}/layoutflow_app/static/main.js"
        assert httpx.get(script, trust_env=False).status_code == 200
