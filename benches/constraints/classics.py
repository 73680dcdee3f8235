"""The peers' models of the classic problems."""

from collections.abc import Sequence
from itertools import combinations

from .grids import Place, latin_groups, places
from .model import Circuit, Clause, Distinct, Interchangeable, Linear, Model, Runs


def knights_move(p: Place, q: Place) -> bool:
    return abs(p[0] - q[0]) * abs(p[1] - q[1]) == 2


def queen_lines(p: Place) -> list[tuple[str, int]]:
    return [("row", p[0]), ("column", p[1]), ("rising", p[0] + p[1]), ("falling", p[0] - p[1])]


def permutation(model: Model, size: int) -> list[int]:
    model.decisions = [model.integer(range(1, size + 1)) for _ in range(size)]
    model.add(Distinct(model.decisions))
    return model.decisions


def queens(size: int, *, count: bool) -> Model:
    model = Model("count" if count else "any")
    rows = permutation(model, size)
    model.add(*(Distinct(rows, [slope * i for i in range(size)]) for slope in (1, -1)))
    return model


def knights(size: int) -> Model:
    model = Model("count")
    rows = permutation(model, size)
    for apart, gap in [(1, 2), (1, -2), (2, 1), (2, -1)]:
        for a, b in zip(rows, rows[apart:], strict=False):
            model.add(Linear([(1, a), (-1, b)], "ne", gap))
    return model


def magic_squares(size: int) -> Model:
    model = Model("count")
    cell = dict(zip(places(size, size), permutation(model, size * size), strict=True))
    diagonals = [[(i, i) for i in range(size)], [(i, size - 1 - i) for i in range(size)]]
    for line in latin_groups(size, boxed=False) + diagonals:
        model.total((cell[p] for p in line), "eq", size * (size * size + 1) // 2)
    model.decisions = [cell[p] for p in dict.fromkeys([*diagonals[0], *diagonals[1], *cell])]
    return model


def langford(pairs: int) -> Model:
    model = Model("count")
    for gap in range(pairs + 1, 1, -1):
        first = model.integer(range(2 * pairs - gap))
        second = model.integer(range(gap, 2 * pairs))
        model.add(Linear([(1, second), (-1, first)], "eq", gap))
        model.decisions += [first, second]
    model.add(Distinct(model.decisions))
    return model


def costas(size: int) -> Model:
    """A repeated difference at a long distance implies one at a short distance."""
    model = Model("count")
    rows = permutation(model, size)
    gaps = set(range(1 - size, size)) - {0}
    for apart in range(1, (size - 1) // 2 + 1):
        ends = zip(rows[apart:], rows, strict=False)
        model.add(Distinct([model.difference(a, b, gaps) for a, b in ends]))
    return model


def golomb(size: int, longest: int) -> Model:
    model = Model("minimize")
    marks = [model.integer(range(longest + 1 if i else 1)) for i in range(size)]
    gap = {}
    for i, j in combinations(range(size), 2):
        # The j - i gaps in between all differ, and so do those outside.
        within, outside = j - i, size - 1 - (j - i)
        least = within * (within + 1) // 2
        gap[i, j] = model.difference(marks[j], marks[i], range(least, longest + 1))
        if outside:
            model.add(
                Linear([(1, gap[i, j]), (-1, marks[-1])], "le", -outside * (outside + 1) // 2)
            )
    model.add(Distinct(list(gap.values())))
    model.add(Linear([(1, gap[0, 1]), (-1, gap[size - 2, size - 1])], "le", -1))
    model.decisions, model.objective = marks, marks[-1]
    return model


def domination(size: int) -> Model:
    model = Model("minimize")
    on = {p: model.truth() for p in places(size, size)}
    for p in on:
        model.add(Clause([on[q] for q in on if set(queen_lines(p)) & set(queen_lines(q))]))
    model.decisions = list(on.values())
    model.objective = model.count(model.decisions)
    return model


def most_knights(size: int) -> Model:
    model = Model("maximize")
    on = {p: model.truth() for p in places(size, size)}
    model.add(*(Clause([~on[p], ~on[q]]) for p, q in combinations(on, 2) if knights_move(p, q)))
    model.decisions = list(on.values())
    model.objective = model.count(model.decisions)
    return model


def peaceable_queens(size: int) -> Model:
    """Gives each line to one side. A side may have a queen wherever all four lines are its own."""
    model = Model("maximize")
    board = places(size, size)
    lines = dict.fromkeys(queen_lines(p)[way] for way in range(4) for p in board)
    is_white = {line: model.truth() for line in lines}
    model.decisions = list(is_white.values())
    model.add(Clause(model.decisions[:1]))
    white = [model.all_of([is_white[line] for line in queen_lines(p)]) for p in board]
    black = [model.all_of([~is_white[line] for line in queen_lines(p)]) for p in board]
    model.objective = model.integer(range(len(board)))
    for army in (white, black):
        model.add(Linear([(1, model.objective), (-1, model.count(army))], "le", 0))
    return model


def pigeonhole(pigeons: int) -> Model:
    model = Model("any")
    model.decisions = [model.integer(range(pigeons - 1)) for _ in range(pigeons)]
    model.add(Distinct(model.decisions))
    return model


def knights_tour(size: int) -> Model:
    model = Model("any")
    board = places(size, size)
    for p in board:
        model.decisions.append(model.integer(i for i, q in enumerate(board) if knights_move(p, q)))
    model.add(Circuit(model.decisions))
    return model


def coloring(nodes: int, edges: Sequence[Sequence[int]], colors: int) -> Model:
    """A clique, found greedily, takes the first colours."""
    model = Model("minimize")
    joined = {(min(a, b) - 1, max(a, b) - 1) for a, b in edges}
    clique: list[int] = []
    for node in sorted(range(nodes), key=lambda node: -sum(node in edge for edge in joined)):
        if all((min(node, other), max(node, other)) in joined for other in clique):
            clique.append(node)
    hue = model.decisions = [
        model.integer([clique.index(node) + 1] if node in clique else range(1, colors + 1))
        for node in range(nodes)
    ]
    model.objective = model.integer(range(1, colors + 1))
    model.add(*(Linear([(1, hue[a]), (-1, hue[b])], "ne", 0) for a, b in sorted(joined)))
    model.add(*(Linear([(1, each), (-1, model.objective)], "le", 0) for each in hue))
    model.add(Interchangeable(hue, range(len(clique) + 1, colors + 1)))
    return model


def nonogram(across: Sequence[Sequence[int]], down: Sequence[Sequence[int]]) -> Model:
    model = Model("unique")
    rows = [[model.truth() for _ in down] for _ in across]
    lines = [*rows, *zip(*rows, strict=True)]
    model.add(*map(Runs, lines, [*across, *down]))
    model.decisions = [cell for row in rows for cell in row]
    return model
