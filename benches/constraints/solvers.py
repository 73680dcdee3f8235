"""Runs each solver on a row, on one thread and under a cap on CPU time."""

import json
import math
import pickle
import shutil
import signal
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import measure

from . import gecode
from .model import Model

# CPU seconds that Python may spend on loading OR-Tools and stating a model, outside the cap.
PYTHON_ALLOWANCE = 1
# A run that is shorter than this is repeated, and the best of three counts.
BRIEF = 0.05
RESOLUTION = 0.001


@dataclass(frozen=True, order=True)
class Result:
    """`solving` is `seconds` less what Python takes to load OR-Tools and state the model."""

    seconds: float
    solving: float
    peak_mb: float
    answers: Sequence[int] = ()


def capped(command: measure.Command, cap: float) -> tuple[measure.Run, float] | None:
    """The run and its peak memory, or None if it passed the cap."""
    gnu_time = shutil.which("time") if sys.platform == "linux" else None
    limit = math.ceil(cap)
    limited = ["sh", "-c", f'ulimit -c 0; ulimit -t {limit}; exec "$@"', "sh"]
    metered = [gnu_time, "--format=%M"] if gnu_time else []

    def once() -> measure.Run:
        # A busy machine stretches the wall clock, which only backs up the cap.
        whole = [*limited, *metered, *command]
        return measure.run(whole, cwd=measure.REPOSITORY / "benches", timeout=60 + 50 * cap)

    run = once()
    # GNU time passes a signal on as 128 plus its number.
    is_killed = abs(run.exit_code) % 128 in (signal.SIGKILL, signal.SIGXCPU)
    if run.timed_out or (is_killed and run.cpu > limit / 2):
        return None
    if run.checked().cpu < BRIEF:
        run = min(run, once().checked(), once().checked(), key=lambda each: each.cpu)
    return run, int(run.stderr.split()[-1]) / 2**10 if gnu_time else run.peak_mb


def run_puz(spec: Path, cap: float) -> Result | None:
    outcome = capped([measure.find_puz(), "check", "--jobs=1", "--timeout=0", spec.resolve()], cap)
    return outcome and Result(outcome[0].cpu, outcome[0].cpu, outcome[1])


def run_gecode(models: Sequence[Model], tuning: gecode.Tuning, cap: float) -> Result | None:
    """Each model needs a process of its own, but a row pays for one start-up, as with puz."""
    seconds, peak = 0.0, 0.0
    answers: list[int] = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "model.fzn")
        file.write_text("solve satisfy;")
        idle = capped(["fzn-gecode", file], 1) if len(models) > 1 else None
        for model in models:
            file.write_text(gecode.flatzinc(model, tuning))
            outcome = capped(["fzn-gecode", *gecode.options(model), file], cap - seconds)
            if outcome is None:
                return None
            run, memory = outcome
            # It writes a line for every solution, which is no part of counting them.
            spent = run.user if model.question == "count" else run.cpu
            seconds += max(spent - idle[0].cpu, 0) if idle and answers else spent
            if seconds >= cap:
                return None
            peak = max(peak, memory)
            answers.append(gecode.answer(model, run.stdout))
    return Result(seconds, seconds, peak, answers)


def run_cpsat(models: Sequence[Model], linearization: int, cap: float) -> Result | None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "models.pickle")
        file.write_bytes(pickle.dumps(models))
        command: measure.Command = [sys.executable, "-m", "constraints.cpsat", file]
        outcome = capped([*command, str(linearization)], cap + PYTHON_ALLOWANCE)
    if outcome is None:
        return None
    run, memory = outcome
    report = json.loads(run.stdout)
    solving = max(report["seconds"], RESOLUTION)
    return Result(run.cpu, solving, memory, report["answers"]) if solving < cap else None
