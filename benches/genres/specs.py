"""The spec of a pencil puzzle, from its diagrams."""

from collections.abc import Sequence

Grid = Sequence[Sequence[str]]

FLAGS = "var x[1..{rows}, 1..{cols}] in bool"
DIGITS = "var x[1..{rows}, 1..{cols}] in 1..{rows}"
LINKS = "var x[links(a)] in bool"

# For each genre, its variables and its statements. The diagrams are `a` and `b`.
SET_UP = {
    "battleships": f"{FLAGS} use battleships(x, a, {{0}}, {{1}}, {{2}})",
    "binairo": "var x[1..{rows}, 1..{cols}] in 0..1 use unruly(x) clue givens(x, a)",
    "fillomino": "var x[1..{rows}, 1..{cols}] in 1..{rows}*{cols} use fillomino(x, a)",
    "futoshiki": "var x[1..{0}, 1..{0}] in 1..{0} use futoshiki(x, a)",
    "galaxies": "var x[links(cells_between(a))] in bool use galaxies(x, a)",
    "hashi": "var x[spans(a)] in 0..2 use hashi(x, a)",
    "heyawake": f"{FLAGS} use heyawake(x, b, a)",
    "hidato": "var x[open_cells(a)] in 1..len(open_cells(a)) use hidato(x, a)",
    "hitori": f"{FLAGS} use hitori(x, a)",
    "kakuro": "var x[find(a, none)] in 1..9 use kakuro(x, a)",
    "kenken": f"{DIGITS} use kenken(x, a, {{0}})",
    "killer": f"{DIGITS} use killer(x, a, {{0}})",
    "kurodoko": f"{FLAGS} use kurodoko(x, a)",
    "light_up": f"{FLAGS} use light_up(x, a)",
    "lits": f"{FLAGS} use lits(x, a)",
    "masyu": f"{LINKS} use masyu(x, a)",
    "minesweeper": f"{FLAGS} use minesweeper(x, a)",
    "nonogram": "var x[1..len({0}), 1..len({1})] in bool use nonogram(x, {0}, {1})",
    "norinori": f"{FLAGS} use norinori(x, a)",
    "numberlink": f"{LINKS} use numberlink(x, a)",
    "nurikabe": f"{FLAGS} use nurikabe(x, a)",
    "ripple_effect": "var x[1..{rows}, 1..{cols}] in 1..{0} use ripple_effect(x, b) clue givens(x, a)",
    "shikaku": f"{LINKS} use shikaku(x, a)",
    "skyscrapers": "var x[1..{0}, 1..{0}] in 1..{0} use skyscrapers(x, a)",
    "slitherlink": "var x[borders(a)] in bool use slitherlink(x, a)",
    "star_battle": f"{FLAGS} use star_battle(x, a, {{0}})",
    "sudoku": f"{DIGITS} use sudoku(x) clue givens(x, a)",
    "tents": f"{FLAGS} use tents(x, a, {{0}}, {{1}})",
    "yajilin": f"{LINKS} var s[1..{{rows}}, 1..{{cols}}] in bool use yajilin(x, s, a)",
}


def spec(genre: str, diagrams: Sequence[Grid], *arguments: object) -> str:
    """A puzzle that asks nothing yet: `QUESTION` stands in for that."""
    lines = [f'import "std/{genre}"']
    for name, grid in zip("ab", diagrams, strict=False):
        lines += [f"let {name} = diagram {{", *("  " + " ".join(row) for row in grid), "}"]
    rows, cols = (len(diagrams[0]), len(diagrams[0][0])) if diagrams else (0, 0)
    set_up = SET_UP[genre].format(*arguments, rows=rows, cols=cols)
    return "\n".join([*lines, "csp {", f"  {set_up}", "  QUESTION", "}", ""])


def asking(text: str, question: str) -> str:
    return text.replace("QUESTION", question)
