"""A constraint model as plain data, which each peer states with its own best propagators."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from .grids import Place

# A variable is its number. Where a truth value is wanted, `~v` is the negation of `v`.
Var = int
Relation = Literal["eq", "ne", "le"]


@dataclass(frozen=True)
class Linear:
    """Over integers alone or truth values alone."""

    terms: Sequence[tuple[int, Var]]
    relation: Relation
    constant: int


@dataclass(frozen=True)
class Clause:
    literals: Sequence[Var]


@dataclass(frozen=True)
class Distinct:
    items: Sequence[Var]
    offsets: Sequence[int] = ()


@dataclass(frozen=True)
class Cage:
    """Different digits from 1 to 9 with this sum."""

    items: Sequence[Var]
    total: int


@dataclass(frozen=True)
class Runs:
    cells: Sequence[Var]
    lengths: Sequence[int]


@dataclass(frozen=True)
class Circuit:
    """Each variable holds the position, from 0, of the next."""

    successors: Sequence[Var]


@dataclass(frozen=True)
class Loop:
    """The true edges form one loop. Only CP-SAT has a constraint that can say so."""

    edges: Mapping[tuple[Place, Place], Var]


@dataclass(frozen=True)
class Rooted:
    """Each true cell is within `reach` steps, over true cells, of a cell whose root is true."""

    cells: Mapping[Place, Var]
    roots: Mapping[Place, Var]
    reach: int


@dataclass(frozen=True)
class Interchangeable:
    """Swapping these values among the items changes nothing that is asked."""

    items: Sequence[Var]
    values: Sequence[int]


Constraint = Linear | Clause | Distinct | Cage | Runs | Circuit | Loop | Rooted | Interchangeable


@dataclass
class Model:
    """The answer is a count of solutions (at most 1 for "any", 2 for "unique"), or the optimum."""

    question: Literal["any", "unique", "count", "minimize", "maximize"]
    # None for a truth value.
    domains: list[Sequence[int] | None] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)
    # What tells solutions apart, in the order for a search to try.
    decisions: list[Var] = field(default_factory=list)
    objective: Var = 0

    def integer(self, values: Iterable[int]) -> Var:
        self.domains.append(sorted(values))
        return len(self.domains) - 1

    def truth(self) -> Var:
        self.domains.append(None)
        return len(self.domains) - 1

    def add(self, *constraints: Constraint) -> None:
        self.constraints.extend(constraints)

    def total(self, items: Iterable[Var], relation: Relation, constant: int) -> None:
        self.add(Linear([(1, item) for item in items], relation, constant))

    def difference(self, a: Var, b: Var, values: Iterable[int]) -> Var:
        gap = self.integer(values)
        self.add(Linear([(1, a), (-1, b), (-1, gap)], "eq", 0))
        return gap

    def count(self, truths: Sequence[Var]) -> Var:
        """The one mixed sum: truth values, less the integer that comes last."""
        number = self.integer(range(len(truths) + 1))
        self.add(Linear([*((1, truth) for truth in truths), (-1, number)], "eq", 0))
        return number

    def all_of(self, literals: Sequence[Var]) -> Var:
        whole = self.truth()
        self.add(Clause([whole, *(~part for part in literals)]))
        self.add(*(Clause([~whole, part]) for part in literals))
        return whole

    def differ(self, a: Var, b: Var) -> Var:
        odd = self.truth()
        self.add(Clause([~odd, a, b]), Clause([~odd, ~a, ~b]))
        self.add(Clause([odd, ~a, b]), Clause([odd, a, ~b]))
        return odd

    def connected(self, cells: Mapping[Place, Var], anchors: Sequence[Place]) -> None:
        """One piece, given that some anchor is true: the first such is the root."""
        roots = {
            p: self.all_of([cells[p], *(~cells[q] for q in anchors[:at])])
            for at, p in enumerate(anchors)
        }
        self.add(Rooted(cells, roots, len(cells)))
