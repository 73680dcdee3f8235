"""The browser and the command line agree, although only one of them has 64-bit addresses."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from editor import REPOSITORY, Editor, puz

# Each has a number past 2^32 where the core wants an index, a count or a size.
LARGE_NUMBERS = [
    "ask [1, 2, 3][2 ** 32 + 1]",
    'ask "abc"[2 ** 32 + 1]',
    "ask [1, 2, 3][1..2 ** 32 + 1]",
    "ask (1..2 ** 40)[2 ** 32 + 1]",
    "ask len(1..2 ** 32 + 5)",
    "ask list(1..2 ** 32 + 1)",
    "ask combinations([1, 2, 3], 2 ** 32 + 1)",
    "ask permutations([1, 2, 3], 2 ** 32 + 1)",
    "ask windows([[1, 2], [3, 4]], 2 ** 32 + 1, 1)",
    "ask sample(1..2 ** 40, 2 ** 32 + 1, 0)",
    "csp { var x[1..2 ** 32 + 1] in 1..2; ask solution }",
    "csp { var x[1..65536, 1..65536] in 1..2; ask solution }",
    "csp { var x in 1..2 ** 32 + 2; var y in 1..3; ask solution_count }",
    "csp { var x in 0..2 ** 40; require x % (2 ** 32 + 1) == 7; maximize x; ask optimum }",
    "board { size 2 ** 32 + 8; ask 1 }",
]


def compare(editor: Editor, path: Path) -> None:
    text = path.read_text(encoding="utf-8")
    beside = [it for it in path.parent.iterdir() if f'"{it.name}"' in text]
    editor.open(text, path.name, {it.name: it.read_text(encoding="utf-8") for it in beside})
    expect(editor.page.locator("body")).not_to_have_attribute("data-state", "running")
    ours = json.loads(editor.download("The answers as data"))
    assert ours == json.loads(puz("run", path.name, "--format", "json", cwd=path.parent)), text
    assert ours["summary"]["undecided"] == 0, text


@pytest.mark.parametrize("folder", sorted(it.name for it in (REPOSITORY / "specs").iterdir()))
def test_every_spec(editor: Editor, folder: str) -> None:
    paths = sorted((REPOSITORY / "specs" / folder).rglob("*.puz"))
    assert paths
    for path in paths:
        compare(editor, path)


def test_large_numbers(editor: Editor, tmp_path: Path) -> None:
    for number, text in enumerate(LARGE_NUMBERS):
        path = tmp_path / f"{number}.puz"
        path.write_text(text)
        compare(editor, path)


@pytest.mark.parametrize(
    ("download", "command"),
    [
        ("A picture of the answers", ["draw"]),
        ("A picture with no answers", ["draw", "--no-answers"]),
        ("The report", ["report", "-o", "-", "--title", "king-safety.puz"]),
        (
            "The handout",
            ["report", "-o", "-", "--title", "king-safety", "--no-answers"],
        ),
    ],
)
def test_downloads(editor: Editor, download: str, command: list[str]) -> None:
    path = REPOSITORY / "specs/lessons/king-safety.puz"
    editor.open(path.read_text(encoding="utf-8"), path.name)
    editor.ends("passed")
    assert editor.download(download) == puz(*command, path.name, cwd=path.parent)
