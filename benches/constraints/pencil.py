"""An instance of a pencil puzzle, and the spec that states it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from textwrap import fill

from .grids import Place

SQUARE = "x[1..{size}, 1..{size}]"
SET_UP = {
    "sudoku": [f"var {SQUARE} in 1..{{size}}", "use sudoku(x)", "clue givens(x, grid)"],
    "killer": [f"var {SQUARE} in 1..{{size}}", "use killer(x, grid, sums)"],
    "kakuro": ["var x[find(grid, none)] in 1..9", "use kakuro(x, grid)"],
    "star_battle": [f"var {SQUARE} in bool", "use star_battle(x, grid, {stars})"],
    "slitherlink": ["var x[borders(grid)] in bool", "use slitherlink(x, grid)"],
    "nurikabe": [f"var {SQUARE} in bool", "use nurikabe(x, grid)"],
}


@dataclass(frozen=True)
class Instance:
    """A square diagram, of which only the cells that are not blank are held."""

    genre: str
    size: int
    marks: Mapping[Place, str]
    sums: Mapping[str, int] = field(default_factory=dict)
    stars: int = 0

    def spec(self, *questions: str) -> str:
        width = max(map(len, self.marks.values()), default=1)
        lines = [f'import "std/{self.genre}"', "", "let grid = diagram {"]
        for r in range(self.size):
            cells = (self.marks.get((r, c), ".").rjust(width) for c in range(self.size))
            lines.append("  " + " ".join(cells))
        lines.append("}")
        if self.sums:
            entries = " ".join(f"{label}:{total}," for label, total in self.sums.items())
            wrapped = fill(entries, 76, initial_indent="  ", subsequent_indent="  ")
            lines += ["let sums = {", wrapped.replace(":", ": "), "}"]
        set_up = [line.format(size=self.size, stars=self.stars) for line in SET_UP[self.genre]]
        lines += ["", "csp {", *(f"  {line}" for line in [*set_up, *questions]), "}", ""]
        return "\n".join(lines)

    @staticmethod
    def read(spec: str) -> Instance:
        def part(pattern: str) -> str:
            return found[1] if (found := re.search(pattern, spec, re.DOTALL)) else ""

        rows = [line.split() for line in part(r"diagram \{\n(.*?)\n\}").splitlines()]
        marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        sums = re.findall(r"(\w+): (\d+)", part(r"let sums = \{(.*?)\}"))
        return Instance(
            genre=part(r'"std/(\w+)"'),
            size=len(rows),
            marks={place: mark for place, mark in marks.items() if mark != "."},
            sums={label: int(total) for label, total in sums},
            stars=int(part(r"star_battle\(x, grid, (\d+)\)") or 0),
        )

    def numbers(self) -> dict[Place, int]:
        return {place: int(mark) for place, mark in self.marks.items()}

    def regions(self) -> dict[str, list[Place]]:
        found: dict[str, list[Place]] = {}
        for place, label in sorted(self.marks.items()):
            found.setdefault(label, []).append(place)
        return found
