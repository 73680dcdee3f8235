"""Times `unique` on hard variant sudokus, beside Interactive Sudoku Solver.

    variants.py CHECKOUT

CHECKOUT is one of sigh/Interactive-Sudoku-Solver, whose own hard examples are the puzzles. It runs in
Node, warmed up, and only its set-up and search are timed.
"""

import json
import statistics
import sys
from pathlib import Path

import measure
from genres.timing import answer

CAP = 10.0
EACH = 3
COLLECTIONS = [
    "HARD_THERMOS",
    "HARD_RENBAN",
    "LITTLE_KILLER_SNIPES",
    "TAREK_ALL",
    "MATHEMAGIC_KILLERS",
    "HS_KILLERS",
]

DRIVER = """
const [root, each, ...names] = process.argv.slice(1);
const load = (path) => import(`${root}/${path}.js`);
(await load("tests/helpers/test_env")).ensureGlobalEnvironment({ needWindow: true });
const [collections, { resolvePuzzleConfig }, { SudokuParser }, { SimpleSolver }] = await Promise.all(
  ["data/collections", "data/example_puzzles", "js/sudoku_parser", "js/sandbox/simple_solver"].map(load),
);
const inputOf = (puzzle) => resolvePuzzleConfig(puzzle).input;
new SimpleSolver().countSolutions(inputOf([...collections.TAREK_ALL].at(-1)), 2);
for (const name of names) {
  for (const input of [...collections[name]].slice(0, Number(each)).map(inputOf)) {
    const start = process.cpuUsage();
    const count = new SimpleSolver().countSolutions(input, 2);
    const { user, system } = process.cpuUsage(start);
    const text = String(SudokuParser.parseText(input));
    console.log(JSON.stringify({ name, text, count, seconds: (user + system) / 1e6 }));
  }
}
"""


def little_killer(total: str, row: int, col: int) -> str:
    """The first cell tells the side that the arrow is on, and each side has one direction."""
    sides = [(col == 1 and row < 9, (1, 1)), (row == 1, (1, -1)), (col == 9 and row < 9, (-1, -1))]
    step = next((step for is_there, step in sides if is_there), (-1, 1))
    return f"little_killer(x, {(row - step[0], col - step[1])}, {step}, {total})"


def statement(constraint: str) -> str:
    kind, *parts = constraint.upper().split("~")
    places = [(int(it[1]), int(it[3])) for it in parts if it.startswith("R")]
    match kind:
        case "":
            allowed = (
                f"x[{place}] in {{{', '.join(it.split('_')[1:])}}}"
                for place, it in zip(places, parts, strict=True)
            )
            return "clue " + " and ".join(allowed)
        case "THERMO":
            return f"use thermometer(x, {places})"
        case "RENBAN":
            return f"use renban(x, {places})"
        case "CAGE":
            return f"use cage(x, {places}, {int(parts[0]) or 'none'})"
        case "LITTLEKILLER":
            return f"use {little_killer(parts[0], *places[0])}"
        case "ANTIKING" | "ANTIKNIGHT":
            return f"use anti_{kind[4:].lower()}(x)"
        case "DIAGONAL":
            return f"use {'rising' if parts[0] == '1' else 'falling'}_diagonal(x)"
    sys.exit(f"there is no reader for {kind}")


def spec(text: str) -> str:
    body = "\n".join(statement(it) for it in text.split(".")[1:] if not it.startswith("Shape"))
    return f'import "std/variants"\ncsp {{\nvar x[1..9, 1..9] in 1..9\nuse sudoku(x)\n{body}\nask unique\n}}\n'


def main() -> None:
    root = Path(sys.argv[1]).resolve()
    command = ["node", "--input-type=module", "--eval", DRIVER, str(root), str(EACH), *COLLECTIONS]
    times: dict[str, list[tuple[float, float]]] = {}
    for theirs in map(json.loads, measure.run(command).checked().stdout.splitlines()):
        ours = answer(spec(theirs["text"]), CAP)
        if ours.result and ours.value != (theirs["count"] == 1):
            sys.exit(f"the two disagree on {theirs['text']}")
        times.setdefault(theirs["name"], []).append((ours.seconds, theirs["seconds"]))
    rows = []
    for name, pairs in [*times.items(), ("all", [it for some in times.values() for it in some])]:
        own, other = (statistics.geometric_mean(it) for it in zip(*pairs, strict=True))
        slowest = max(it[0] for it in pairs)
        stopped = (
            f"{sum(it[0] >= CAP for it in pairs)} stopped" if slowest >= CAP else f"{slowest:.2f}"
        )
        rows.append([f"`{name}`", f"{own:.2f}", stopped, f"{other:.2f}", f"{own / other:.1f}"])
    measure.print_table(
        ["collection", "puz, s", "its slowest", "peer, s", "times the peer's"], rows
    )


if __name__ == "__main__":
    main()
