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

    @property
    def peer_seconds(self) -> float:
        return self.best.seconds if self.best else self.cap

    @property
    def ratio(self) -> float:
        return self.peer_seconds / (self.puz.seconds if self.puz else PUZ_CAP)

    def cells(self) -> list[str]:
        def seconds(result: Result | None, cap: float) -> str:
            return f"{result.seconds:.3f}" if result else f"over {cap:g}"

        bound = {(True, False): "over ", (False, True): "under "}
        ratio = bound.get((bool(self.puz), bool(self.best)), "") + f"{self.ratio:.2f}"
        return [
            self.name,
            seconds(self.puz, PUZ_CAP),
            *(seconds(self.peers[peer], self.cap) if peer in self.peers else "" for peer in PEERS),
            ratio if self.peers and (self.puz or self.best) else "",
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
    hard = [line for line in lines if line.peer_seconds > HARD]
    for label, chosen in [("all rows", lines), (f"rows where the peer needs over {HARD} s", hard)]:
        if chosen:
            mean = statistics.geometric_mean(line.ratio for line in chosen)
            print(f"Geometric mean over {label} ({len(chosen)}): {mean:.1f}")
    slower = [line.name for line in lines if line.best and line.ratio < 1]
    larger = [
        line.name
        for line in lines
        if line.puz and line.best and line.puz.peak_mb > line.best.peak_mb
    ]
    print(f"Slower than the better peer: {', '.join(slower) or 'no row'}")
    print(f"More memory than that peer: {', '.join(larger) or 'no row'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="only the rows whose names hold one of these")
    parser.add_argument("--specs", type=Path, help="the folder of the classic specs and their data")
    parser.add_argument("--cap", type=float, default=30, help="CPU seconds for a peer on a row")
    parser.add_argument("--no-peers", action="store_true", help="time puz alone")
    options = parser.parse_args()
    rows = [*classic_rows(options.specs), *pencil_rows()]
    rows = [row for row in rows if any(part in row.spec.stem for part in options.rows or [""])]
    if not rows:
        parser.error("no row has such a name")
    peers = [] if options.no_peers else present_peers()
    lines = []
    for row in rows:
        lines.append(compare(row, peers, options.cap))
        print(*lines[-1].cells(), sep="\t", file=sys.stderr)
    header = ["Row", "puz", *PEERS, "Better peer ÷ puz", "puz, MB", "Better peer, MB"]
    measure.print_table(header, (line.cells() for line in lines))
    if peers:
        summarize(lines)


if __name__ == "__main__":
    main()
