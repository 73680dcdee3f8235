"""The rows of the benchmark: a spec, and the same problems for the peers."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import classics, genres
from .gecode import Tuning
from .grids import places
from .model import Model
from .pencil import Instance

SPECS = Path(__file__).parent / "specs"
WEIGHTED = "afc_size_max"
TRUE_FIRST = [Tuning("value", way, "indomain_max") for way in ("afc_max", "input_order")]
PLAIN = [Tuning("value"), Tuning("pairs")]
LATIN = [Tuning("domain", WEIGHTED), Tuning("value", WEIGHTED), Tuning("domain")]

Models = Callable[[Path], Sequence[Model]]


@dataclass(frozen=True)
class Row:
    """`models` reads the spec's data. The tunings are tried in turn, the likeliest first."""

    spec: Path
    models: Models
    tunings: Sequence[Tuning]
    linearizations: Sequence[int] = (0, 1)
    cpsat_models: Models | None = None

    def expected(self, models: Sequence[Model]) -> list[int]:
        """The answers that the spec expects, and so the answers of puz if it passes."""
        text = self.spec.read_text()
        if "optimum == g.colors" in text:
            return [graph["colors"] for graph in json.loads(data_of(self.spec))]
        if figure := re.search(r"expect (?:solution_count|optimum) == (\d+)", text):
            return [int(figure[1])]
        return [int("expect not satisfiable" not in text)] * len(models)


def data_of(spec: Path) -> str:
    path: str = re.findall(r'load\("(.*?)"\)', spec.read_text())[0]
    return (spec.parent / path).read_text()


def graphs(spec: Path) -> list[Model]:
    return [classics.coloring(g["nodes"], g["edges"], 10) for g in json.loads(data_of(spec))]


def nonograms(spec: Path) -> list[Model]:
    return [classics.nonogram(p["across"], p["down"]) for p in json.loads(data_of(spec))]


def latin_square(spec: Path) -> list[Model]:
    grid = json.loads(data_of(spec))
    givens = {(r, c): n for r, row in enumerate(grid) for c, n in enumerate(row) if n}
    return [genres.latin(len(grid), givens, boxed=False)]


def sudokus(spec: Path) -> list[Model]:
    boards = [zip(places(9, 9), line, strict=True) for line in data_of(spec).split()]
    return [genres.latin(9, {p: int(n) for p, n in b if n != "."}, boxed=True) for b in boards]


def one(build: Callable[..., Model], *sizes: int, **options: bool) -> Models:
    return lambda _: [build(*sizes, **options)]


def classic_rows(folder: Path | None) -> Iterator[Row]:
    first_queens = [Tuning(value="indomain_median"), Tuning()]
    in_order = [Tuning(strength, "input_order") for strength in ("bounds", "value")]
    table: dict[str, tuple[Models, Sequence[Tuning]]] = {
        "queens-count": (one(classics.queens, 13, count=True), PLAIN),
        "queens-first": (one(classics.queens, 200, count=False), first_queens),
        "knights-count": (one(classics.knights, 10), PLAIN),
        "knights-tour": (one(classics.knights_tour, 12), [Tuning("domain"), Tuning()]),
        "magic-squares": (one(classics.magic_squares, 4), [*PLAIN, in_order[1]]),
        "langford": (one(classics.langford, 11), [*PLAIN, Tuning("domain")]),
        "costas": (one(classics.costas, 11), [in_order[1], *PLAIN]),
        "golomb": (one(classics.golomb, 10, 100), in_order),
        "domination": (one(classics.domination, 8), TRUE_FIRST),
        "peaceable-queens": (one(classics.peaceable_queens, 7), TRUE_FIRST),
        "most-knights": (one(classics.most_knights, 10), TRUE_FIRST),
        "pigeonhole": (one(classics.pigeonhole, 13), [Tuning("domain")]),
        "coloring": (graphs, [Tuning(), Tuning(variable=WEIGHTED)]),
        "latin-30-random": (latin_square, LATIN),
        "latin-30-balanced": (latin_square, LATIN),
        "sudoku-top95": (sudokus, LATIN),
        "nonograms": (nonograms, TRUE_FIRST),
    }
    missing = [name for name in table if not (folder and (folder / f"{name}.puz").is_file())]
    if missing:
        print(f"left out, as --specs does not lead to them: {', '.join(missing)}", file=sys.stderr)
    for name, (models, tunings) in table.items():
        if folder and name not in missing:
            # Only a bound on an objective gains from the linear relaxation.
            levels = (1, 0, 2) if name in {"most-knights", "domination"} else (0, 1)
            yield Row(folder / f"{name}.puz", models, tunings, levels)


def pencil_rows() -> Iterator[Row]:
    def reading(build: Callable[[Instance], Model]) -> Models:
        return lambda spec: [build(Instance.read(spec.read_text()))]

    by_genre: dict[str, tuple[Callable[[Instance], Model], Sequence[Tuning]]] = {
        "sudoku": (genres.sudoku, LATIN),
        "killer": (genres.killer, LATIN),
        "kakuro": (genres.kakuro, LATIN),
        "star_battle": (genres.star_battle, TRUE_FIRST),
        "slitherlink": (partial(genres.slitherlink, by_circuit=False), TRUE_FIRST),
        "nurikabe": (genres.nurikabe, TRUE_FIRST),
    }
    circuit = reading(partial(genres.slitherlink, by_circuit=True))
    for spec in sorted(SPECS.glob("*.puz")):
        genre = Instance.read(spec.read_text()).genre
        build, tunings = by_genre[genre]
        yield Row(
            spec, reading(build), tunings, (0, 1), circuit if genre == "slitherlink" else None
        )
