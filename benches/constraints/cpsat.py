"""Solves pickled models with CP-SAT, and prints the answers and the solver's CPU time as JSON."""

import json
import pickle
import resource
import sys
from itertools import pairwise
from pathlib import Path

from ortools.sat.python import cp_model

from . import model as m
from .grids import beside


def cpu_seconds() -> float:
    """Under a CPU limit, `time.process_time` moves only in ticks of several milliseconds."""
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_utime + usage.ru_stime


class Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self, enough: int | None) -> None:
        super().__init__()
        self.count, self.enough = 0, enough

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == self.enough:
            self.stop_search()


class Translation:
    def __init__(self, model: m.Model) -> None:
        self.model, self.cp = model, cp_model.CpModel()
        self.variables = [
            self.cp.new_bool_var("")
            if domain is None
            else self.cp.new_int_var_from_domain(cp_model.Domain.from_values(domain), "")
            for domain in model.domains
        ]
        self.seconds = 0.0
        for constraint in model.constraints:
            self.state(constraint)

    def literal(self, literal: m.Var) -> cp_model.LiteralT:
        return self.variables[literal] if literal >= 0 else ~self.variables[~literal]

    def runs(self, line: m.Runs) -> None:
        """Clauses over "this run has begun by that cell", which beat the automaton."""
        cells, slack = line.cells, len(line.cells) + 1 - sum(line.lengths) - len(line.lengths)
        covering: list[list[cp_model.LiteralT]] = [[] for _ in cells]
        before: list[cp_model.IntVar] = []
        earliest = 0
        for length in line.lengths:
            begun = [self.cp.new_bool_var("") for _ in range(slack + 1)]
            self.cp.add_bool_or([begun[-1]])
            for sooner, later in pairwise(begun):
                self.cp.add_implication(sooner, later)
            for this, earlier in zip(begun, before, strict=False):
                self.cp.add_implication(this, earlier)
            for at in range(slack + length):
                parts = [begun[min(at, slack)], *([~begun[at - length]] if at >= length else [])]
                covers = self.cp.new_bool_var("")
                self.cp.add_bool_and([*parts, self.literal(cells[earliest + at])]).only_enforce_if(
                    covers
                )
                self.cp.add_bool_or([covers, *(~part for part in parts)])
                covering[earliest + at].append(covers)
            earliest, before = earliest + length + 1, begun
        for cell, causes in zip(cells, covering, strict=True):
            self.cp.add_bool_or([self.literal(~cell), *causes])

    def loop(self, loop: m.Loop) -> None:
        points = {p: at for at, p in enumerate(sorted({p for ends in loop.edges for p in ends}))}
        arcs = [(at, at, self.cp.new_bool_var("")) for at in points.values()]
        for (p, q), drawn in loop.edges.items():
            forth, back = self.cp.new_bool_var(""), self.cp.new_bool_var("")
            self.cp.add_exactly_one([forth, back, self.literal(~drawn)])
            arcs += [(points[p], points[q], forth), (points[q], points[p], back)]
        self.cp.add_circuit(arcs)

    def rooted(self, shape: m.Rooted) -> None:
        """Every true cell but a root has a true neighbour that is less deep."""
        depth = {p: self.cp.new_int_var(0, shape.reach, "") for p in shape.cells}
        for p, cell in shape.cells.items():
            reasons = [self.literal(shape.roots[p])] if p in shape.roots else []
            for q in beside(p, depth):
                reasons.append(parent := self.cp.new_bool_var(""))
                self.cp.add_implication(parent, self.literal(shape.cells[q]))
                self.cp.add(depth[q] < depth[p]).only_enforce_if(parent)
            self.cp.add_bool_or([self.literal(~cell), *reasons])

    def state(self, constraint: m.Constraint) -> None:
        cp, x = self.cp, self.variables
        match constraint:
            case m.Linear(terms, relation, constant):
                total = cp_model.LinearExpr.sum([weight * x[v] for weight, v in terms])
                stated = {"eq": total == constant, "ne": total != constant, "le": total <= constant}
                cp.add(stated[relation])
            case m.Clause(literals):
                cp.add_bool_or(map(self.literal, literals))
            case m.Distinct(items, offsets):
                shifts = offsets or [0] * len(items)
                cp.add_all_different(x[v] + by for v, by in zip(items, shifts, strict=True))
            case m.Cage(items, wanted):
                self.state(m.Distinct(items))
                self.state(m.Linear([(1, v) for v in items], "eq", wanted))
            case m.Runs():
                self.runs(constraint)
            case m.Circuit(successors):
                # An arc stands for a variable's value, and nothing else reads the variables.
                stops = [self.model.domains[v] or () for v in successors]
                cp.add_circuit(
                    [(a, b, cp.new_bool_var("")) for a, ends in enumerate(stops) for b in ends]
                )
            case m.Loop():
                self.loop(constraint)
            case m.Rooted():
                self.rooted(constraint)
            case m.Interchangeable():
                pass  # Its presolve finds symmetries itself.

    def solve(self, solver: cp_model.CpSolver, counter: Counter | None = None) -> bool:
        started = cpu_seconds()
        status = solver.solve(self.cp, counter)
        self.seconds += cpu_seconds() - started
        if status in (cp_model.UNKNOWN, cp_model.MODEL_INVALID):
            sys.exit(f"CP-SAT ended as {solver.status_name(status)}")
        return bool(status != cp_model.INFEASIBLE)

    def answer(self, linearization: int) -> int:
        solver, question = cp_model.CpSolver(), self.model.question
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = linearization
        if question in {"minimize", "maximize"}:
            objective = self.variables[self.model.objective]
            self.cp.minimize(objective if question == "minimize" else -objective)
            self.solve(solver)
            return solver.value(objective)
        if question == "any":
            return int(self.solve(solver))
        if not any(isinstance(each, m.Loop | m.Rooted) for each in self.model.constraints):
            solver.parameters.enumerate_all_solutions = True
            self.solve(solver, counter := Counter(2 if question == "unique" else None))
            return counter.count
        # Depths and directions vary within one solution, so forbid it and solve again.
        if not self.solve(solver):
            return 0
        cells = [self.variables[v] for v in self.model.decisions]
        self.cp.add_bool_or([~cell if solver.value(cell) else cell for cell in cells])
        return 1 + self.solve(solver)


def main() -> None:
    translations = [Translation(model) for model in pickle.loads(Path(sys.argv[1]).read_bytes())]
    answers = [each.answer(int(sys.argv[2])) for each in translations]
    print(json.dumps({"answers": answers, "seconds": sum(each.seconds for each in translations)}))


if __name__ == "__main__":
    main()
