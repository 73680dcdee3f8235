"""Puzzles from the generators of Simon Tatham's collection (Debian's sgt-puzzles)."""

import re
import shutil
import sys
from collections.abc import Callable
from itertools import product

import measure

from .specs import spec


def program(game: str) -> str:
    found = shutil.which(f"sgt-{game}") or shutil.which(f"sgt-{game}", path="/usr/games")
    return found or sys.exit(f"there is no sgt-{game}: install sgt-puzzles")


def generate(game: str, parameters: str, seed: int) -> str:
    """One game description, the same for the same seed."""
    command = [program(game), "--generate", "1", f"{parameters}#{seed}"]
    return measure.run(command).checked().stdout.strip()


def expanded(text: str, cell: str = r"\d+") -> list[str]:
    """A small letter stands for so many blanks."""
    parts = re.findall(f"[a-z]|{cell}", text)
    return [it for p in parts for it in (["."] * (ord(p) - 96) if p.islower() else [p])]


def folded(cells: list[str], cols: int) -> list[list[str]]:
    return [cells[at : at + cols] for at in range(0, len(cells), cols)]


def solo(sizes: list[int], text: str) -> str:
    return spec("sudoku", [folded(expanded(text), sizes[0] * sizes[1])])


def loopy(sizes: list[int], text: str) -> str:
    return spec("slitherlink", [folded(expanded(text, r"\d"), sizes[0])])


def pearl(sizes: list[int], text: str) -> str:
    return spec("masyu", [folded(expanded(text, "[BW]"), sizes[0])])


def keen(sizes: list[int], text: str) -> str:
    """A letter counts the places with no wall before the next wall: first across, then down."""
    n, (walls, targets) = sizes[0], text.split(",")
    is_open: list[bool] = []
    for letter, times in re.findall(r"([_a-z])(\d*)", walls):
        gap = 0 if letter == "_" else min(ord(letter) - 96, 25)
        is_open += ([True] * gap + [False] * (letter != "z")) * int(times or 1)
    places = [(line, at) for line in range(n) for at in range(n - 1)]
    pairs = [(r * n + c, r * n + c + 1) for r, c in places]
    pairs += [(r * n + c, r * n + c + n) for c, r in places]
    cage = list(range(n * n))
    for (a, b), joins in zip(pairs, is_open, strict=False):
        if joins:
            low, high = sorted((cage[a], cage[b]))
            cage = [low if it == high else it for it in cage]
    signs = {"a": "+", "m": "*", "s": "-", "d": "/"}
    clues = zip(sorted(set(cage)), re.findall(r"([amsd])(\d+)", targets), strict=True)
    entries = ", ".join(f'{label}: "{value}{signs[sign]}"' for label, (sign, value) in clues)
    return spec("kenken", [folded([str(it) for it in cage], n)], "{" + entries + "}")


def towers(sizes: list[int], text: str) -> str:
    n, (outside, _, inside) = sizes[0], text.partition(",")
    top, bottom, left, right = folded([it or "." for it in outside.split("/")], n)
    inner = folded(expanded(inside) if inside else ["."] * n * n, n)
    middle = [[a, *row, b] for a, row, b in zip(left, inner, right, strict=True)]
    return spec("skyscrapers", [[[".", *top, "."], *middle, [".", *bottom, "."]]], n)


def unequal(sizes: list[int], text: str) -> str:
    n = sizes[0]
    signs = {"U": (-1, 0, "^"), "D": (1, 0, "v"), "L": (0, -1, "<"), "R": (0, 1, ">")}
    grid = [["."] * (2 * n - 1) for _ in range(2 * n - 1)]
    cells = re.findall(r"(\d+)([UDLR]*)", text)
    for (r, c), (given, smaller) in zip(product(range(n), repeat=2), cells, strict=True):
        grid[2 * r][2 * c] = given.lstrip("0") or "."
        for down, across, sign in map(signs.__getitem__, smaller):
            grid[2 * r + down][2 * c + across] = sign
    return spec("futoshiki", [grid], n)


def unruly(sizes: list[int], text: str) -> str:
    """A letter counts the blanks before a 0, or if it is a capital, before a 1."""
    cells = []
    for letter in text:
        cells += ["."] * (ord(letter.lower()) - 97) + [str(int(letter.isupper()))] * (
            letter not in "zZ"
        )
    return spec("binairo", [folded(cells[: sizes[0] * sizes[1]], sizes[0])])


READERS: dict[str, Callable[[list[int], str], str]] = {
    reader.__name__: reader for reader in [solo, loopy, pearl, keen, towers, unequal, unruly]
}


def spec_of(game: str, description: str) -> str:
    parameters, text = description.split(":")
    return READERS[game]([int(it) for it in re.findall(r"\d+", parameters)], text)
