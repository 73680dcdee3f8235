"""Published puzzles, from a checkout of the public collection SmilingWayne/puzzlekit-dataset."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from .specs import Grid, spec

ARROWS = {"n": "^", "s": "v", "w": "<", "e": ">"}


@dataclass(frozen=True)
class Puzzle:
    """The numbers of its first line, and the words of the others."""

    name: str
    head: list[int]
    lines: list[list[str]]

    @property
    def cells(self) -> int:
        return self.head[0] * self.head[1]

    def grid(self, first: int = 0, marks: Mapping[str, str] | None = None) -> Grid:
        known = {"-": ".", **(marks or {})}
        return [[known.get(it, it) for it in row] for row in self.lines[first:][: self.head[0]]]

    def second_grid(self) -> Grid:
        return self.grid(self.head[0])

    def counts(self, line: int) -> str:
        return "[" + ", ".join(it if it.isdigit() else "none" for it in self.lines[line]) + "]"


def battleships(it: Puzzle) -> str:
    fleet = [length for length, ships in enumerate(it.head[2:], 1) for _ in range(ships)]
    marks = {"x": "~", "m": "#", **ARROWS}
    return spec("battleships", [it.grid(2, marks)], it.counts(1), it.counts(0), fleet)


def galaxies(it: Puzzle) -> str:
    """A dot is in a cell, or half a cell to the right of it, below it, or both."""
    dots = [["."] * (2 * it.head[1] - 1) for _ in range(2 * it.head[0] - 1)]
    for r, row in enumerate(it.grid()):
        for c, code in enumerate(row):
            if code != ".":
                dots[2 * r + int(code) // 2][2 * c + int(code) % 2] = "o"
    return spec("galaxies", [dots])


def kakuro(it: Puzzle) -> str:
    grid = it.grid(marks={"-": "#", "0": "."})
    return spec("kakuro", [[[cell.replace(",", "\\") for cell in row] for row in grid]])


def nonogram(it: Puzzle) -> str:
    runs = [[int(n) for n in line] for line in it.lines]
    return spec("nonogram", [], runs[it.head[1] :], runs[: it.head[1]])


def ripple_effect(it: Puzzle) -> str:
    largest = max(Counter(label for row in it.second_grid() for label in row).values())
    return spec("ripple_effect", [it.grid(), it.second_grid()], largest)


def yajilin(it: Puzzle) -> str:
    arrows = str.maketrans({"x": "#", **ARROWS})
    return spec("yajilin", [[[cell.translate(arrows) for cell in row] for row in it.grid()]])


def plain(genre: str, **marks: str) -> Callable[[Puzzle], str]:
    return lambda it: spec(genre, [it.grid(marks=marks)])


# For each genre, its name in the collection and its reader.
GENRES: dict[str, tuple[str, Callable[[Puzzle], str]]] = {
    "battleships": ("Battleship", battleships),
    "binairo": ("Binairo", lambda it: spec("binairo", [it.grid(marks={"2": "0"})])),
    "fillomino": ("Fillomino", plain("fillomino")),
    "galaxies": ("Galaxies", galaxies),
    "hashi": ("Hashi", plain("hashi")),
    "heyawake": ("Heyawake", lambda it: spec("heyawake", [it.grid(), it.second_grid()])),
    "hidato": ("Hidoku", plain("hidato")),
    "hitori": ("Hitori", plain("hitori")),
    "kakuro": ("Kakuro", kakuro),
    "kurodoko": ("Kuromasu", plain("kurodoko")),
    "light_up": ("Akari", plain("light_up", x="#")),
    "lits": ("LITS", plain("lits")),
    "masyu": ("Masyu", plain("masyu", w="W", b="B")),
    "minesweeper": ("Minesweeper", plain("minesweeper")),
    "nonogram": ("Nonogram", nonogram),
    "norinori": ("Norinori", lambda it: spec("norinori", [it.second_grid()])),
    "numberlink": ("NumberLink", plain("numberlink")),
    "nurikabe": ("Nurikabe", plain("nurikabe")),
    "ripple_effect": ("Hakyuu", ripple_effect),
    "shikaku": ("Shikaku", plain("shikaku")),
    "slitherlink": ("Slitherlink", plain("slitherlink")),
    "star_battle": (
        "Starbattle",
        lambda it: spec("star_battle", [it.grid(marks={"@": "#"})], it.head[2]),
    ),
    "sudoku": ("Sudoku", plain("sudoku")),
    "tents": (
        "Tent",
        lambda it: spec("tents", [it.grid(2, {"x": "T"})], it.counts(1), it.counts(0)),
    ),
    "yajilin": ("Yajilin", yajilin),
}


def read(collection: Path, genre: str) -> list[Puzzle]:
    """The largest first."""
    name = GENRES[genre][0]
    data = json.loads((collection / f"assets/data/{name}/{name}_dataset.json").read_text())["data"]
    puzzles = []
    for key, entry in data.items():
        head, *lines = (line.split() for line in entry["problem"].splitlines())
        puzzles.append(Puzzle(key, [int(it) for it in head if it.isdigit()], lines))
    return sorted(puzzles, key=lambda it: (-it.cells, it.name))


def spec_of(genre: str, puzzle: Puzzle) -> str:
    return GENRES[genre][1](puzzle)
