"""Random puzzles of each genre, as properties of the pieces of a pzpr board.

pzpr counts in half cells: the cell in row r and column c, both from 1, is at (2c - 1, 2r - 1).
"""

from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from random import Random

Place = tuple[int, int]
Pieces = dict[Place, dict[str, object]]
Maker = Callable[[Random, int, int], Pieces]

QUESTION = -2


def cells(rows: int, cols: int) -> list[Place]:
    return [(x, y) for y in range(1, 2 * rows, 2) for x in range(1, 2 * cols, 2)]


def links(rows: int, cols: int) -> list[tuple[Place, Place]]:
    inside = set(cells(rows, cols))
    pairs = [
        ((x, y), (x + dx, y + 2 - dx)) for x, y in cells(rows, cols) for dx in (0, 2)
    ]
    return [(p, q) for p, q in pairs if q in inside]


def between(p: Place, q: Place) -> Place:
    return (p[0] + q[0]) // 2, (p[1] + q[1]) // 2


def scatter(
    rng: Random, places: Sequence[Place], share: float, values: Sequence[int]
) -> Pieces:
    return {p: {"qnum": rng.choice(values)} for p in places if rng.random() < share}


def numbers(share: float, small: Sequence[int], large: Sequence[int] = ()) -> Maker:
    """`large` also stand on large boards, which are sparser, so as to have long gaps."""

    def make(rng: Random, rows: int, cols: int) -> Pieces:
        if rows > 9:
            return scatter(
                rng, cells(rows, cols), rng.choice([0.03, 0.5]), [*small, *large]
            )
        return scatter(rng, cells(rows, cols), share, small)

    return make


def grow(rng: Random, rows: int, cols: int, count: int) -> list[list[Place]]:
    owner = {p: i for i, p in enumerate(rng.sample(cells(rows, cols), count))}
    pairs = links(rows, cols)
    while len(owner) < rows * cols:
        p, q = rng.sample(rng.choice(pairs), 2)
        if p in owner and q not in owner:
            owner[q] = owner[p]
    return [sorted(p for p in owner if owner[p] == i) for i in range(count)]


def walls(regions: list[list[Place]], rows: int, cols: int) -> Pieces:
    owner = {p: i for i, region in enumerate(regions) for p in region}
    return {
        between(p, q): {"ques": 1} for p, q in links(rows, cols) if owner[p] != owner[q]
    }


def rooms(size: int, share: float = 0, values: Sequence[int] = (1,)) -> Maker:
    """Rooms of about `size` cells, some with a number where pzpr keeps a room's."""

    def make(rng: Random, rows: int, cols: int) -> Pieces:
        regions = grow(rng, rows, cols, max(2, rows * cols // (size or rows)))
        return walls(regions, rows, cols) | scatter(
            rng, [it[0] for it in regions], share, values
        )

    return make


def latin(rng: Random, side: int) -> dict[Place, int]:
    across, down = rng.sample(range(side), side), rng.sample(range(side), side)
    return {
        (x, y): (across[x // 2] + down[y // 2]) % side + 1 for x, y in cells(side, side)
    }


def factors(rng: Random, side: int, _: int) -> Pieces:
    digits, regions = latin(rng, side), grow(rng, side, side, side * side // 2)
    pieces = walls(regions, side, side)
    for region in regions:
        product = 1
        for p in region:
            product *= digits[p]
        pieces[region[0]] = {"qnum": min(product, 8191)}
    return pieces


def kropki(rng: Random, side: int, _: int) -> Pieces:
    digits = latin(rng, side)
    pairs = {
        between(p, q): sorted((digits[p], digits[q])) for p, q in links(side, side)
    }
    dots = {p: [1] * (b == a + 1) + [2] * (b == 2 * a) for p, (a, b) in pairs.items()}
    return {p: {"qnum": rng.choice(colours)} for p, colours in dots.items() if colours}


def minarism(rng: Random, side: int, _: int) -> Pieces:
    pieces: Pieces = {}
    for p, q in rng.sample(links(side, side), side):
        sign = rng.choice([1, 2] if p[0] == q[0] else [3, 4])
        pieces[between(p, q)] = (
            {"qdir": sign} if rng.random() < 0.7 else {"qnum": sign % 2 + 1}
        )
    return pieces


def margin(rows: int, cols: int) -> list[Place]:
    return [(x, -1) for x in range(1, 2 * cols, 2)] + [
        (-1, y) for y in range(1, 2 * rows, 2)
    ]


def skyscrapers(rng: Random, side: int, _: int) -> Pieces:
    near = margin(side, side)
    far = [(2 * side + 1, y) if x < 0 else (x, 2 * side + 1) for x, y in near]
    return scatter(rng, near + far, 0.25, range(2, side))


def with_givens(rng: Random, side: int, _: int) -> Pieces:
    return skyscrapers(rng, side, side) | scatter(
        rng, cells(side, side), 0.1, range(1, side)
    )


def counted(make: Maker, counts: Sequence[int]) -> Maker:
    return lambda rng, rows, cols: (
        make(rng, rows, cols) | scatter(rng, margin(rows, cols), 0.2, counts)
    )


def nonogram(rng: Random, rows: int, cols: int) -> Pieces:
    ink = {p: rng.random() < (0.9 if rows > 9 else 0.5) for p in cells(rows, cols)}
    pieces: Pieces = {}
    for x, y in margin(rows, cols):
        line = [ink[p] for p in ink if p[0] == x or p[1] == y]
        runs = [len(list(run)) for is_ink, run in groupby(line) if is_ink]
        for far, run in enumerate(reversed(runs)):
            pieces[(x - 2 * far, y) if x < 0 else (x, y - 2 * far)] = {"qnum": run}
    return pieces


def kakuro(rng: Random, rows: int, cols: int) -> Pieces:
    digits = {
        p: (p[0] + 2 * p[1]) % 9 + 1 for p in cells(rows, cols) if rng.random() < 0.75
    }
    pieces: Pieces = {p: {"ques": 51} for p in cells(rows, cols) if p not in digits}
    for x, y in [*pieces, *margin(rows, cols)]:
        for name, (dx, dy) in {"qnum": (2, 0), "qnum2": (0, 2)}.items():
            ahead = ((x + far * dx, y + far * dy) for far in range(1, 99))
            total = sum(digits[p] for p in takewhile(digits.__contains__, ahead))
            if 0 < total <= 45 and rng.random() < 0.9:
                pieces.setdefault((x, y), {})[name] = total
    return pieces


def galaxies(rng: Random, rows: int, cols: int) -> Pieces:
    """A dot in the middle of each of some rectangles."""

    def split(left: int, top: int, right: int, bottom: int) -> list[Place]:
        x, y = rng.randint(left, right), rng.randint(top, bottom)
        if left < x < right:
            return split(left, top, x, bottom) + split(x, top, right, bottom)
        if top < y < bottom:
            return split(left, top, right, y) + split(left, y, right, bottom)
        return [(left + right, top + bottom)]

    return {p: {"qnum": rng.choice([1, 2])} for p in split(0, 0, cols, rows)}


def numberlink(rng: Random, rows: int, cols: int) -> Pieces:
    ends = rng.sample(cells(rows, cols), 40 if rows > 9 else 4)
    return {p: {"qnum": i // 2 + 1} for i, p in enumerate(ends)}


def hitori(rng: Random, rows: int, cols: int) -> Pieces:
    # The release on npm cannot read back what it writes for 16 to 35.
    values = [*range(1, 16), 36, 255] if rows > 9 else range(1, 2 * rows)
    return scatter(rng, cells(rows, cols), 1, values)


def yajilin(rng: Random, rows: int, cols: int) -> Pieces:
    clues = numbers(0.08, [0, 0, 1, QUESTION], [15, 16])(rng, rows, cols)
    return {p: clue | {"qdir": rng.randint(1, 4)} for p, clue in clues.items()}


def tapa(rng: Random, rows: int, cols: int) -> Pieces:
    q = QUESTION
    clues = [[0], [2], [3], [5], [8], [1, 1], [1, 3], [1, 1, 2], [1] * 4]
    # The checker of the release on npm knows no `?`. Large boards are not solved.
    clues += [[q], [2, q], [1, q, q]] if rows > 9 else []
    return {
        p: {"qnums": rng.choice(clues)} for p in cells(rows, cols) if rng.random() < 0.1
    }


# The start of an address, with `{}` for the columns and rows, and what fills the board.
OBLONG: dict[str, Maker] = {
    "akari/{}": numbers(0.25, [0, 1, 2, QUESTION], [3, 4]),
    "fillomino/{}": numbers(0.3, [1, 2, 3, 4], [16, 255, 256]),
    "hashi/{}": numbers(0.45, [1, 2, 3, QUESTION, QUESTION], [8]),
    "heyawake/{}": rooms(4, 0.4, [0, 1, 2, QUESTION]),
    "hitori/{}": hitori,
    "kakuro/{}": kakuro,
    "kurodoko/{}": numbers(0.15, [2, 3, 4, 5, QUESTION], [16]),
    "lits/{}": rooms(9),
    "mashu/{}": numbers(0.12, [1, 2]),
    "norinori/{}": rooms(6),
    "numlin/{}": numberlink,
    "nurikabe/{}": numbers(0.15, [1, 2, 3, QUESTION], [15, 16, 255, 256]),
    "ripple/{}": rooms(5, 0.3, [1, 2]),
    "shikaku/{}": numbers(0.3, [2, 3, 4, QUESTION, QUESTION], [300]),
    "slither/{}": numbers(0.25, [0, 1, 2, 3], [4]),
    "tapa/{}": tapa,
    "tentaisho/{}": galaxies,
    "yajilin/{}": yajilin,
}
SQUARE: dict[str, Maker] = {
    "building/{}": skyscrapers,
    "factors/{}": factors,
    "minarism/{}": minarism,
    "starbattle/{}/1/": rooms(0),
    "sudoku/{}": numbers(0.15, [1, 2, 3, 4], [15, 16]),
}

# What robx/pzprjs has added since the last release on npm.
NEWER_OBLONG: dict[str, Maker] = {
    "arukone/{}": numberlink,
    "battleship/{}//3/11g/21o/31s": counted(
        numbers(0.04, [*range(7), QUESTION]), [1, 2]
    ),
    "mines/{}": numbers(0.2, [0, 1, 2, 3, QUESTION], [8]),
    "nonogram/{}": nonogram,
    "tents/{}": counted(numbers(0.15, [1]), [0, 1, 2]),
}
NEWER_SQUARE: dict[str, Maker] = {"kropki/{}": kropki, "skyscrapers/{}": with_givens}
