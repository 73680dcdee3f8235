"""Makes the pencil puzzles that benches/csp.py runs, and writes them as specs.

The seeds are fixed, but the generators follow the solutions that puz happens to find first, so
another release may make other puzzles. The committed specs are the benchmark.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from constraints import generators
from constraints.pencil import Instance

SPECS = Path(__file__).parent / "constraints" / "specs"

RECIPES: dict[str, Callable[[Random], Instance]] = {
    "killer-9-a": partial(generators.killer, size=9, cages=22),
    "killer-9-b": partial(generators.killer, size=9, cages=21),
    "sudoku-16-a": partial(generators.sudoku, size=16, keep=100),
    "sudoku-16-b": partial(generators.sudoku, size=16, keep=0),
    "kakuro-12": partial(generators.kakuro, size=12, longest=7),
    "kakuro-16": partial(generators.kakuro, size=16, longest=8),
    "star-battle-10": partial(generators.star_battle, size=10, stars=2),
    "star-battle-14": partial(generators.star_battle, size=14, stars=3),
    "slitherlink-10": partial(generators.slitherlink, size=10, keep=0),
    "slitherlink-15": partial(generators.slitherlink, size=15, keep=105),
    "nurikabe-10": partial(generators.nurikabe, size=10, largest=7),
    "nurikabe-12": partial(generators.nurikabe, size=12, largest=9),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=RECIPES, metavar="NAME")
    for name in parser.parse_args().names:
        spec = RECIPES[name](Random(name)).spec("expect unique")
        (SPECS / f"{name}.puz").write_text(f"# Made by benches/csp_instances.py.\n{spec}")


if __name__ == "__main__":
    main()
