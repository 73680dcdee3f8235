"""Times `puz generate` against Tatham's dedicated generators, at the same size and grade.

A level of his is a range of ours: the middle half of the difficulties of his own puzzles at that
level. Both programs then make a batch in one process, on one core.
"""

import re
import statistics
import sys
import tempfile

import measure
from genres import specs, tatham
from genres.timing import answer

GRADED = 12
BATCH = 10
CPU_LIMIT = 10
# Our genre and size, and Tatham's name, parameters and level: an easy and a hard one of each.
ROWS = [
    ("sudoku", 9, "solo", "3x3db", "basic"),
    ("sudoku", 9, "solo", "3x3de", "extreme"),
    ("futoshiki", 6, "unequal", "6de", "easy"),
    ("futoshiki", 6, "unequal", "6dx", "extreme"),
    ("skyscrapers", 5, "towers", "5de", "easy"),
    ("skyscrapers", 5, "towers", "5dx", "extreme"),
    ("kenken", 6, "keen", "6de", "easy"),
    ("kenken", 6, "keen", "6dh", "hard"),
    ("slitherlink", 10, "loopy", "10x10t0de", "easy"),
    ("slitherlink", 10, "loopy", "10x10t0dh", "hard"),
    ("masyu", 10, "pearl", "10x10de", "easy"),
    ("masyu", 10, "pearl", "10x10dt", "tricky"),
]


def range_of(game: str, parameters: str) -> str:
    made = (tatham.spec_of(game, tatham.generate(game, parameters, it)) for it in range(GRADED))
    grades = [answer(specs.asking(it, "ask difficulty"), 60).value for it in made]
    low, _, high = statistics.quantiles(grades, method="inclusive")
    return f"{round(low)}..{round(high)}"


def theirs(game: str, parameters: str, symmetry: str) -> float:
    command = [tatham.program(game), "--generate", str(BATCH), parameters + symmetry]
    return measure.run(command).checked().cpu / BATCH


def ours(genre: str, size: int, wanted: str, symmetry: str) -> float | None:
    """`None` if the batch took too long. Every puzzle is then checked, outside the time."""
    puz = measure.find_puz()
    options = [f"--size={size}", f"--difficulty={wanted}", f"--symmetry={symmetry}"]
    done = measure.run(
        [puz, "generate", genre, *options, f"--count={BATCH}", "--jobs=1"], cpu_limit=CPU_LIMIT
    )
    if done.exit_code < 0 or done.exit_code == 3:
        return None
    spec = re.sub(r"difficulty in \S+", f"difficulty in {wanted}", done.checked().stdout)
    with tempfile.NamedTemporaryFile("w", suffix=".puz") as file:
        file.write(spec)
        file.flush()
        measure.run([puz, "check", file.name]).checked()
    return done.cpu / BATCH


def main() -> None:
    rows = []
    for genre, size, game, parameters, level in ROWS:
        if genre not in (sys.argv[1:] or [genre]):
            continue
        wanted = range_of(game, parameters)
        # Only his sudokus have a symmetry.
        is_symmetric = game == "solo"
        peer = theirs(game, parameters, "r2" if is_symmetric else "")
        own = ours(genre, size, wanted, "rotational" if is_symmetric else "none")
        bound, seconds = ("over ", CPU_LIMIT / BATCH) if own is None else ("", own)
        times = [f"{1000 * peer:.1f}", f"{bound}{1000 * seconds:.1f}"]
        rows.append([f"{genre}, {size}", level, wanted, *times, f"{bound}{seconds / peer:.2f}"])
    header = ["genre", "his level", "difficulty", "Tatham, ms", "puz, ms", "times his"]
    measure.print_table(header, rows)


if __name__ == "__main__":
    main()
