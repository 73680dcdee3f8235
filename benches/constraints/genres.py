"""The peers' models of the pencil puzzles."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from .grids import Place, beside, block, distance, latin_groups, places, runs
from .model import Cage, Clause, Distinct, Loop, Model, Rooted, Var
from .pencil import Instance


def latin(size: int, givens: Mapping[Place, int], *, boxed: bool) -> Model:
    """A sudoku is proved unique; a plain Latin square is only completed."""
    model = Model("unique" if boxed else "any")
    cell = {
        p: model.integer([givens[p]] if p in givens else range(1, size + 1))
        for p in places(size, size)
    }
    model.add(*(Distinct([cell[p] for p in group]) for group in latin_groups(size, boxed=boxed)))
    model.decisions = list(cell.values())
    return model


def sudoku(instance: Instance) -> Model:
    return latin(instance.size, instance.numbers(), boxed=True)


def add_cage(model: Model, items: Sequence[Var], total: int) -> None:
    """Also strikes out the digits that are in no way of making the sum."""
    usable = {n for way in combinations(range(1, 10), len(items)) if sum(way) == total for n in way}
    for item in items:
        model.domains[item] = [n for n in model.domains[item] or () if n in usable]
    model.add(Cage(items, total))


def killer(instance: Instance) -> Model:
    """With the rule of 45: the cells of a group that are in no cage within it have a known sum."""
    model = latin(instance.size, {}, boxed=True)
    cell = dict(zip(places(instance.size, instance.size), model.decisions, strict=True))
    cages = instance.regions()
    for label, cage in cages.items():
        add_cage(model, [cell[p] for p in cage], instance.sums[label])
    for group in latin_groups(instance.size, boxed=True):
        within = [label for label, cage in cages.items() if set(cage) <= set(group)]
        if rest := [cell[p] for p in group if instance.marks[p] not in within]:
            model.total(rest, "eq", 45 - sum(instance.sums[label] for label in within))
    return model


def kakuro(instance: Instance) -> Model:
    model = Model("unique")
    white = [p for p in places(instance.size, instance.size) if p not in instance.marks]
    cell = {p: model.integer(range(1, 10)) for p in white}
    for side, step in enumerate([(1, 0), (0, 1)]):
        for run in runs(cell, step):
            head = instance.marks[run[0][0] - step[0], run[0][1] - step[1]]
            add_cage(model, [cell[p] for p in run], int(head.split("\\")[side]))
    model.decisions = list(cell.values())
    return model


def star_battle(instance: Instance) -> Model:
    model, size = Model("unique"), instance.size
    star = {p: model.truth() for p in places(size, size)}
    for group in [*latin_groups(size, boxed=False), *instance.regions().values()]:
        model.total((star[p] for p in group), "eq", instance.stars)
    for corner in places(size - 1, size - 1):
        model.total((star[p] for p in block(corner)), "le", 1)
    smallest_first = sorted(instance.regions().values(), key=len)
    model.decisions = [star[p] for region in smallest_first for p in region]
    return model


def slitherlink(instance: Instance, *, by_circuit: bool) -> Model:
    """Colours the cells inside the loop. Either both colours hang together, or it is a circuit."""
    model, size = Model("unique"), instance.size
    cells = places(size, size)
    inside = {(r - 1, c - 1): model.truth() for r, c in places(size + 2, size + 2)}
    frame = [p for p in inside if p not in cells]
    model.add(*(Clause([~inside[p]]) for p in frame))
    edge = {}
    for r, c in places(size + 1, size + 1):
        if c < size:
            edge[(r, c), (r, c + 1)] = model.differ(inside[r - 1, c], inside[r, c])
        if r < size:
            edge[(r, c), (r + 1, c)] = model.differ(inside[r, c - 1], inside[r, c])
    for corner in places(size + 1, size + 1):
        meeting = [drawn for ends, drawn in edge.items() if corner in ends]
        model.total(meeting, "le", 2)
        model.add(*(Clause([~e if e == lone else e for e in meeting]) for lone in meeting))
    numbers = instance.numbers()
    for p, number in numbers.items():
        sides = [ends for ends in combinations(block(p), 2) if ends in edge]
        model.total((edge[ends] for ends in sides), "eq", number)
    if by_circuit:
        model.add(Loop(edge))
    else:
        most = max(numbers, key=numbers.__getitem__)
        model.connected({p: inside[p] for p in cells}, [most, *beside(most, cells)])
        outside = {p: ~colour for p, colour in inside.items()}
        model.add(Rooted(outside, {p: outside[p] for p in frame}, len(cells)))
    model.decisions = [inside[p] for p in cells]
    return model


def nurikabe(instance: Instance) -> Model:
    model, sizes = Model("unique"), instance.numbers()
    sea = {p: model.truth() for p in places(instance.size, instance.size)}
    islands = []
    for mark, size in sizes.items():
        others = set(sizes) - {mark}
        near = [p for p in sea if distance(p, mark) < size and p not in others]
        on = {p: model.truth() for p in near if not beside(p, others)}
        model.add(Clause([on[mark]]), Rooted(on, {mark: on[mark]}, size - 1))
        model.total(on.values(), "eq", size)
        for p, cell in on.items():
            for q in beside(p, sea):
                model.add(Clause([~cell, sea[q], *([on[q]] if q in on else [])]))
        islands.append(on)
    for p, wet in sea.items():
        model.total([wet, *(on[p] for on in islands if p in on)], "eq", 1)
    model.total(sea.values(), "eq", len(sea) - sum(sizes.values()))
    for corner in places(instance.size - 1, instance.size - 1):
        model.add(Clause([~sea[p] for p in block(corner)]))
    # An island cannot hold its number and as many cells again, so one of these is sea.
    mark = min(sizes, key=sizes.__getitem__)
    nearest = sorted(sea, key=lambda p: distance(p, mark))
    model.connected(sea, nearest[1 : sizes[mark] + 1])
    model.decisions = list(sea.values())
    return model
