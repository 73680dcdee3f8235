"""How the cost of parsing, evaluating and building a model grows with the size of one spec."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import measure

SCALES = [1, 10, 100]
ROUNDS = 3


def statements(count: int) -> str:
    return "".join(f"let v{at} = [{at}, {at} + 1] + [2 * {at}]\n" for at in range(count))


def entries(count: int) -> str:
    return f"""
        let entry = {{i: (i, i * 7919 % 1000003) for i in 1..{count}}}
        expect len(sorted(entry[i][2] for i in keys(entry))) == {count}"""


def variables(count: int) -> str:
    return f"""csp {{
        var x[1..{count}] in 1..9
        for i in 3..{count} {{ require x[i] != x[i - 1] and x[i] + x[i - 1] + x[i - 2] <= 20 }}
        expect satisfiable
    }}"""


def cost(spec: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.puz")
        path.write_text(spec)
        check: measure.Command = [measure.find_puz(), "check", "--jobs=1", path]
        seconds = min(measure.run(check).checked().cpu for _ in range(ROUNDS))
        return f"{seconds:.3f} s, {measure.exact_peak_mb(check):.0f} MB"


def row(job: str, write: Callable[[int], str], size: int) -> list[str]:
    return [f"{job} {size:,} {write.__name__}", *(cost(write(size * scale)) for scale in SCALES)]


if __name__ == "__main__":
    jobs = [("parse", statements, 2000), ("evaluate", entries, 5000), ("solve", variables, 1000)]
    measure.print_table(["Job", *(f"times {it}" for it in SCALES)], (row(*job) for job in jobs))
