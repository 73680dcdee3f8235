"""Chess problems for the benchmark: as puz and Popeye state them, and made from a seed."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

Square = tuple[int, int]
Men = dict[Square, str]


@dataclass(frozen=True)
class Problem:
    """The FEN has four fields, and the side that starts is to move."""

    fen: str
    stipulation: str

    def board(self, questions: str) -> str:
        return (
            f'board "{self.fen} {self.stipulation}" {{\n  position "{self.fen}"\n'
            f'  let it = problem("{self.stipulation}")\n  {questions}\n}}\n'
        )

    def popeye(self, *more: str) -> str:
        men, turn, castling, passed = self.fen.split()[:4]
        options = ["noboard", *more]
        if turn != starter(self.stipulation):
            options.append("halfduplex")
        corners = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}
        if barred := "".join(rook for right, rook in corners.items() if right not in castling):
            options.append(f"nocastling {barred}")
        if passed != "-":
            ranks = "765" if passed[1] == "6" else "234"
            options.append("enpassant " + "".join(passed[0] + rank for rank in ranks))
        return (
            f"forsyth {men.replace('n', 's').replace('N', 'S')}\n"
            f"stipulation {self.stipulation}\noption {' '.join(options)}\n"
        )


def parts(stipulation: str) -> tuple[str, float]:
    """The kind, such as `ser-h#`, and the length."""
    kind, length = re.findall(r"(.*[#=])([\d.]+)", stipulation)[0]
    return kind, float(length)


def is_battle(stipulation: str) -> bool:
    return not stipulation.startswith(("h", "ser-"))


def starter(stipulation: str) -> str:
    kind, length = parts(stipulation)
    has_half = length % 1 > 0
    return "b" if {"h": not has_half, "hs": has_half}.get(kind[:-1], "ser-h" in kind) else "w"


def plies(stipulation: str) -> int:
    """Of a whole line of help play or series play."""
    kind, length = parts(stipulation)
    if kind.startswith("ser-"):
        return int(length) + {"ser-": 0, "ser-hs": 2}.get(kind[:-1], 1)
    return int(2 * length)


def fen_of(men: Men, stipulation: str) -> str:
    rows = ("".join(men.get((row, col), "1") for col in range(8)) for row in range(7, -1, -1))
    placement = re.sub("1+", lambda run: str(len(run[0])), "/".join(rows))
    rights = "".join(
        right
        for right, (row, col) in {"K": (0, 7), "Q": (0, 0), "k": (7, 7), "q": (7, 0)}.items()
        if men.get((row, 4), "") + men.get((row, col), "") == ("kr" if row else "KR")
    )
    return f"{placement} {starter(stipulation)} {rights or '-'} -"


def is_in_check(men: Men, king: str) -> bool:
    target = next(square for square, man in men.items() if man == king)

    def attacks(square: Square, man: str) -> bool:
        rows, cols = target[0] - square[0], target[1] - square[1]
        far, near = max(abs(rows), abs(cols)), min(abs(rows), abs(cols))
        path = ((square[0] + rows * i // far, square[1] + cols * i // far) for i in range(1, far))
        lines = {"r": near == 0, "b": near == far, "q": near in (0, far)}
        leaps = {"k": far == 1, "n": (far, near) == (2, 1)}
        leaps["p"] = far == near and rows == (1 if man == "P" else -1)
        is_clear = all(step not in men for step in path)
        return leaps.get(man.lower(), False) or (lines.get(man.lower(), False) and is_clear)

    return any(attacks(at, man) for at, man in men.items() if man.isupper() != king.isupper())


def random_positions(seed: str, stipulation: str, pools: str, spread: int) -> Iterator[str]:
    """Legal positions within `spread` of the edge square by which the losing king stands.

    `pools` has a word for each further man, of the letters that it may be. A capital is the
    winner's. A king often stands at home beside a rook, so that castling is tried too.
    """
    rng = random.Random(seed)
    kind, turn = parts(stipulation)[0], starter(stipulation)
    white_loses = kind.removeprefix("ser-")[:-1] in ("s", "r", "semi-r", "hs")
    while True:
        focus = (rng.choice([0, 7]), rng.choice([0, 7, rng.randrange(8)]))
        men: Men = {}
        for pool in ["k", "K", *pools.split()]:
            reach = spread // 3 if pool == "k" else spread
            row, col = (rng.randint(max(0, at - reach), min(7, at + reach)) for at in focus)
            man = rng.choice(pool).swapcase() if white_loses else rng.choice(pool)
            if man in "Kk" and rng.random() < 0.1:
                row, col = (0 if man == "K" else 7), 4
                men.setdefault((row, rng.choice([0, 7])), "R" if man == "K" else "r")
            if man not in "Pp" or 0 < row < 7:
                men.setdefault((row, col), man)
        if {"K", "k"} <= set(men.values()) and not is_in_check(men, "k" if turn == "w" else "K"):
            yield fen_of(men, stipulation)
