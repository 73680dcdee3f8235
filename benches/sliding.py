"""Optimal 15-puzzle solving, side by side with slidy-cli.

Usage: python3 benches/sliding.py [--boards N] [--seed N] [--file FILE.tsv] [--large]

The boards are random, from a seed; or else those of a TSV file whose `tiles` column holds the
sixteen numbers, with the goal 0, 1, ... 15, as Korf published his. Each program runs on one thread
and its lengths are checked against the other's.
"""

from __future__ import annotations

import argparse
import csv
import json
import random
import re
import statistics
import sys
import tempfile
from pathlib import Path

import measure

SIDE = 4
CELLS = SIDE * SIDE
# The goal turned half round: among the very hardest boards.
HALF_TURN = [0, *range(CELLS - 1, 0, -1)]

# Tiles in reading order, 0 for the blank, to be put in ascending order with the blank last.
Board = list[int]


def is_solvable(board: Board) -> bool:
    tiles = [tile for tile in board if tile]
    inversions = sum(a > b for at, a in enumerate(tiles) for b in tiles[at:])
    return (inversions + SIDE - 1 - board.index(0) // SIDE) % 2 == 0


def random_boards(count: int, seed: int) -> list[Board]:
    generator = random.Random(seed)
    boards: list[Board] = []
    while len(boards) < count:
        board = generator.sample(range(CELLS), CELLS)
        if is_solvable(board):
            boards.append(board)
    return boards


def boards_in(path: Path) -> list[Board]:
    """Turns each board half round, which takes the goal's blank from first to last."""
    with path.open(newline="") as file:
        rows = [row["tiles"].split() for row in csv.DictReader(file, delimiter="\t")]
    return [[-int(tile) % CELLS for tile in reversed(row)] for row in rows]


def solve(boards: list[Board], cache: Path, jobs: int = 1) -> tuple[measure.Run, list[int], int]:
    """The run, each board's length, and the nodes generated in all."""
    spec = "".join(f"sliding {{ start {board}; ask distance }}\n" for board in boards)
    options = ["--format", "json", "--stats", "--timeout", "0", "--jobs", str(jobs)]
    command: measure.Command = [measure.find_puz(), "run", "-", *options]
    run = measure.run(command, stdin=spec, env={"PUZ_CACHE_DIR": str(cache)}).checked()
    puzzles = json.loads(run.stdout)["files"][0]["puzzles"]
    lengths = [puzzle["results"][0]["value"] for puzzle in puzzles]
    return run, lengths, sum(puzzle["stats"]["nodes"] for puzzle in puzzles)


def solve_by_slidy(slidy: Path, boards: list[Board], cache: Path) -> tuple[measure.Run, list[int]]:
    def written(board: Board) -> str:
        rows = (board[at : at + SIDE] for at in range(0, CELLS, SIDE))
        return "/".join(" ".join(map(str, row)) for row in rows) + "\n"

    given = "".join(map(written, boards))
    run = measure.run([slidy, "solve"], stdin=given, env={"XDG_CACHE_HOME": str(cache)}).checked()
    moves = (re.findall(r"[UDLR](\d*)", line) for line in run.stdout.splitlines())
    return run, [sum(int(times or 1) for times in line) for line in moves]


def compare(boards: list[Board], rounds: int) -> None:
    slidy = measure.find_peer("slidy")
    runs: dict[str, list[measure.Run]] = {}
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as folder:
            for name in ("puz, empty cache", "puz, tables cached"):
                run, lengths, _ = solve(boards, Path(folder))
                runs.setdefault(name, []).append(run)
            if slidy:
                run, theirs = solve_by_slidy(slidy, boards, Path(folder))
                runs.setdefault("slidy", []).append(run)
                if theirs != lengths:
                    sys.exit(f"the lengths differ:\n{lengths}\n{theirs}")
    seconds = {name: statistics.median(run.cpu for run in own) for name, own in runs.items()}
    measure.print_table(
        [f"{len(boards)} boards", "CPU seconds", "times as fast as slidy", "peak MB"],
        (
            [
                name,
                f"{seconds[name]:.2f}",
                f"{seconds['slidy'] / seconds[name]:.1f}" if slidy else "",
                f"{max(run.peak_mb for run in own):.0f}",
            ]
            for name, own in runs.items()
        ),
    )


def with_large_tables(boards: list[Board], hard: Board) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command: measure.Command = [measure.find_puz(), "tables", "build", "4x4"]
        build = measure.run(command, env={"PUZ_CACHE_DIR": folder}).checked()
        run, _, nodes = solve(boards, Path(folder))
        (one, [length], _), (two, _, _) = (solve([hard], Path(folder), jobs) for jobs in (1, 2))
    measure.print_table(
        ["large tables", ""],
        [
            ["building them", f"{build.wall:.1f} s, {build.peak_mb:.0f} MB"],
            [f"{len(boards)} boards", f"{run.cpu:.2f} s"],
            ["nodes generated a board", f"{nodes // len(boards):,}"],
            [f"a board of {length} moves, one thread", f"{one.wall:.1f} s"],
            ["the same, two threads", f"{two.wall:.1f} s, {one.wall / two.wall:.2f} times as fast"],
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Optimal 15-puzzle solving, beside slidy-cli.")
    parser.add_argument("--boards", type=int, default=100, help="how many random boards")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--file", type=Path, help="boards from this TSV file instead")
    parser.add_argument("--rounds", type=int, default=3, help="take the median of this many runs")
    parser.add_argument("--large", action="store_true", help="also build and use the large tables")
    parser.add_argument(
        "--hard",
        type=int,
        nargs=CELLS,
        default=HALF_TURN,
        metavar="TILE",
        help="the board on which --large times two threads; its goal has the blank, 0, last",
    )
    options = parser.parse_args()
    seeded = random_boards(options.boards, options.seed)
    boards = boards_in(options.file) if options.file else seeded
    compare(boards, options.rounds)
    if options.large:
        with_large_tables(boards, options.hard)


if __name__ == "__main__":
    main()
