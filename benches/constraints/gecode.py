"""States a model in FlatZinc, calling Gecode's own propagators by name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Literal

from . import model as m
from .grids import beside


@dataclass(frozen=True)
class Tuning:
    """How hard `distinct` propagates, and how the search picks a variable and a value."""

    strength: Literal["pairs", "value", "bounds", "domain"] = "value"
    variable: str = "first_fail"
    value: str = "indomain_min"


def listed(items: Iterable[object]) -> str:
    return "[" + ",".join(map(str, items)) + "]"


def braced(values: Iterable[int]) -> str:
    return "{" + ",".join(map(str, values)) + "}"


class Writer:
    def __init__(self, model: m.Model, tuning: Tuning) -> None:
        self.model, self.tuning = model, tuning
        self.arrays: dict[str, str] = {}
        self.variables: list[str] = []
        self.constraints: list[str] = []
        self.negations: dict[m.Var, str] = {}
        for domain in model.domains:
            self.declare(domain)

    def declare(self, domain: Sequence[int] | None) -> str:
        name = f"v{len(self.variables)}"
        if domain is None:
            kind = "bool"
        elif domain[-1] - domain[0] + 1 == len(domain):
            kind = f"{domain[0]}..{domain[-1]}"
        else:
            kind = braced(domain)
        self.variables.append(f"var {kind}: {name};")
        return name

    def post(self, name: str, *arguments: object, strength: str = "") -> None:
        annotation = f" :: {strength}" if strength in {"bounds", "domain"} else ""
        self.constraints.append(f"constraint {name}({','.join(map(str, arguments))}){annotation};")

    def name(self, literal: m.Var) -> str:
        if literal < 0 and literal not in self.negations:
            self.negations[literal] = self.declare(None)
            self.post("bool_not", f"v{~literal}", self.negations[literal])
        return self.negations.get(literal, f"v{literal}")

    def names(self, items: Iterable[m.Var]) -> str:
        return listed(map(self.name, items))

    def linear(self, sum_: m.Linear) -> None:
        weights, items = zip(*sum_.terms, strict=True)
        if self.model.domains[items[0]] is not None:
            is_shift = (
                len(items) == 2 and sum_.relation == "eq" and self.tuning.strength != "bounds"
            )
            arguments = (listed(weights), self.names(items), sum_.constant)
            self.post(f"int_lin_{sum_.relation}", *arguments, strength="domain" * is_shift)
        elif self.model.domains[items[-1]] is None:
            self.post(
                f"bool_lin_{sum_.relation}", listed(weights), self.names(items), sum_.constant
            )
        else:
            self.post("bool_lin_eq", listed(weights[:-1]), self.names(items[:-1]), f"v{items[-1]}")

    def distinct(self, items: Sequence[m.Var], offsets: Sequence[int] = ()) -> None:
        strength = self.tuning.strength
        if strength == "pairs":
            for (a, i), (b, j) in combinations(zip(items, offsets or [0] * len(items)), 2):
                if i == j:
                    self.post("int_ne", f"v{a}", f"v{b}")
                else:
                    self.post("int_lin_ne", "[1,-1]", self.names([a, b]), j - i)
        elif offsets:
            self.post("all_different_offset", listed(offsets), self.names(items), strength=strength)
        else:
            self.post("all_different_int", self.names(items), strength=strength)

    def regular(self, items: str, moves: Sequence[Sequence[int]], finals: Iterable[int]) -> None:
        """States and symbols count from 1; state 1 starts, and 0 fails."""
        table = listed(state for row in moves for state in row)
        name = self.arrays.setdefault(table, f"t{len(self.arrays)}")
        self.post("gecode_regular", items, len(moves), len(moves[0]), name, 1, braced(finals))

    def cage(self, cage: m.Cage) -> None:
        """At full strength, an automaton whose state is the set of digits so far."""
        if self.tuning.strength != "domain":
            self.distinct(cage.items)
            self.linear(m.Linear([(1, item) for item in cage.items], "eq", cage.total))
            return
        size = len(cage.items)
        ways = [way for way in combinations(range(1, 10), size) if sum(way) == cage.total]
        parts = (part for n in range(size + 1) for way in ways for part in combinations(way, n))
        state = {part: at for at, part in enumerate(dict.fromkeys(parts), 1)}
        moves = [[state.get(tuple(sorted((*part, n))), 0) for n in range(1, 10)] for part in state]
        self.regular(self.names(cage.items), moves, (state[way] for way in ways))

    def runs(self, line: m.Runs) -> None:
        """A state for each place in the shortest line that has these runs, between two blanks."""
        pattern = "." + "".join("#" * length + "." for length in line.lengths)
        moves = []
        for state, (here, onward) in enumerate(pairwise(pattern + " "), 1):
            blank = state if here == "." else (state + 1) * (onward == ".")
            moves.append([blank, (state + 1) * (onward == "#")])
        symbols = [self.declare([1, 2]) for _ in line.cells]
        for symbol, cell in zip(symbols, line.cells, strict=True):
            self.post("int_eq_reif", symbol, 2, self.name(cell))
        self.regular(listed(symbols), moves, range(max(len(pattern) - 1, 1), len(pattern) + 1))

    def rooted(self, shape: m.Rooted) -> None:
        """Exact distances from a root, which the cells decide, so no solution comes twice."""
        far = shape.reach + 1
        depth = {p: self.declare(range(p not in shape.roots, far + 1)) for p in shape.cells}
        for p, cell in shape.cells.items():
            self.post("int_lt_reif", depth[p], far, self.name(cell))
            nearest = self.declare(range(far + 1))
            self.post(
                "array_int_minimum", nearest, listed([far, *map(depth.get, beside(p, depth))])
            )
            follows = self.name(cell)
            if p in shape.roots:
                follows, root = self.declare(None), self.name(shape.roots[p])
                self.post("int_eq_reif", depth[p], 0, root)
                self.post("bool_lt_reif", root, self.name(cell), follows)
            else:
                self.post("int_le", nearest, depth[p])
            self.post("int_lin_eq_imp", "[1,-1]", listed([depth[p], nearest]), 1, follows)

    def state(self, constraint: m.Constraint) -> None:
        match constraint:
            case m.Linear():
                self.linear(constraint)
            case m.Clause(literals):
                true, false = [v for v in literals if v >= 0], [~v for v in literals if v < 0]
                self.post("bool_clause", self.names(true), self.names(false))
            case m.Distinct(items, offsets):
                self.distinct(items, offsets)
            case m.Cage():
                self.cage(constraint)
            case m.Runs():
                self.runs(constraint)
            case m.Circuit(successors):
                self.post(
                    "gecode_circuit", 0, self.names(successors), strength=self.tuning.strength
                )
            case m.Rooted():
                self.rooted(constraint)
            case m.Interchangeable(items, values):
                for earlier, later in pairwise(values):
                    self.post("gecode_precede", self.names(items), earlier, later)
            case m.Loop():
                raise ValueError("Gecode has no circuit that may leave points out")


def flatzinc(model: m.Model, tuning: Tuning) -> str:
    writer = Writer(model, tuning)
    for constraint in model.constraints:
        writer.state(constraint)
    kind = "bool" if model.domains[model.decisions[0]] is None else "int"
    order = writer.names(model.decisions)
    search, goal = f"{kind}_search({order},{tuning.variable},{tuning.value},complete)", "satisfy"
    if model.question in {"minimize", "maximize"}:
        goal = f"{model.question} v{model.objective}"
        writer.variables[model.objective] = writer.variables[model.objective].replace(
            ";", " :: output_var;"
        )
    arrays = [
        f"array [1..{table.count(',') + 1}] of int: {name} = {table};"
        for table, name in writer.arrays.items()
    ]
    return "\n".join(
        [*arrays, *writer.variables, *writer.constraints, f"solve :: {search} {goal};"]
    )


def options(model: m.Model) -> list[str]:
    return ["-p", "1", "-n", {"any": "1", "unique": "2", "count": "0"}.get(model.question, "-1")]


def answer(model: m.Model, output: str) -> int:
    if model.question in {"minimize", "maximize"}:
        return int(re.findall(r"= (\d+);", output)[-1])
    return output.count("----------")
