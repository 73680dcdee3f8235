"""The playground in Chromium: what it downloads, how soon it answers, and how fast it searches.

Build it first, with `npm run build` in playground/. It needs the playwright package.
Words on the command line, such as `typing`, choose among `size`, `typing` and `searches`.
"""

from __future__ import annotations

import base64
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import zlib
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from measure import REPOSITORY, find_puz, print_table, run

PLAYGROUND = REPOSITORY / "playground"
ROUNDS = 3
KEYSTROKES = 20
# For the rest of the WebAssembly to arrive.
SETTLE_MS = 1500
SMALL_SPECS = [
    "lessons/three-knights",
    "lessons/king-safety",
    "chess/mate-in-two",
    "sliding/eight-puzzle",
    "spaces/river-crossing",
    "logic/zebra",
    "pencil/slitherlink",
    "pencil/sudoku",
]
SEARCHES = {
    "14 queens, counted": """csp {
      var q[1..14] in 1..14
      for slope in -1..1 { require all_different(q[i] + slope * i for i in 1..14) }
      expect solution_count == 365596
    }""",
    "Golomb ruler, 11 marks": """csp {
      var mark[1..11] in 0..100
      require mark[1] == 0 and strictly_increasing(mark)
      require mark[2] - mark[1] < mark[11] - mark[10]
      require all_different(b - a for (a, b) in pairs(mark))
      minimize mark[11]
      expect optimum == 72
    }""",
    "perft 6": 'board { position "startpos"; expect perft(6) == 119060324 }',
    "no mate in 7": 'board { position "startpos"; expect shortest_mate(7) == none }',
    "15-puzzle, 80 moves": """sliding {
      start "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
      expect distance == 80
    }""",
    "Hanoi, 12 discs on 4 pegs": """space {
      var peg[1..12] in 1..4
      start [1 for _ in 1..12]
      goal [4 for _ in 1..12]
      for disc in 1..12, to in 1..4 {
        move (disc, to) {
          require all(peg[e] != peg[disc] and peg[e] != to for e in 1..disc-1)
          set peg[disc] = to
        }
      }
      expect distance == 81 and states == 4 ** 12
    }""",
    "Connect Four, 5 by 4": """enum Player { red, yellow }
    game {
      players Player
      var grid[1..4, 1..5] in [none, red, yellow]
      start [[none for _ in 1..5] for _ in 1..4]
      for r in 1..4, c in 1..5 {
        move c {
          require grid[r, c] == none and (r == 4 or grid[r + 1, c] != none)
          set grid[r, c] = mover
        }
      }
      let fours = [
        [p] + ray(grid, p, d)[1..3]
        for p in cells(grid), d in [(0, 1), (1, 0), (1, 1), (1, -1)] if len(ray(grid, p, d)) >= 3
      ]
      for who in Player { end any(all(grid[p] == who for p in f) for f in fours): wins(who) }
      end stuck: 0
      expect value == 0 and states == 3945711
    }""",
}

# In every frame: the time of the last key, and a promise of the next report, once it is laid out.
WATCH = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("keydown", (event) => (window.key = performance.timeOrigin + event.timeStamp), true);
window.watch = () => {
  window.shown = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("main")) return;
      observer.disconnect();
      document.body.getBoundingClientRect();
      resolve(now());
    }).observe(document.documentElement, { childList: true, subtree: true });
  });
};
delete Navigator.prototype.serviceWorker;
"""


def link(site: str, text: str) -> str:
    packed = zlib.compress(json.dumps({"name": "a", "text": text, "files": {}}).encode())
    return f"{site}edit.html#spec={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def new_visitor(browser: Browser) -> Page:
    page = browser.new_page()
    page.add_init_script(WATCH)
    return page


def passed(page: Page) -> None:
    page.wait_for_selector("body[data-state=passed]")


def answer_to(page: Page, key: str) -> float:
    """Seconds from a key to the report."""
    frame = page.frames[1]
    frame.evaluate("watch()")
    page.keyboard.press(key)
    shown = frame.evaluate("shown")
    passed(page)
    return float(shown - page.evaluate("key")) / 1000


def size(browser: Browser, site: str) -> None:
    page, paths = new_visitor(browser), set()
    page.on("request", lambda it: paths.add(urlsplit(it.url).path) if it.url[0] == "h" else None)
    page.goto(site, wait_until="networkidle")
    of_gallery = set(paths)
    # The answer has to come without the rest of the WebAssembly.
    page.route("**/rest-*", lambda route: route.abort())
    page.get_by_role("link", name="Three knights").click()
    passed(page)
    page.close()
    paths = {it for it in paths if "/rest-" not in it}
    dist = PLAYGROUND / "dist"
    everything = [it for it in dist.rglob("*") if it.is_file() and it.suffix not in (".br", ".gz")]
    groups = {
        "the gallery": of_gallery,
        "the gallery and the editor, to the first answer": paths,
        "the rest of the WebAssembly": {f"/assets/{it.name}" for it in dist.glob("*/rest-*.wasm")},
        "the whole site": {f"/{it.relative_to(dist).as_posix()}" for it in everything},
    }

    def megabytes(group: set[str], ending: str) -> str:
        files = [dist / ((it[1:] or "index.html") + ending) for it in group]
        return f"{sum(it.stat().st_size for it in files) / 1e6:.2f} MB"

    rows = [
        [name, *(megabytes(it, end) for end in ("", ".gz", ".br"))] for name, it in groups.items()
    ]
    print_table(["Download", "Plain", "gzip", "Brotli"], rows)


def typing(browser: Browser, site: str) -> None:
    rows = []
    for name in SMALL_SPECS:
        page = new_visitor(browser)
        page.goto(link(site, (REPOSITORY / f"specs/{name}.puz").read_text() + "ask 1"))
        passed(page)
        page.wait_for_timeout(SETTLE_MS)
        page.get_by_role("textbox", name="Spec", exact=True).press("Control+End")
        times = []
        for number in range(KEYSTROKES):
            page.wait_for_timeout(250)
            times.append(1000 * answer_to(page, "Backspace" if number % 2 else "2"))
        page.close()
        rows.append([name, f"{statistics.median(times):.0f} ms", f"{max(times):.0f} ms"])
    print_table(["Spec", "Median", "Slowest"], rows)


def cpu_seconds(browser: Browser) -> float:
    """Of the processes that hold pages, with their workers and compilers."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(it["cpuTime"] for it in processes if it["type"] == "renderer"))


def search_in(browser: Browser, site: str, text: str) -> float:
    """The first run of the search by a new visitor, so the browser's compiling counts."""
    page = new_visitor(browser)
    page.goto(link(site, "ask 1"))
    passed(page)
    page.wait_for_timeout(SETTLE_MS)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.get_by_role("textbox", name="Spec", exact=True).press("Control+a")
    before = cpu_seconds(browser)
    answer_to(page, "Control+v")
    seconds = cpu_seconds(browser) - before
    page.close()
    return seconds


def searches(browser: Browser, site: str) -> None:
    command = [str(find_puz()), "report", "-", "--output", "-", "--jobs", "1"]
    rows, ratios = [], []
    for name, text in SEARCHES.items():
        natives, ours = [], []
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as empty:
                natives.append(run(command, stdin=text, env={"PUZ_CACHE_DIR": empty}).checked().cpu)
            ours.append(search_in(browser, site, text))
        ratios.append(min(ours) / min(natives))
        rows.append([name, f"{min(natives):.2f} s", f"{min(ours):.2f} s", f"{ratios[-1]:.1f}"])
    rows.append(["geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}"])
    print_table(["Search", "Native", "Browser", "Ratio"], rows)


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("there is no chromium on PATH")
    command = ["env", "PORT=0", "node", "--import", "tsx", "build/serve.ts"]
    with (
        subprocess.Popen(command, cwd=PLAYGROUND, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            site = server.stdout.readline().split()[-1]
            browser = playwright.chromium.launch(executable_path=chromium)
            print(f"Chromium {browser.version}\n")
            for part in (size, typing, searches):
                if part.__name__ in sys.argv or len(sys.argv) == 1:
                    part(browser, site)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
