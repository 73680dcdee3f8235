"""How long it takes to mark 300 students' answers to ten questions, half of them their own."""

import csv
import io
import random
import tempfile
from collections import Counter
from pathlib import Path

import measure

STUDENTS = 300
RUNS = 3

SHEET = """
import "std/sudoku"
enum Land { WA, NT, SA, Q, NSW, V, T }
enum Hue { red, green, blue }

let eight = sliding { start "123456780" }
let fixed = sliding { start "867254301" }
def jugs(id) = space {
  var a in 0..5
  var b in 0..7
  start {a: 0, b: 0}
  goal b == pick([1, 3, 4, 6], id)
  move "fill a" { set a = 5 }
  move "fill b" { set b = 7 }
  move "empty a" { set a = 0 }
  move "empty b" { set b = 0 }
  move "a to b" { let n = min(a, 7 - b); set a = a - n; set b = b + n }
  move "b to a" { let n = min(b, 5 - a); set a = a + n; set b = b - n }
}
def knapsack(id) = csp {
  var take[1..10] in bool
  let (weight, worth) = (sample(1..30, 10, "{id} kg"), sample(1..30, 10, id))
  require sum(weight[i] * take[i] for i in 1..10) <= 60
  maximize sum(worth[i] * take[i] for i in 1..10)
}
def queens(id) = csp {
  var q[1..8] in 1..8
  for slope in -1..1 { require all_different(q[i] + slope * i for i in 1..8) }
  require q[1] == pick(1..8, id)
}
def nim(id) = game {
  var heap[1..3] in 0..5
  start sample(1..5, 3, id)
  for h in 1..3, n in 1..5 { move (h, n) { require heap[h] >= n; set heap[h] = heap[h] - n } }
  end stuck: loses(mover)
}
let hues = csp {
  var hue[Land] in Hue
  for (a, b) in [(WA, NT), (NT, Q), (Q, NSW), (NSW, V)] + [(SA, x) for x in [WA, NT, Q, NSW, V]] {
    require hue[a] != hue[b]
  }
}
let grid = csp {
  var x[1..9, 1..9] in 1..9
  use sudoku(x)
  clue givens(x, [[if (r + c) % 2 == 0 then (3 * r + r // 3 + c) % 9 + 1 else none
    for c in 0..8] for r in 0..8])
}
let hanoi = space {
  var peg[1..4] in 1..3
  start [1, 1, 1, 1]
  goal [3, 3, 3, 3]
  for d in 1..4, to in 1..3 {
    move (d, to) {
      require peg[d] != to and all(peg[e] not in [peg[d], to] for e in 1..d - 1)
      set peg[d] = to
    }
  }
}
let chess = board { position "kbK5/pp6/1P6/8/8/8/8/R7" }
"""

# Each question, and a right answer to it.
QUESTIONS = [
    ("eight.scrambled(16, id)", ".solution"),
    ("jugs(id)", ".solution"),
    ("knapsack(id)", ".solution.take"),
    ("queens(id)", ".solution.q"),
    ("nim(id)", ".line[1]"),
    ("fixed", ".solution"),
    ("hues", ".solution.hue"),
    ("grid", ".solution.x"),
    ("hanoi", ".solution"),
    ("chess", ".mate(2).keys"),
]


def table(folder: Path, fields: list[str], loop: str) -> list[str | Path]:
    """The command that prints a row with these fields for each turn of the loop."""
    cells = ", ".join(f"q{number}: {field}" for number, field in enumerate(fields))
    spec = folder / "spec.puz"
    spec.write_text(f'{SHEET}\n{loop} ask "it": {{"student": id, {cells}}} }}')
    return [measure.find_puz(), "run", spec, "--print", "it", "--jobs", "1", "--timeout", "0"]


def rows(command: list[str | Path]) -> list[list[str]]:
    return list(csv.reader(io.StringIO(measure.run(command).checked().stdout)))


def as_typed(right: str, chance: random.Random) -> str:
    """Six answers in ten are right. The others have a slip, stop short, or are no answer."""
    right = right.strip("{}")
    at = chance.randrange(len(right))
    slip = right[:at] + chance.choice("123LUx") + right[at + 1 :]
    others = [slip, slip, right[:at], chance.choice(["", "no idea"])]
    return chance.choice([right] * 6 + others)


def main() -> None:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        keys = [puzzle + answer for puzzle, answer in QUESTIONS]
        header, *students = rows(table(folder, keys, f"for id in 1..{STUDENTS} {{"))
        typed = [[row[0]] + [as_typed(it, chance) for it in row[1:]] for row in students]
        with (folder / "answers.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header, *typed])
        aims = {"chess": ', "#2"'}
        grades = [
            f"{puzzle}.grade(row.q{number}{aims.get(puzzle, '')}).verdict"
            for number, (puzzle, _) in enumerate(QUESTIONS)
        ]
        command = table(folder, grades, 'for row in load("answers.csv") { let id = row.student')
        print(dict(Counter(verdict for row in rows(command)[1:] for verdict in row[1:])))
        seconds = min(measure.run(command).checked().cpu for _ in range(RUNS))
        print(f"{STUDENTS} students, {len(QUESTIONS)} questions: {seconds:.2f} s of CPU time")


if __name__ == "__main__":
    main()
