"""Chess problems against Popeye, and perft on the two kinds of position.

    python3 benches/chess.py DATA [--quick] [--cap SECONDS] [--only PART,...]

The parts are mates, lines, generated, random, examples, long, threads and perft.

DATA is a folder with:

    mates.tsv      fen, n, keys (in SAN, separated by spaces; empty where they are not known)
    helpmates.epd  positions with `hm PLIES`, as in osick/8pieces-helpmate's puzzles.epd
    popeye/        Popeye's own examples, in files named *.inp at any depth

Popeye's program is named `py`. Each timed problem is one process on one thread, with ten seconds of
CPU time; an unsolved one counts as ten. `--quick` takes a fifth of the problems, with two seconds.
"""

from __future__ import annotations

import argparse
import csv
import re
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from chess_agreement import compare_examples, compare_random, expectations, imported, solutions
from chess_problems import Problem, fen_of, is_battle, parts, random_positions
from measure import Run, find_peer, find_puz, print_table, run

TRIVIAL = Problem("7k/6pp/8/8/8/8/8/R5K1 w - -", "#1")
# Below this many seconds for Popeye, a ratio says more about starting a process than about search.
HARD = 0.1
# For each kind: the men beside the kings, and the lengths that count as long.
GENERATED = {
    "h#": ("BN PPN P qr rb bn np p p p", range(4, 7)),
    "ser-#": ("BNR P P r bn p p p", range(6, 15)),
    "ser-=": ("BNR P bn p p", range(7, 15)),
    "ser-h#": ("BNR P P rb bn p p p", range(6, 15)),
    "ser-h=": ("BNR P P bn p p", range(7, 15)),
}
# No pawn promotes within these depths, so declaring the rooks as fairy pieces changes no count.
PERFTS = {
    "opening": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -", 6),
    "middlegame": ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 5),
    "ending": ("8/p5k1/1p3rp1/7p/7P/1P3BP1/P2R2K1/8 w - -", 6),
}


@dataclass(frozen=True)
class Bench:
    puz: Path
    popeye: Path
    cap: float

    def seconds(self, process: Run) -> float:
        return self.cap if process.exit_code < 0 else process.cpu

    def run_popeye(self, problem: Problem) -> Run:
        """The quicker of its two modes. The second is stopped once it has lost."""

        def solve(cap: float, *options: str) -> Run:
            text = f"begin\n{problem.popeye(*options)}end\n"
            return run([self.popeye, "-maxmem", "512M"], stdin=text, cpu_limit=cap)

        if not re.fullmatch("h.|ser-h?.", parts(problem.stipulation)[0]):
            return solve(self.cap)
        planned = solve(self.cap, "intelligent")
        return min(planned, solve(self.seconds(planned)), key=self.seconds)

    def both(self, problem: Problem) -> tuple[float, float]:
        """The times of puz and Popeye. puz must find what Popeye did, and anything shorter."""
        peer = self.run_popeye(problem)
        found = solutions(peer.stdout, problem.stipulation)
        claims = expectations("it", problem.stipulation, found, by_size=True)
        spec = problem.board(claims + "; expect len(it.shorter) >= 0")
        own = run(check_command(self.puz), stdin=spec, cpu_limit=self.cap)
        if own.exit_code > 0 and peer.exit_code == 0:
            print(f"puz and Popeye differ on {problem}")
        return self.seconds(own), self.seconds(peer)

    def total(self, times: Sequence[float], start_up: float = 0) -> str:
        unsolved = times.count(self.cap)
        seconds = sum(max(0, each - start_up) for each in times)
        return f"{seconds:.2f}" + (f" ({unsolved} unsolved)" if unsolved else "")


def check_command(puz: Path, jobs: int = 1) -> list[str | Path]:
    return [puz, "check", "--jobs", str(jobs), "--timeout", "0", "-"]


def read_mates(path: Path) -> list[Problem]:
    with path.open(newline="") as table:
        return [
            Problem(row["fen"], f"#{row['n']}") for row in csv.DictReader(table, delimiter="\t")
        ]


def read_helpmates(path: Path) -> list[Problem]:
    """Every tenth, as the file has a hundred or two of each length."""
    found = re.findall(r"(?m)^([^#;]*?) *; *hm (8|10|12|14|16) ", path.read_text())
    return [Problem(fen, f"h#{int(plies) // 2}") for fen, plies in found[::10]]


def read_examples(puz: Path, folder: Path) -> list[Problem]:
    """The orthodox diagrams among Popeye's examples that are series or long helpmates."""
    problems = []
    for board in (
        it for path in sorted(folder.rglob("*.inp")) for it in imported(puz, path)[0].values()
    ):
        asked = re.search(r'= problem\("(h#[4-8]|ser-[hs]?[#=]\d+)"', board)
        lists = re.findall(r'(?m)^  (white|black) "(K.*)"', board)
        if (
            asked
            and len(lists) == 2
            and not re.search("(?m)^  (piece|castling|en_passant) ", board)
        ):
            men = {
                (int(man[2]) - 1, ord(man[1]) - ord("a")): man[0]
                if side == "white"
                else man[0].lower()
                for side, entries in lists
                for man in entries.split()
            }
            problems.append(Problem(fen_of(men, asked[1]), asked[1]))
    return list(dict.fromkeys(problems))


def generate(puz: Path, kind: str) -> Iterator[Problem]:
    """Random positions, each with the least length in which it has a solution, if that is long.

    One is given up where a length takes puz more than a second.
    """
    pools, lengths = GENERATED[kind]
    for fen in random_positions(kind, f"{kind}1", pools, 7):
        for length in range(1, lengths.stop):
            problem = Problem(fen, f"{kind}{length}")
            spec = problem.board("let is_open = it.keys == {}; expect is_open")
            if code := run(check_command(puz), stdin=spec, cpu_limit=1).exit_code:
                yield from [problem] * (code == 1 and length in lengths)
                break


def compare_mates(bench: Bench, problems: Sequence[Problem]) -> None:
    start_ups = [min(each) for each in zip(*(bench.both(TRIVIAL) for _ in range(9)), strict=True)]
    times = defaultdict(list)
    for problem in problems:
        times[problem.stipulation].append(bench.both(problem))
    times["all"] = [pair for pairs in times.values() for pair in pairs]
    rows = []
    for name, pairs in times.items():
        own, peer = zip(*pairs, strict=True)
        cells = [bench.total(own), bench.total(own, start_ups[0]), bench.total(peer, start_ups[1])]
        rows.append([name, len(pairs), *cells])
    whole, search, other = (float(cell.split()[0]) for cell in cells)
    rows.append(
        ["Popeye's time over puz's", "", f"{other / whole:.0f}", f"{other / search:.0f}", ""]
    )
    print_table(["mate", "problems", "puz", "puz less start-up", "Popeye less start-up"], rows)


def compare_lines(bench: Bench, problems: Sequence[Problem]) -> None:
    times = defaultdict(list)
    for problem in sorted(problems, key=lambda it: parts(it.stipulation)):
        kind = parts(problem.stipulation)[0]
        times[f"`{problem.stipulation if kind == 'h#' else kind}`"].append(bench.both(problem))
    for name, start in {"all helpmates": "`h", "all series": "`ser"}.items():
        times[name] = [pair for key in list(times) if key.startswith(start) for pair in times[key]]

    def mean(pairs: Sequence[tuple[float, float]]) -> str:
        return (
            f"{statistics.geometric_mean(peer / own for own, peer in pairs):.1f}" if pairs else ""
        )

    rows = []
    for name, pairs in times.items():
        hard = [pair for pair in pairs if pair[1] >= HARD]
        totals = [bench.total(each) for each in zip(*pairs, strict=True)]
        least = f"{min(peer / own for own, peer in pairs):.1f}"
        rows.append([name, len(pairs), *totals, mean(pairs), least, len(hard), mean(hard)])
    header = ["class", "problems", "puz", "Popeye", "mean ratio", "least", "hard", "their mean"]
    print_table(header, rows)


def time_long_mates(puz: Path, problems: Sequence[Problem], cap: float) -> None:
    runs = defaultdict(list)
    for problem in problems:
        spec = problem.board(f"expect shortest_mate({problem.stipulation[1:]}) != none")
        runs[problem.stipulation].append(run(check_command(puz), stdin=spec, cpu_limit=cap))
    rows = [
        [
            name,
            len(each),
            f"{sum(it.cpu for it in each):.2f}",
            sum(it.exit_code != 0 for it in each),
        ]
        for name, each in runs.items()
    ]
    print_table(["mate", "problems", "puz", "unsolved"], rows)


def compare_threads(puz: Path, problems: Sequence[Problem]) -> None:
    """Needs two idle cores. Only problems that take one thread a tenth of a second count."""
    pairs = defaultdict(list)
    for problem in problems:
        spec = problem.board("ask it.keys")
        if (
            HARD <= (one := run(check_command(puz), stdin=spec, cpu_limit=3)).cpu
            and not one.exit_code
        ):
            two = run(check_command(puz, 2), stdin=spec).checked()
            name = "mates in 6" if is_battle(problem.stipulation) else "helpmates and series"
            pairs[name].append((one.wall, two.wall, one.cpu, two.cpu))
    rows = []
    for name, each in pairs.items():
        one_wall, two_wall, one_cpu, two_cpu = map(sum, zip(*each, strict=True))
        figures = [one_wall, two_wall, one_wall / two_wall, two_cpu / one_cpu]
        rows.append([name, len(each), *(f"{figure:.2f}" for figure in figures)])
    header = ["on the clock", "problems", "one thread", "two", "speed-up", "CPU time, two over one"]
    print_table(header, rows)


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


def main() -> None:
    parser = argparse.ArgumentParser(description="Chess problems against Popeye.")
    parser.add_argument("data", type=Path, help="see the top of this file")
    parser.add_argument(
        "--only", default="mates,lines,generated,random,examples,long,threads,perft"
    )
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--cap", type=float, help="the seconds for each problem")
    arguments = parser.parse_args()
    wanted, puz, data = set(arguments.only.split(",")), find_puz(), arguments.data
    step, cap = (5, arguments.cap or 2) if arguments.quick else (1, arguments.cap or 10)
    mates, lines = read_mates(data / "mates.tsv")[::step], []
    if wanted & {"lines", "threads"}:
        lines = read_helpmates(data / "helpmates.epd") + read_examples(puz, data / "popeye")
        lines = lines[::step]

    def mates_in(least: int, most: int) -> list[Problem]:
        return [each for each in mates if least <= parts(each.stipulation)[1] <= most]

    if wanted & {"mates", "lines", "generated", "random", "examples"} and (
        popeye := find_peer("py")
    ):
        if "mates" in wanted:
            compare_mates(Bench(puz, popeye, cap), mates_in(2, 5))
        if "lines" in wanted:
            compare_lines(Bench(puz, popeye, cap), lines)
        if "generated" in wanted:
            made = [it for kind in GENERATED for it in islice(generate(puz, kind), 10 // step)]
            compare_lines(Bench(puz, popeye, cap), made)
        if "random" in wanted:
            compare_random(puz, popeye, 100 // step)
        if "examples" in wanted:
            compare_examples(puz, popeye, data / "popeye", cap)
    if "long" in wanted:
        time_long_mates(puz, mates_in(6, 8), cap)
    if "threads" in wanted:
        compare_threads(puz, mates_in(6, 6) + lines)
    if "perft" in wanted:
        compare_perft(puz)


if __name__ == "__main__":
    main()
