"""How long Chromium takes to open the report on a folder of 1,000 puzzles."""

import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import measure

SPECS = Path(__file__).parents[1] / "specs"
SAMPLES = [
    "lessons/three-knights.puz",
    "chess/mate-in-two.puz",
    "pencil/nonogram.puz",
    "sliding/rush-hour.puz",
]
PUZZLES = 1000
RUNS = 5


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for number in range(PUZZLES):
            sample = SPECS / SAMPLES[number % len(SAMPLES)]
            shutil.copy(sample, Path(folder, f"{number:04}.puz"))
        report = Path(folder, "report.html")
        subprocess.run([measure.find_puz(), "report", folder, "-o", report], check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        seconds = []
        for _ in range(RUNS):
            page = browser.new_page()
            started = time.perf_counter()
            page.goto(report.as_uri())
            page.evaluate("new Promise(it => requestAnimationFrame(() => setTimeout(it)))")
            seconds.append(time.perf_counter() - started)
            page.close()
        megabytes = report.stat().st_size / 1e6
        print(f"{megabytes:.1f} MB, drawn in {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
