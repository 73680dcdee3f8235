"""Times `unique` on published pencil puzzles, beside cspuz_core, and at magazine sizes.

    pencil.py COLLECTION [genres] [magazine] [--cspuz RUN_SOLVER]

COLLECTION is a checkout of SmilingWayne/puzzlekit-dataset, and RUN_SOLVER is the program of that
name from semiexp/cspuz_core. It gets each puzzle as the address that `puz export` writes, and has
to agree on whether the solution is unique.
"""

import argparse
import random
import re
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import measure
from genres import published, specs
from genres.timing import answer

CAP = 10.0
# Which puzzles of each genre, counted from the largest.
RANKS = [3, 13, 33, 63, 123]
# A genre, the least and the most cells, and how many puzzles at most.
MAGAZINE = [
    ("nurikabe", 720, 720, 8),
    ("nurikabe", 721, 9999, 6),
    ("masyu", 1395, 9999, 5),
    ("numberlink", 225, 225, 10),
    ("fillomino", 289, 289, 8),
    ("slitherlink", 1200, 9999, 4),
]


def spread(puzzles: list[published.Puzzle], most: int) -> list[published.Puzzle]:
    return puzzles[:: max(1, len(puzzles) // most)][:most]


def cspuz(program: Path, spec: str) -> tuple[float, bool | None] | None:
    """Its time, and whether it finds the solution unique; `None` if it has no such genre."""
    export: measure.Command = [measure.find_puz(), "export", "--format=puzzlink", "-"]
    address = measure.run(export, stdin=spec).stdout.strip()
    done = measure.run([program, address], cpu_limit=CAP)
    if done.exit_code < 0:
        return CAP, None
    return (done.cpu, "Status: Unique" in done.stdout) if "Status" in done.stdout else None


def compare(collection: Path, program: Path) -> None:
    rows, ratios = [], []
    for genre in published.GENRES:
        puzzles, pairs = published.read(collection, genre), []
        for puzzle in (puzzles[rank] for rank in RANKS):
            spec = specs.asking(published.spec_of(genre, puzzle), "ask unique")
            if theirs := cspuz(program, spec):
                ours = answer(spec, CAP)
                if None not in (ours.value, theirs[1]) and ours.value != theirs[1]:
                    sys.exit(f"the two disagree on {genre} {puzzle.name}")
                pairs.append((ours.seconds, theirs[0]))
        if pairs:
            own, other = (statistics.geometric_mean(it) for it in zip(*pairs, strict=True))
            stopped = [sum(seconds >= CAP for seconds in it) for it in zip(*pairs, strict=True)]
            times = [
                f"{1000 * t:.0f}" + f" ({n} stopped)" * bool(n)
                for t, n in zip((own, other), stopped, strict=True)
            ]
            rows.append([genre, *times, f"{other / own:.2f}"])
            ratios.append(other / own)
    measure.print_table(["genre", "puz, ms", "cspuz_core, ms", "ratio"], rows)
    print(f"geometric mean of {len(ratios)} genres: {statistics.geometric_mean(ratios):.2f}\n")


def mistyped(spec: str, seed: str) -> Iterator[str]:
    """The same puzzle with one clue changed, and another, and so on."""
    rng, start = random.Random(seed), spec.index("diagram {")
    clues = list(re.compile(r"\b[WB]\b|\d+").finditer(spec, start, spec.index("}")))
    for clue in rng.sample(clues, len(clues)):
        other = {"W": "B", "B": "W"}.get(clue[0]) or (1 if clue[0] == "2" else 2)
        yield f"{spec[: clue.start()]}{other}{spec[clue.end() :]}"


def clash(spec: str) -> float:
    """The time of a failed `expect unique`, evidence included, once a slip leaves no solution."""
    for wrong in mistyped(spec, spec):
        found = answer(specs.asking(wrong, "expect unique"), CAP)
        if found.result is None or "There is no solution" in found.report:
            return found.seconds
    sys.exit("no slip leaves this puzzle without a solution")


def summary(seconds: list[float]) -> str:
    stopped = sum(it >= CAP for it in seconds)
    worst = f"{stopped} of {len(seconds)} stopped" if stopped else f"{max(seconds):.2f}"
    return f"{statistics.median(seconds):.2f}; {worst}"


def random_nonogram(seed: int, side: int) -> str:
    """Half of its cells are ink, at random: the kind that line solvers cannot start."""
    rng = random.Random(seed)
    rows = ["".join(rng.choices("01", k=side)) for _ in range(side)]
    lines = [rows, ["".join(col) for col in zip(*rows, strict=True)]]
    return specs.spec(
        "nonogram",
        [],
        *([[len(run) for run in re.findall("1+", line)] for line in it] for it in lines),
    )


def magazine(collection: Path) -> None:
    rows = []
    for genre, least, most, count in MAGAZINE:
        puzzles = spread(
            [it for it in published.read(collection, genre) if least <= it.cells <= most], count
        )
        texts = [published.spec_of(genre, it) for it in puzzles]
        sizes = dict.fromkeys(f"{it.head[0]} by {it.head[1]}" for it in (puzzles[-1], puzzles[0]))
        unique = [answer(specs.asking(it, "ask unique"), CAP).seconds for it in texts]
        few = [] if genre == "numberlink" else [texts[0], texts[-1]]
        spare = [answer(specs.asking(it, "ask spare_clues"), CAP).seconds for it in few]
        extra = [summary(it) if it else "" for it in (spare, [clash(it) for it in few])]
        rows.append([f"{genre}, {' to '.join(sizes)}", len(texts), summary(unique), *extra])
        print(rows[-1], file=sys.stderr)
    nonograms = [specs.asking(random_nonogram(seed, 30), "ask unique") for seed in range(4)]
    rows.append(
        [
            "nonogram, 30 by 30, random",
            4,
            summary([answer(it, CAP).seconds for it in nonograms]),
            "",
            "",
        ]
    )
    measure.print_table(
        ["puzzles", "how many", "`unique`", "`spare_clues`", "a mistyped clue"], rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("parts", nargs="*", default=["genres", "magazine"])
    parser.add_argument("--cspuz", type=Path)
    given = parser.parse_args()
    if "genres" in given.parts:
        compare(given.collection, given.cspuz or sys.exit("name the peer with --cspuz"))
    if "magazine" in given.parts:
        magazine(given.collection)


if __name__ == "__main__":
    main()
