"""Whether puz finds the solutions that Popeye does: on random positions, and on Popeye's examples."""

from __future__ import annotations

import json
import re
from collections import Counter
from itertools import islice
from pathlib import Path

from chess_problems import Problem, is_battle, plies, random_positions
from measure import print_table, run

LIGHT = "QR RBN PPN pbn pr"
# The side that has to mate needs few moves, and the other strong men to force it with.
FORCING = "qr qrb rbnp QRB PP"
STIPULATIONS = {
    LIGHT: "#2 #3 =2 =3 h#2 h#2.5 h=2 h=2.5 ser-#4 ser-=3 ser-h#4 ser-h=4",
    FORCING: "s#2 s=2 r#2 r=2 semi-r#2 semi-r=2 hs#2 hs#2.5 hs=2 "
    "ser-s#3 ser-s=3 ser-r#3 ser-r=3 ser-hs#2",
}
# Larger sets are compared by their size.
MOST_LISTED = 100
MOVE = re.compile(r"0-0(?:-0)?|([a-h][1-8])[-*]([a-h][1-8])(?:=(\w+))?")
PROMOTIONS = {"beg": "QRBS", "anf": "DTLS", "deb": "DTFC"}


def solutions(output: str, stipulation: str, letters: str = "QRBS") -> list[tuple[str, ...]]:
    """Popeye's keys, or its lines with the shorter ones, as UCI writes moves."""
    promoted = dict(zip(letters, "qrbn", strict=True))
    has_half = stipulation.split()[0].endswith(".5")
    start = (
        r"^   1\.[^.].*!.*"
        if is_battle(stipulation)
        else r"^  1\.\.\.\w.*"
        if has_half
        else r"^  1\.\w.*"
    )
    is_forced = not is_battle(stipulation) and re.match("hs|ser-(s|r|hs)", stipulation)
    found = {}
    for line in re.findall(start, output, flags=re.MULTILINE):
        # In reflex play, this marks a mate that the wrong side has to give.
        if "?!?" in line:
            continue
        moves = tuple(
            f"{move[1]}{move[2]}{promoted.get(move[3], '')}" if move[1] else move[0]
            for move in MOVE.finditer(line)
        )
        found[moves[:-1] if is_forced else line if stipulation.endswith("duplex") else moves] = (
            moves
        )
    return list(found.values())


def expectations(
    name: str, stipulation: str, found: list[tuple[str, ...]], *, by_size: bool
) -> str:
    if is_battle(stipulation):
        sets = {"keys": [f'"{moves[0]}"' for moves in found]}
    else:
        sets = {"lines": [], "shorter": []}
        for moves in found:
            field = "lines" if len(moves) == plies(stipulation) else "shorter"
            sets[field].append(json.dumps(moves))
    return "\n  ".join(
        f"expect len({name}.{field}) == {len(items)}"
        if by_size or len(items) > MOST_LISTED
        else f"expect {name}.{field} == {{{', '.join(items)}}}"
        for field, items in sets.items()
    )


def statuses(puz: Path, spec: str, seconds: float) -> list[tuple[str, set[str]]]:
    """For each board, its name and how its expectations came out."""
    command = [str(puz), "check", "--jobs", "1", "--timeout", str(seconds), "--format", "json", "-"]
    puzzles = json.loads(run(command, stdin=spec).stdout)["files"][0]["puzzles"]
    return [(it["name"], {result["status"] for result in it["results"]}) for it in puzzles]


def verdicts(puz: Path, spec: str, seconds: float) -> list[str]:
    """For each board: `agrees`, `differs` or `is undecided`. The differences are printed."""
    results = []
    for name, found in statuses(puz, spec, seconds):
        if found & {"failed", "error"} or not found:
            print(f"puz and Popeye differ on {name}")
            results.append("differs")
        else:
            results.append("agrees" if found == {"passed"} else "is undecided")
    return results


def sample(puz: Path, stipulation: str, pools: str, positions: int) -> list[Problem]:
    """Half as they come, and half that puz solves, since for some stipulations few have a solution."""
    stream = (
        Problem(fen, stipulation) for fen in random_positions(stipulation, stipulation, pools, 3)
    )
    chosen = list(islice(stream, positions // 2))
    for _ in range(25):
        batch = list(islice(stream, positions))
        spec = "".join(each.board("let solved = it.keys != {}; expect solved") for each in batch)
        results = zip(batch, statuses(puz, spec, 60), strict=True)
        chosen += [each for each, (_, found) in results if found == {"passed"}]
        if len(chosen) >= positions:
            break
    return chosen[:positions]


def compare_random(puz: Path, popeye: Path, positions: int) -> None:
    rows = []
    for pools, stipulations in STIPULATIONS.items():
        for stipulation in stipulations.split():
            problems = sample(puz, stipulation, pools, positions)
            text = "begin\n" + "next\n".join(each.popeye() for each in problems) + "end\n"
            # With its hash table, Popeye drops some series that pass through a shorter solution.
            memory = "0" if stipulation.startswith("ser-") else "8M"
            outputs = run([popeye, "-maxmem", memory], stdin=text).stdout.split("solution finished")
            found = [solutions(output, stipulation) for output in outputs[:-1]]
            spec = "".join(
                problem.board(expectations("it", stipulation, each, by_size=False))
                for problem, each in zip(problems, found, strict=True)
            )
            agreed = verdicts(puz, spec, 60).count("agrees")
            rows.append([f"`{stipulation}`", len(problems), sum(map(bool, found)), agreed])
    print_table(["stipulation", "positions", "with a solution", "agree"], rows)


def imported(puz: Path, path: Path) -> tuple[dict[int, str], list[str]]:
    """The boards of one of Popeye's files by their numbers, and why the others were left out."""
    done = run([puz, "import", "--encoding", "latin1", "--format", "popeye", path])
    boards = re.finditer(r'^board "(\d+).*?^}\n', done.stdout, flags=re.MULTILINE | re.DOTALL)
    errors = re.findall(r"error\[cannot-state\]: (.*?)╭", done.stderr, flags=re.DOTALL)
    return {int(board[1]): board[0] for board in boards}, [" ".join(it.split()) for it in errors]


def originals(path: Path) -> list[str]:
    """Each problem of a file as an input of its own, which writes no file."""
    text = re.sub(r"(?im)^\s*prot.*", "", path.read_text(encoding="latin1"))
    text = re.sub(r"(?im)^\s*latex.*(\n\s*\S\S? .*)*", "", text)
    begin, rest = text.split(maxsplit=1)
    end = {"beg": "end", "anf": "ende", "deb": "fin"}.get(begin[:3].lower(), "end")
    texts = re.split(r"(?im)^\s*(?:next|weit|asui)\w*", rest)
    return [f"{begin}\n{each}\n{end}\n" for each in texts]


def compare_examples(puz: Path, popeye: Path, folder: Path, seconds: float) -> None:
    """Popeye solves its own text of each problem, so that the import is tested too."""
    reasons = {
        "fairy condition": "a fairy condition",
        "stipulation": "another stipulation",
        "piece": "a fairy or neutral piece, or none at all",
        "option": "an option that changes the rules",
    }
    counts: Counter[str] = Counter()
    for path in sorted(folder.rglob("*.inp")):
        boards, errors = imported(puz, path)
        for error in errors:
            reason = error.rpartition(": ")[2]
            counts[
                "left out: " + next((v for k, v in reasons.items() if k in reason), "other")
            ] += 1
        for number, board in boards.items():
            text = originals(path)[number - 1]
            output = run([popeye, "-maxmem", "256M"], stdin=text, cpu_limit=seconds).stdout
            if not re.search("solution finished|Loesung beendet|solution terminee", output):
                counts["Popeye does not finish"] += 1
                continue
            letters = PROMOTIONS.get(text[:3].lower(), "QRBS")
            asked = re.findall(r'let (\w+) = .*problem\("(.*)"\)', board)
            twins = re.split(r"(?m)^\+?[a-z]\d*\) ", output)[-len(asked) :]
            claims = [
                expectations(
                    name,
                    stipulation,
                    solutions(twin, stipulation, letters),
                    by_size="\n  piece " in board,
                )
                for (name, stipulation), twin in zip(asked, twins, strict=False)
            ]
            board_alone = re.sub(r"(?m)^  (ask|expect) .*\n", "", board).removesuffix("}\n")
            spec = board_alone.replace('board "', f'board "{path.name} ') + "\n".join(claims) + "}"
            counts["puz " + verdicts(puz, spec, 4 * seconds)[0]] += 1
    print_table(["Popeye's examples", "problems"], sorted(counts.items()))
