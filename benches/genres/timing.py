"""One spec through puz, on one thread."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import measure


@dataclass(frozen=True)
class Answer:
    """The CPU seconds of the whole process, and the first result; `None` if it was stopped."""

    seconds: float
    result: dict[str, Any] | None
    report: str = ""

    @property
    def value(self) -> Any:
        return self.result and self.result.get("value")


def answer(spec: str, cap: float) -> Answer:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzle.puz"
        path.write_text(spec)
        options = ["--jobs=1", "--timeout=0", "--format=json"]
        done = measure.run([measure.find_puz(), "run", *options, path], cpu_limit=cap)
    if done.exit_code < 0:
        return Answer(cap, None)
    if done.exit_code == 2:
        raise ValueError(done.stdout)
    result = json.loads(done.stdout)["files"][0]["puzzles"][0]["results"][0]
    return Answer(done.cpu, result, done.stdout)
