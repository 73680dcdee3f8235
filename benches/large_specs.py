"""How the cost of parsing, evaluating and solving grows with the size of one spec."""

import math
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import measure

SCALES = [1, 10, 100]
ROUNDS = 3
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)


def statements(count: int) -> str:
    return "".join(f"let v{at} = [{at}, {at} + 1] + [2 * {at}]\n" for at in range(count))


def entries(count: int) -> str:
    return f"""
        let entry = {{i: (i, i * 7919 % 1000003) for i in 1..{count}}}
        expect len(sorted(entry[i][2] for i in keys(entry))) == {count}"""


def searches(count: int) -> str:
    return f"let xs = list(1..{count})\nexpect all(i in xs for i in 1..{count})"


def variables(count: int) -> str:
    return f"""csp {{
        var x[1..{count}] in 1..9
        for i in 3..{count} {{ require x[i] != x[i - 1] and x[i] + x[i - 1] + x[i - 2] <= 20 }}
        expect satisfiable
    }}"""


def model(*lines: str) -> str:
    return "csp {\n" + "\n".join(lines) + "\n}"


def chain(count: int, link: str, *rest: str) -> str:
    return model(f"var x[1..{count}] in 1..3", f"for i in 2..{count} {{ {link} }}", *rest)


def possible(count: int) -> str:
    return chain(count, "require x[i] != x[i - 1]", f"expect possible.x[{count}] == 1..3")


def spare_clues(count: int) -> str:
    return chain(count, "clue x[i] != x[i - 1]", "expect spare_clues == {}")


def conflict(count: int) -> str:
    ends = f"require x[1] == 1\nrequire x[{count}] == 2"
    return chain(count, "require x[i] == x[i - 1]", ends, f"expect len(conflict) == {count + 1}")


def long_sum(count: int) -> str:
    total = f"require sum(x) == {4 * count}"
    return model(f"var x[1..{count}] in 0..9", total, "expect satisfiable")


def connected(count: int) -> str:
    side = math.isqrt(count)
    return model(
        f"var on[1..{side}, 1..{side}] in bool",
        f"require connected(on) and on[1, 1] and on[{side}, {side}]",
        "expect satisfiable",
    )


def loop(count: int) -> str:
    side = math.isqrt(count)
    return model(
        f"let points = {{(r, c) for r in 1..{side}, c in 1..{side}}}",
        "let edges = {(p, p + d) for p in points, d in [(0, 1), (1, 0)] if p + d in points}",
        "var on[edges] in bool",
        "require loop(on)",
        "expect satisfiable",
    )


def sudokus(count: int) -> str:
    """One easy grid, with its digits renamed at random."""
    grid = "...26.7.168..7..9.19...45..82.1...4...46.29...5...3.28..93...74.4..5..367.3.18..."
    rng, digits = random.Random(0), "123456789"
    renamings = (str.maketrans(digits, "".join(rng.sample(digits, 9))) for _ in range(count))
    (FOLDER / "grids.txt").write_text("".join(grid.translate(it) + "\n" for it in renamings))
    rules = "var x[1..9, 1..9] in 1..9\nuse sudoku(x)"
    puzzle = model(rules, "clue givens(x, grid)", "expect unique")
    return f'import "std/sudoku"\nfor grid in load("grids.txt") {{\n{puzzle}\n}}'


def cost(spec: str) -> str:
    path = FOLDER / "large.puz"
    path.write_text(spec)
    check: measure.Command = [measure.find_puz(), "check", "--jobs=1", "--timeout=0", path]
    seconds = min(measure.run(check).checked().cpu for _ in range(ROUNDS))
    return f"{seconds:.3f} s, {measure.exact_peak_mb(check):.0f} MB"


JOBS: list[tuple[str, Callable[[int], str], int]] = [
    ("parse {:,} statements", statements, 2000),
    ("evaluate {:,} entries", entries, 5000),
    ("`i in xs`, {:,} times", searches, 5000),
    ("solve {:,} variables", variables, 1000),
    ("`possible`, a chain of {:,}", possible, 1000),
    ("`spare_clues`, a chain of {:,}", spare_clues, 1000),
    ("`conflict`, a chain of {:,}", conflict, 1000),
    ("`sum` of {:,} variables", long_sum, 1000),
    ("`connected`, {:,} cells", connected, 640),
    ("`loop`, {:,} points", loop, 64),
    ("{:,} sudokus from one file", sudokus, 1000),
]

if __name__ == "__main__":
    # Words on the command line choose the jobs.
    jobs = [job for job in JOBS if any(word in job[0] for word in sys.argv[1:] or [""])]
    rows = (
        [name.format(size), *(cost(write(size * scale)) for scale in SCALES)]
        for name, write, size in jobs
    )
    measure.print_table(["Job", *(f"times {it}" for it in SCALES)], rows)
