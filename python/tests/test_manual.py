"""The manual's examples, in order, in an empty folder."""

import doctest
import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import fivefold

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"
TEXT = MANUAL.read_text(encoding="utf-8")


@pytest.fixture
def greedy(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (source,) = re.findall(r"```python\n(.*?)```", TEXT, re.DOTALL)
    (tmp_path / "greedy.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.usefixtures("greedy")
def test_the_examples_give_what_they_show() -> None:
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    result = doctest.testfile(str(MANUAL), module_relative=False, optionflags=flags, encoding="utf-8")
    assert result.attempted == TEXT.count(">>> ")
    assert not result.failed


@pytest.mark.usefixtures("greedy")
def test_its_player_enters_a_match() -> None:
    (line,) = re.findall(r"^    (fivefold match .*)", TEXT, re.MULTILINE)
    line = line.replace("--games 20", "--games 2").replace("--turn-ms 1000", "--turn-ms 60000")
    Path("book.txt").write_text("h8i9")
    command = [*shlex.split(line), "--openings", "book.txt", "--json"]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert result["games"] == 2
    assert not any(engine["forfeits"] for engine in result["engines"])


def test_its_scale_is_that_of_the_rungs() -> None:
    table = re.findall(r"^\| `(\S+)` \| (-?\d+) \|", TEXT, re.MULTILINE)
    assert table == [(rung.name, str(rung.rating)) for rung in fivefold.RUNGS.values()]


def test_the_docstring() -> None:
    assert doctest.testmod(fivefold) == (0, 3)
