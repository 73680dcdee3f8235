"""Ranks `difficulty` against the levels of Tatham's generators, and times the solving path.

The formula was fitted on seeds below 100, so these puzzles start at seed 3000.
"""

import statistics
import sys

import measure
from genres import specs, tatham
from genres.timing import answer

PUZZLES = 200
FIRST_SEED = 3000
# A genre, Tatham's name and parameters for it, and his levels from the easiest.
GENRES = [
    ("sudoku, 9 by 9", "solo", "3x3", "tbiaeu"),
    ("futoshiki, 6 by 6", "unequal", "6", "tekxr"),
    ("binairo, 10 by 10", "unruly", "10x10", "ten"),
    ("skyscrapers, 5 by 5", "towers", "5", "ehxu"),
    ("kenken, 6 by 6", "keen", "6", "enhxu"),
    ("slitherlink, 10 by 10", "loopy", "10x10t0", "enth"),
]


def ranks(values: list[int]) -> list[float]:
    """Equal values share their mean rank."""
    ordered = sorted(values)
    return [ordered.index(it) + ordered.count(it) / 2 for it in values]


def main() -> None:
    rows = []
    for name, game, size, levels in (it for it in GENRES if it[1] in (sys.argv[1:] or [it[1]])):
        seeds = range(FIRST_SEED, FIRST_SEED - (-PUZZLES // len(levels)))
        graded, seconds = [], []
        for level, letter in enumerate(levels):
            for seed in seeds:
                spec = tatham.spec_of(game, tatham.generate(game, f"{size}d{letter}", seed))
                found = answer(specs.asking(spec, "ask difficulty"), 60)
                graded.append((level, found.value))
                seconds.append(found.seconds)
        theirs, ours = (ranks(list(it)) for it in zip(*graded, strict=True))
        medians = [
            statistics.median_low(it[1] for it in graded if it[0] == n) for n in range(len(levels))
        ]
        times = [f"{statistics.median(seconds):.3f}", f"{max(seconds):.2f}"]
        rows.append(
            [
                name,
                len(graded),
                f"{statistics.correlation(theirs, ours):.2f}",
                ", ".join(map(str, medians)),
                *times,
            ]
        )
    header = ["genre", "puzzles", "Spearman", "median at each level", "median, s", "slowest, s"]
    measure.print_table(header, rows)


if __name__ == "__main__":
    main()
