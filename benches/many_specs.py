"""Folders of many small specs: puz check against the time that cat takes to read them."""

import sys
import tempfile
from pathlib import Path

import measure

SIZES = [1_000, 10_000, 100_000]
FILES_IN_A_FOLDER = 500
ROUNDS = 3


def board(number: int) -> str:
    rook, king = number % 7 + 2, number // 7 % 7 + 2
    return f"""\
board "Rook {number}" {{
  place white rook at (1, {rook})
  place white king at a1
  place black king at (8, {king})
  expect in_check(black) == {str(rook == king).lower()}
  expect not in_check(white)
}}
"""


def sliding(number: int) -> str:
    return f"""\
sliding "Shuffle {number}" {{
  start shuffled(2, 3, {number})
  expect solvable
  expect solves(solution) and distance >= manhattan
}}
"""


def csp(number: int) -> str:
    total = number % 2 + 6
    return f"""\
csp "Sum {number}" {{
  var x[1..3] in 1..9
  require all_different(x)
  require sum(x) == {total}
  expect solution_count == 6
}}
"""


def write_specs(folder: Path, count: int) -> None:
    """Equal numbers of the three kinds, each with a search or an evaluation to do."""
    for number in range(count):
        path = folder / f"{number // FILES_IN_A_FOLDER:03}" / f"{number:06}.puz"
        path.parent.mkdir(exist_ok=True)
        path.write_text([board, sliding, csp][number % 3](number))


def row(count: int) -> list[str]:
    check: measure.Command = [measure.find_puz(), "check"]
    cat = ["find", ".", "-name", "*.puz", "-exec", "cat", "{}", "+"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_specs(folder, count)
        if f"{2 * count - count // 3} passed" not in measure.run(check, cwd=folder).stdout:
            sys.exit("not every expectation passed")
        walls = measure.median_walls([cat, check, [*check, "--jobs=1"]], ROUNDS, folder)
        peak = measure.exact_peak_mb(check, folder)
    return [f"{count:,}", *(f"{wall:.3f} s" for wall in walls), f"{peak:.1f} MB"]


if __name__ == "__main__":
    measure.print_table(["Specs", "cat", "puz", "puz, one job", "Peak memory"], map(row, SIZES))
