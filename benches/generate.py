"""Times `generate` on 9 by 9 sudoku against the same method scripted on CP-SAT.

The method: give the cells random values in a random order, keeping a value when some solution
has it; then visit the cells in another random order, and blank each whose value the other givens
force. CP-SAT also checks every grid of ours for one solution and no spare given.
"""

from __future__ import annotations

import json
import random
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass

import measure

try:
    from ortools.sat.python import cp_model
except ImportError:
    sys.exit("this Python has no ortools, so there is no peer to compare with")

SEEDS = range(1, 11)
CELLS = range(81)
DIGITS = range(1, 10)
TRIES_PER_CELL = 8

SPEC = """
param seed = 1
csp {
  var x[1..9, 1..9] in 1..9
  for group in rows(x) + cols(x) + boxes(x, 3, 3) { require all_different(group) }
  ask generate(x, seed)
}
"""

Givens = Mapping[int, int]


@dataclass(frozen=True)
class Setting:
    name: str
    presolve: bool


SETTINGS = [Setting("CP-SAT", presolve=True), Setting("CP-SAT, no presolve", presolve=False)]


class Sudoku:
    """One model, built once. Each solve changes only the domains."""

    def __init__(self, setting: Setting) -> None:
        self.model = cp_model.CpModel()
        self.cells = [self.model.new_int_var(1, 9, "") for _ in CELLS]
        for group in range(9):
            self.model.add_all_different(self.cells[9 * group : 9 * group + 9])
            self.model.add_all_different(self.cells[group::9])
            box = [cell for cell in CELLS if cell // 27 * 3 + cell % 9 // 3 == group]
            self.model.add_all_different(self.cells[cell] for cell in box)
        self.solver = cp_model.CpSolver()
        self.solver.parameters.num_workers = 1
        self.solver.parameters.linearization_level = 0
        self.solver.parameters.symmetry_level = 0
        self.solver.parameters.cp_model_probing_level = 0
        self.solver.parameters.cp_model_presolve = setting.presolve

    def solve(self, givens: Givens, banned: tuple[int, int] | None = None) -> list[int] | None:
        for cell, variable in enumerate(self.cells):
            digits = (
                [givens[cell]] if cell in givens else [d for d in DIGITS if (cell, d) != banned]
            )
            variable.with_domain(cp_model.Domain.from_values(digits))
        status = self.solver.solve(self.model)
        if status == cp_model.INFEASIBLE:
            return None
        if status != cp_model.OPTIMAL:
            sys.exit(f"CP-SAT ended with {status}")
        return [self.solver.value(variable) for variable in self.cells]

    def is_spare(self, givens: Givens, cell: int) -> bool:
        others = {other: digit for other, digit in givens.items() if other != cell}
        return self.solve(others, banned=(cell, givens[cell])) is None

    def generate(self, seed: int) -> Givens:
        chance = random.Random(seed)
        givens: dict[int, int] = {}
        solution = self.solve(givens) or []
        for cell in chance.sample(CELLS, len(CELLS)):
            for digit in chance.sample(DIGITS, TRIES_PER_CELL):
                if digit == solution[cell]:
                    break
                if other := self.solve({**givens, cell: digit}):
                    solution = other
                    break
            givens[cell] = solution[cell]
        for cell in chance.sample(CELLS, len(CELLS)):
            if self.is_spare(givens, cell):
                del givens[cell]
        return givens

    def is_minimal_puzzle(self, givens: Givens) -> bool:
        solution = self.solve(givens)
        if solution is None:
            return False
        blanks = [cell for cell in CELLS if cell not in givens]
        unique = all(self.solve(givens, (cell, solution[cell])) is None for cell in blanks)
        return unique and not any(self.is_spare(givens, cell) for cell in givens)


def ours(seed: int) -> tuple[float, Givens]:
    """The whole process's CPU time, and its grid."""
    options = ["--jobs", "1", "--format", "json", "-D", f"seed={seed}"]
    run = measure.run([measure.find_puz(), "run", "-", *options], stdin=SPEC).checked()
    rows = json.loads(run.stdout)["files"][0]["puzzles"][0]["results"][0]["value"]
    digits = [digit for row in rows for digit in row]
    return run.cpu, {cell: digit for cell, digit in enumerate(digits) if digit is not None}


def theirs(sudoku: Sudoku, seed: int) -> tuple[float, Givens]:
    """The CPU time of the method alone, without starting Python or building the model."""
    started = time.process_time()
    givens = sudoku.generate(seed)
    return time.process_time() - started, givens


def main() -> None:
    peers = {setting.name: Sudoku(setting) for setting in SETTINGS}
    runs: dict[str, list[tuple[float, Givens]]] = {name: [] for name in ["puz", *peers]}
    for seed in SEEDS:
        runs["puz"].append(ours(seed))
        if not peers[SETTINGS[0].name].is_minimal_puzzle(runs["puz"][-1][1]):
            sys.exit(
                f"the grid of seed {seed} is not a puzzle with one solution and no spare given"
            )
        for name, sudoku in peers.items():
            runs[name].append(theirs(sudoku, seed))

    times = {name: sum(cpu for cpu, _ in each) / len(SEEDS) for name, each in runs.items()}
    sizes = {name: sum(len(grid) for _, grid in each) / len(SEEDS) for name, each in runs.items()}
    measure.print_table(
        ["generator", "CPU ms a puzzle", "times ours", "givens"],
        [
            [name, f"{1000 * cpu:.1f}", f"{cpu / times['puz']:.0f}", f"{sizes[name]:.1f}"]
            for name, cpu in times.items()
        ],
    )


if __name__ == "__main__":
    main()
