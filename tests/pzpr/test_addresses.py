"""`puz import` and `puz export` against pzpr, the library behind puzz.link.

PZPR names the folder of the package. If it is a build of robx/pzprjs, its newer genres are tested too.
"""

import json
import os
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import boards
import pytest
from boards import Pieces, Place

HERE = Path(__file__).parent
TARGET = HERE.parents[1] / "target"
PZPR = Path(os.environ.get("PZPR", TARGET / "ci-node/node_modules/pzpr"))
IS_NEWER = (PZPR / "src/variety/tents.js").exists()
SQUARE = boards.SQUARE | (boards.NEWER_SQUARE if IS_NEWER else {})
GENRES = boards.OBLONG | SQUARE | (boards.NEWER_OBLONG if IS_NEWER else {})

# The name of some variables, the rows and columns in an index, and a value.
Answer = list[tuple[str, list[int], int]]
# For each board, its address after the changes, and what the checker finds wrong with it.
Judge = Callable[[list[tuple[str, Pieces]]], list[list[str]]]


def puz(text: str, command: str, *options: str) -> str:
    call = [os.environ.get("PUZ", TARGET / "debug/puz"), command, "-", *options]
    done = subprocess.run(
        call, input=text, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stderr or done.stdout
    return done.stdout


@pytest.fixture(scope="session")
def judge() -> Iterator[Judge]:
    call = ["node", str(HERE / "judge.js"), str(PZPR)]
    with subprocess.Popen(
        call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:

        def verdict(address: str, pieces: Pieces) -> list[str]:
            assert node.stdin and node.stdout
            print(
                json.dumps([address, list(pieces.items())]), file=node.stdin, flush=True
            )
            address, fault = json.loads(node.stdout.readline())
            return [address, fault]

        yield lambda cases: [verdict(*case) for case in cases]


def make(
    judge: Judge, genre: str, count: int, sides: list[int]
) -> tuple[list[str], list[Pieces]]:
    rng = Random(genre)
    cases: list[tuple[str, Pieces]] = []
    while len(cases) < count:
        rows = rng.choice(
            [it for it in sides if "sudoku" not in genre or it in (4, 6, 16)]
        )
        cols = rows if genre in SQUARE else rng.choice(sides)
        if pieces := GENRES[genre](rng, rows, cols):
            cases.append((genre.format(f"{cols}/{rows}"), pieces))
    empty = [(f"http://pzv.jp/p.html?{start}", pieces) for start, pieces in cases]
    return [address for address, _ in judge(empty)], [pieces for _, pieces in cases]


def ask(spec: str, questions: list[str]) -> list[Any]:
    """Asks each puzzle of an imported spec its own question."""
    each = iter(questions)
    asking = re.sub(r"  expect unique", lambda _: f"  ask {next(each)}", spec)
    report = json.loads(puz(asking, "run", "--format", "json"))
    return [it["results"][-1]["value"] for it in report["files"][0]["puzzles"]]


def flat(solution: dict[str, Any]) -> Answer:
    def entries(value: Any, index: list[int]) -> list[tuple[list[int], int]]:
        if value in ([], {}):
            return []
        if isinstance(value, int):
            return [(index, int(value))]
        is_map = isinstance(value[0], list) and isinstance(value[0][0], list)
        keyed = value if is_map else enumerate(value, 1)
        parts = [
            ([int(n) for n in re.findall(r"\d+", str(key))], it) for key, it in keyed
        ]
        return [entry for key, it in parts for entry in entries(it, index + key)]

    return [
        (name, *entry)
        for name, value in solution.items()
        for entry in entries(value, [])
    ]


def spot(genre: str, index: list[int]) -> Place:
    # A slitherlink runs between corners, and pzpr does not count a kakuro's first row and column.
    shift = {"slither": 2, "kakuro": 3}.get(genre.split("/")[0], 1)
    return 2 * index[1] - shift, 2 * index[0] - shift


def drawn(genre: str, answer: Answer) -> Pieces:
    pieces: Pieces = {}
    for name, index, value in answer:
        x, y = spot(genre, index)
        if len(index) == 2:
            mark = {"x": {"anum": value}, "tent": {"anum": 2}}.get(name, {"qans": 1})
            pieces[x, y] = {**mark} if value else {}
            continue
        far_x, far_y = spot(genre, index[2:])
        steps = [(it, y) for it in range(x + 1, far_x, 2)]
        for border in steps + [(x, it) for it in range(y + 1, far_y, 2)]:
            pieces[border] = {"qans" if name == "wall" else "line": value}
    return pieces


def changed(rng: Random, genre: str, answer: Answer, clues: Pieces) -> Answer:
    """With one value changed, where pzpr lets a player change it and looks at the change."""
    fixed = {} if genre.startswith(("hitori", "heyawake", "factors")) else clues
    free = [
        at
        for at, (name, index, value) in enumerate(answer)
        if (
            value
            if name == "wall"
            else len(index) > 2 or spot(genre, index) not in fixed
        )
    ]
    if not free:
        return answer
    name, index, value = answer[at := rng.choice(free)]
    other = (2 if value == 1 else 1) if name == "x" else int(not value)
    return [*answer[:at], (name, index, other), *answer[at + 1 :]]


def is_solution(answer: Answer) -> str:
    def key(index: list[int]) -> str:
        return ", ".join(
            str(tuple(index[at : at + 2])) for at in range(0, len(index), 2)
        )

    values = ", ".join(
        f"{name}[{key(index)}] == {value}" for name, index, value in answer
    )
    return f"assuming(all([{values}])).satisfiable"


@pytest.mark.parametrize("genre", GENRES)
def test_an_address_comes_back_the_same(judge: Judge, genre: str) -> None:
    addresses = make(judge, genre, 8, [4, 5, 6])[0] + make(judge, genre, 2, [16, 19])[0]
    spec = puz("\n".join(addresses), "import")
    assert puz(spec, "fmt") == spec
    exported = puz(spec, "export", "--format", "puzzlink").splitlines()
    written = [line for line in exported if not line.startswith("#")]
    assert [address for address, _ in judge([(it, {}) for it in written])] == addresses


@pytest.mark.parametrize("genre", GENRES)
def test_the_checker_agrees_about_answers(judge: Judge, genre: str) -> None:
    sides = [5, 6] if genre.startswith(("star", "battle")) else [4, 5]
    addresses, clues = make(judge, genre, 30, sides)
    solutions = ask(puz("\n".join(addresses), "import"), ["solution"] * len(addresses))
    solved = [
        (a, c, flat(s))
        for a, c, s in zip(addresses, clues, solutions, strict=True)
        if s
    ]
    # pzpr wants at least one shaded cell, in genres whose rules do not.
    solved = [it for it in solved if any(value for *_, value in it[2])]
    assert len(solved) >= 4

    faults = judge([(address, drawn(genre, answer)) for address, _, answer in solved])
    assert [verdict for verdict in faults if verdict[1]] == []

    rng = Random(genre)
    others = [
        (address, changed(rng, genre, answer, own)) for address, own, answer in solved
    ]
    others = [it for it in others if any(value for *_, value in it[1])]
    spec = puz("\n".join(address for address, _ in others), "import")
    are_solutions = ask(spec, [is_solution(answer) for _, answer in others])
    faults = judge([(address, drawn(genre, answer)) for address, answer in others])
    assert [fault == "" for _, fault in faults] == are_solutions
    assert not all(are_solutions)
