"""Chess problems against Popeye and Stockfish, and perft on the two kinds of position.

    python3 benches/chess.py DATA [--only mates,helpmates,perft,long,threads]

DATA is a folder with two tab-separated files:

    mates.tsv      fen, n, keys (in SAN, separated by spaces; empty where they are not known)
    helpmates.tsv  fen, n, lines (in SAN, separated by `;`)

Each problem is one process on one thread, with ten seconds of CPU time; an unsolved one counts as
ten. A peer's start-up is taken off its times, and puz's is not. Popeye's program is named `py`.
"""

from __future__ import annotations

import argparse
import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import Command, Run, find_peer, find_puz, print_table, run

CAP_SECONDS = 10
MATE_IN_ONE = "7k/6pp/8/8/8/8/8/R5K1 w - - 0 1"
# No pawn promotes within these depths, so declaring the rooks as fairy pieces changes no count.
PERFTS = {
    "opening": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -", 6),
    "middlegame": ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 5),
    "ending": ("8/p5k1/1p3rp1/7p/7P/1P3BP1/P2R2K1/8 w - -", 6),
}


@dataclass(frozen=True)
class Problem:
    fen: str
    moves: int
    # The keys of a direct mate, or the lines of a helpmate.
    answers: list[str]
    is_helpmate: bool = False


@dataclass(frozen=True)
class Attempt:
    process: Run
    solved: bool

    @property
    def seconds(self) -> float:
        return self.process.cpu if self.solved else CAP_SECONDS


Solver = Callable[[Problem], Attempt]


def read_problems(path: Path, *, is_helpmate: bool) -> list[Problem]:
    column, gap = ("lines", ";") if is_helpmate else ("keys", " ")
    with path.open(newline="") as table:
        return [
            Problem(row["fen"], int(row["n"]), [*filter(None, row[column].split(gap))], is_helpmate)
            for row in csv.DictReader(table, delimiter="\t")
        ]


def run_capped(command: Command, stdin: str) -> Run:
    """Limits CPU time and not the clock, so that a busy machine costs no solver a problem."""
    return run(["sh", "-c", f'ulimit -t {CAP_SECONDS}; exec "$@"', "sh", *command], stdin=stdin)


def spec(problem: Problem) -> str:
    n = problem.moves
    if problem.is_helpmate:
        lines = ", ".join(f'split("{line}")' for line in problem.answers)
        claims = f"expect helpmate({n}).lines == {{{lines}}}"
    elif problem.answers:
        keys = ", ".join(f'"{key}"' for key in problem.answers)
        claims = f"expect mate({n}).keys == {{{keys}}}; expect shortest_mate({n}) == {n}"
    else:
        claims = f"expect shortest_mate({n}) != none"
    return f'board {{ position "{problem.fen}"; {claims} }}'


def check_command(puz: Path, jobs: int = 1) -> Command:
    return [puz, "check", "--jobs", str(jobs), "--timeout", "0", "-"]


def solve_with_puz(puz: Path, problem: Problem) -> Attempt:
    process = run_capped(check_command(puz), spec(problem))
    was_killed = process.exit_code < 0
    return Attempt(process if was_killed else process.checked(), solved=not was_killed)


def solve_with_popeye(popeye: Path, problem: Problem) -> Attempt:
    men, turn, castling, passed = problem.fen.split()[:4]
    options = ["noboard"]
    if problem.is_helpmate:
        options.append("intelligent")
    elif turn == "b":
        options.append("halfduplex")
    corners = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}
    if barred := "".join(rook for right, rook in corners.items() if right not in castling):
        options.append(f"nocastling {barred}")
    if passed != "-":
        ranks = "765" if passed[1] == "6" else "234"
        options.append("enpassant " + "".join(passed[0] + rank for rank in ranks))
    text = (
        f"begin\nforsyth {men.replace('n', 's').replace('N', 'S')}\n"
        f"stipulation {'h' if problem.is_helpmate else ''}#{problem.moves}\n"
        f"option {' '.join(options)}\nend\n"
    )
    process = run_capped([popeye, "-maxmem", "512M"], text)
    finished = "solution finished" in process.stdout
    found = len(re.findall(r"^ +1\.\S", process.stdout, flags=re.MULTILINE))
    if finished and found != len(problem.answers):
        print(f"Popeye has {found} solutions for {problem.fen}, not {len(problem.answers)}")
    return Attempt(process, finished)


def solve_with_stockfish(stockfish: Path, problem: Problem) -> Attempt:
    # `ucinewgame` waits for the search, which the end of the input would cut short.
    text = f"position fen {problem.fen}\ngo mate {problem.moves}\nucinewgame\nquit\n"
    process = run_capped([stockfish], text)
    lengths = map(int, re.findall(r"score mate (\d+)", process.stdout))
    return Attempt(process, any(length <= problem.moves for length in lengths))


def total(attempts: Sequence[Attempt], start_up: float = 0) -> float:
    return sum(max(0, each.seconds - start_up * each.solved) for each in attempts)


def cell(attempts: Sequence[Attempt], start_up: float) -> str:
    unsolved = sum(not each.solved for each in attempts)
    return f"{total(attempts, start_up):.2f}" + (f" ({unsolved} unsolved)" if unsolved else "")


def compare(title: str, problems: Sequence[Problem], solvers: dict[str, Solver]) -> None:
    """The solvers take turns at each problem, so that they meet the same load."""
    trivial = Problem(MATE_IN_ONE, 1, ["Ra8#"])
    start_ups = {
        name: 0 if name == "puz" else min(solve(trivial).seconds for _ in range(5))
        for name, solve in solvers.items()
    }
    results = [(each, {name: solve(each) for name, solve in solvers.items()}) for each in problems]

    def column(name: str, moves: int | None = None) -> list[Attempt]:
        return [tried[name] for each, tried in results if moves in (None, each.moves)]

    rows = [
        [moves or "all", len(column("puz", moves))]
        + [cell(column(name, moves), start_ups[name]) for name in solvers]
        for moves in [*sorted({each.moves for each in problems}), None]
    ]
    ratios = [total(column(name), start_ups[name]) / total(column("puz")) for name in solvers]
    rows.append(["times puz's", "", *(f"{ratio:.1f}" for ratio in ratios)])
    print_table([title, "problems", *solvers], rows)
    print(f"puz's largest process: {max(each.process.peak_mb for each in column('puz')):.0f} MB\n")


def compare_perft(puz: Path) -> None:
    def count(fen: str, depth: int) -> tuple[int, float]:
        text = f'piece tower = "R" as "X"\nboard {{ position "{fen}"; ask perft({depth}) }}'
        runs = [run([puz, "run", "--jobs", "1", "-"], stdin=text).checked() for _ in range(3)]
        nodes = re.findall(r"perft\(\d+\) = (\d+)", runs[0].stdout)[0]
        return int(nodes), min(each.cpu for each in runs)

    rows = []
    for name, (fen, depth) in PERFTS.items():
        nodes, orthodox = count(fen, depth)
        same_nodes, general = count(fen.replace("R", "X").replace("r", "x"), depth)
        if nodes != same_nodes:
            raise SystemExit(f"{name}: {nodes} nodes on one position, {same_nodes} on the other")
        speeds = [f"{nodes / seconds / 1e6:.0f}" for seconds in (orthodox, general)]
        rows.append([f"{name}, depth {depth}", f"{nodes:,}", *speeds, f"{orthodox / general:.2f}"])
    print_table(["perft", "nodes", "bitboards, M/s", "mailbox, M/s", "share"], rows)


def compare_threads(puz: Path, problems: Sequence[Problem]) -> None:
    rows = []
    for jobs in (1, 2):
        runs = [run(check_command(puz, jobs), stdin=spec(each)).checked() for each in problems]
        rows.append([jobs, len(runs), f"{sum(each.wall for each in runs):.2f}"])
    print_table(["threads", "mates in 6", "seconds on the clock"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description="Chess problems against Popeye and Stockfish.")
    parser.add_argument("data", type=Path, help="the folder with mates.tsv and helpmates.tsv")
    parser.add_argument("--only", default="mates,helpmates,perft,long,threads")
    arguments = parser.parse_args()
    parts, puz = arguments.only.split(","), find_puz()
    mates = read_problems(arguments.data / "mates.tsv", is_helpmate=False)

    solvers: dict[str, Solver] = {"puz": partial(solve_with_puz, puz)}
    if "long" in parts:
        compare("mate in", [each for each in mates if not each.answers], solvers)
    if popeye := find_peer("py"):
        solvers["Popeye"] = partial(solve_with_popeye, popeye)
    if "helpmates" in parts:
        helpmates = read_problems(arguments.data / "helpmates.tsv", is_helpmate=True)
        compare("helpmate in", helpmates, solvers)
    if stockfish := find_peer("stockfish"):
        solvers["Stockfish"] = partial(solve_with_stockfish, stockfish)
    if "mates" in parts:
        compare("mate in", [each for each in mates if each.answers], solvers)
    if "perft" in parts:
        compare_perft(puz)
    if "threads" in parts:
        compare_threads(puz, [each for each in mates if each.moves == 6])


if __name__ == "__main__":
    main()
