import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import OLD_RUN, ROOT, program

import tablut

# The first is the worked example, which has a test of its own.
SNIPPETS = re.findall(r"(?ms)^```python\n(.*?)^```$", (ROOT / "docs/python.md").read_text())[1:]


def test_the_version_is_the_programs():
    assert program("--version").stdout.split() == ["tablut", tablut.__version__]


def test_the_stub_is_the_one_that_nanobind_writes(tmp_path):
    """docs/python.md has the command that brings it up to date."""
    written = tmp_path / "_core.pyi"
    stubgen = [sys.executable, "-m", "nanobind.stubgen", "-m", "tablut._core", "-o", written]
    subprocess.run(stubgen, check=True, capture_output=True)
    assert Path(tablut.__file__).with_name("_core.pyi").read_text() == written.read_text()


def test_it_loads_neither_libtorch_nor_protobuf():
    code = "import tablut; tablut.analyze(tablut.Game()); print(open('/proc/self/maps').read())"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout
    assert b"/libhdf5" in loaded
    assert b"/libtorch" not in loaded
    assert b"/libprotobuf" not in loaded


def test_the_docstrings_example_is_true():
    failed, tried = doctest.testmod(tablut)
    assert (failed, tried) == (0, 3)


@pytest.mark.parametrize("snippet", SNIPPETS, ids=range(len(SNIPPETS)))
def test_the_manuals_python_runs(snippet, tmp_path, monkeypatch):
    if "import torch" in snippet:
        pytest.importorskip("torch")
    monkeypatch.chdir(tmp_path)
    Path("runs").mkdir()
    Path("runs/quickstart").symlink_to(OLD_RUN)
    Path("games.pgn").write_text('[White "Ada"]\n\n1. e4-f4 d1-d3 *\n')
    exec(snippet, {"tablut": tablut})
