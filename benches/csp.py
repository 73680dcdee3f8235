"""Constraint solving: puz against Gecode and CP-SAT, in CPU seconds on one thread."""

import argparse
import importlib.util
import statistics
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import measure
from constraints.rows import Row, classic_rows, pencil_rows
from constraints.solvers import Result, run_cpsat, run_gecode, run_puz

PEERS = ["Gecode", "CP-SAT"]
PUZ_CAP = 60
# A row is hard if the better peer needs more than this many seconds.
HARD = 0.5
LONG_COUNTS = {
    "15 queens": """csp {
        var q[1..15] in 1..15
        require all_different(q)
        require all_different([q[i] + i for i in 1..15])
        require all_different([q[i] - i for i in 1..15])
        ask solution_count
    }""",
    "Langford pairs of 12": """csp {
        var first[1..12] in 1..24
        var second[1..12] in 1..24
        require all_different(first + second)
        for k in 1..12 { require second[k] == first[k] + k + 1 }
        ask solution_count
    }""",
}

Attempt = Callable[[float], Result | None]


@dataclass(frozen=True)
class Line:
    """A result is None where the solver passed its cap."""

    name: str
    puz: Result | None
    peers: Mapping[str, Result | None]
    cap: float

    @property
    def best(self) -> Result | None:
        return min(filter(None, self.peers.values()), default=None)

    def peer_seconds(self, *, strict: bool) -> float:
        """The better peer's time; if `strict`, without Python's share of it."""
        results = filter(None, self.peers.values())
        return min((each.solving if strict else each.seconds for each in results), default=self.cap)

    def ratio(self, *, strict: bool) -> float:
        return self.peer_seconds(strict=strict) / (self.puz.seconds if self.puz else PUZ_CAP)

    def cells(self) -> list[str]:
        def seconds(result: Result | None, cap: float) -> str:
            return f"{result.seconds:.3f}" if result else f"over {cap:g}"

        def ratio(*, strict: bool) -> str:
            if not (self.peers and (self.puz or self.best)):
                return ""
            bound = "over " if not self.best else "under " if not self.puz else ""
            return f"{bound}{self.ratio(strict=strict):.2f}"

        cpsat = self.peers.get("CP-SAT")
        return [
            self.name,
            seconds(self.puz, PUZ_CAP),
            *(seconds(self.peers[peer], self.cap) if peer in self.peers else "" for peer in PEERS),
            f"{cpsat.solving:.3f}" if cpsat else "",
            ratio(strict=False),
            ratio(strict=True),
            *(f"{result.peak_mb:.0f}" if result else "" for result in (self.puz, self.best)),
        ]


def present_peers() -> list[str]:
    has_ortools = importlib.util.find_spec("ortools") is not None
    if not has_ortools:
        print("ortools is not installed, so CP-SAT is left out", file=sys.stderr)
    found = [measure.find_peer("fzn-gecode") is not None, has_ortools]
    return [peer for peer, is_found in zip(PEERS, found, strict=True) if is_found]


def compare(row: Row, peers: Sequence[str], cap: float) -> Line:
    """Each peer's first tuning has the whole cap; the others only count if they beat all so far."""
    models = row.models(row.spec)
    cpsat_models = row.cpsat_models(row.spec) if row.cpsat_models else models
    attempts: dict[str, Sequence[Attempt]] = {
        "Gecode": [partial(run_gecode, models, tuning) for tuning in row.tunings],
        "CP-SAT": [partial(run_cpsat, cpsat_models, level) for level in row.linearizations],
    }
    turns = [(peer, attempts[peer][0], True) for peer in peers]
    turns += [(peer, attempt, False) for peer in peers for attempt in attempts[peer][1:]]
    results: dict[str, list[Result]] = {peer: [] for peer in peers}
    for peer, attempt, is_first in turns:
        times = [result.seconds for found in results.values() for result in found]
        if result := attempt(cap if is_first else min(times, default=cap)):
            if result.answers != (expected := row.expected(models)):
                sys.exit(f"{row.spec.stem}: {peer} answers {result.answers}, not {expected}")
            results[peer].append(result)
    best = {peer: min(found, default=None) for peer, found in results.items()}
    return Line(row.spec.stem, run_puz(row.spec, PUZ_CAP), best, cap)


def summarize(lines: Sequence[Line]) -> None:
    for label, strict in [("Whole process", False), ("Strict", True)]:
        hard = [line for line in lines if line.peer_seconds(strict=strict) > HARD]
        for rows, chosen in [("rows", lines), (f"rows where the peer needs over {HARD} s", hard)]:
            if chosen:
                mean = statistics.geometric_mean(line.ratio(strict=strict) for line in chosen)
                print(f"{label}: geometric mean {mean:.1f} over {len(chosen)} {rows}")
        slower = [line.name for line in lines if line.best and line.ratio(strict=strict) < 1]
        print(f"{label}: slower on {', '.join(slower) or 'no row'}")
    larger = [
        line.name
        for line in lines
        if line.puz and line.best and line.puz.peak_mb > line.best.peak_mb
    ]
    print(f"More memory than that peer: {', '.join(larger) or 'no row'}")


def compare_threads() -> None:
    """Counts that last long enough for the start-up, on one thread, not to matter."""
    rows = []
    for name, spec in LONG_COUNTS.items():
        commands: list[measure.Command] = [
            [measure.find_puz(), "run", f"--jobs={jobs}", "--timeout=0", "-"] for jobs in (1, 2)
        ]
        turns = [[measure.run(each, stdin=spec).checked() for each in commands] for _ in range(3)]
        one, two = (min(run.wall for run in runs) for runs in zip(*turns, strict=True))
        rows.append([name, f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}"])
    measure.print_table(["Count", "One thread", "Two threads", "Ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="only the rows whose names hold one of these")
    parser.add_argument("--specs", type=Path, help="the folder of the classic specs and their data")
    parser.add_argument("--cap", type=float, default=30, help="CPU seconds for a peer on a row")
    parser.add_argument("--no-peers", action="store_true", help="time puz alone")
    parser.add_argument("--threads", action="store_true", help="time counting on two threads")
    options = parser.parse_args()
    if options.threads:
        compare_threads()
        return
    rows = [*classic_rows(options.specs), *pencil_rows()]
    rows = [row for row in rows if any(part in row.spec.stem for part in options.rows or [""])]
    if not rows:
        parser.error("no row has such a name")
    peers = [] if options.no_peers else present_peers()
    lines = []
    for row in rows:
        lines.append(compare(row, peers, options.cap))
        print(*lines[-1].cells(), sep="\t", file=sys.stderr)
    header = ["Row", "puz", *PEERS, "CP-SAT, solving", "Ratio", "Strict", "puz, MB", "Peer, MB"]
    measure.print_table(header, (line.cells() for line in lines))
    if peers:
        summarize(lines)


if __name__ == "__main__":
    main()
