"""Start-up: puz on the four classroom exercises, against MiniZinc on the three knights alone."""

import sys
import tempfile
from pathlib import Path

import measure

ROUNDS = 30
EXERCISES = ["rook-and-queen", "king-safety", "sliding-puzzle", "three-knights"]

THREE_KNIGHTS = """\
array[1..3] of var 1..3: row;
constraint forall(i, j in 1..3 where i < j)(
  row[i] != row[j] /\\ abs(row[i] - row[j]) * (j - i) != 2
);
solve satisfy;
"""


def find_exercise(name: str) -> Path:
    found = sorted((measure.REPOSITORY / "specs").rglob(f"{name}.puz"))
    if not found:
        sys.exit(f"there is no {name}.puz below specs")
    return found[0]


def main() -> None:
    commands: dict[str, measure.Command] = {
        "puz, four exercises": [measure.find_puz(), "check", *map(find_exercise, EXERCISES)]
    }
    with tempfile.TemporaryDirectory() as folder:
        if minizinc := measure.find_peer("minizinc"):
            model = Path(folder, "knights.mzn")
            model.write_text(THREE_KNIGHTS)
            peer: measure.Command = [minizinc, "--solver", "gecode", "--all-solutions", model]
            if measure.run(peer).checked().stdout.count("row = ") != 2:
                sys.exit("MiniZinc did not find the two solutions")
            commands["MiniZinc, three knights"] = peer
        walls = measure.median_walls(list(commands.values()), ROUNDS)
        peaks = [measure.exact_peak_mb(command) for command in commands.values()]
    measure.print_table(
        ["Run", "Median wall time", "Against puz", "Peak memory"],
        [
            [name, f"{wall * 1000:.1f} ms", f"{wall / walls[0]:.1f}", f"{peak:.1f} MB"]
            for name, wall, peak in zip(commands, walls, peaks, strict=True)
        ],
    )


if __name__ == "__main__":
    main()
