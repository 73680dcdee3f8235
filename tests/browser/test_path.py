"""Stepping through a solving path in the page that `puz report` writes."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, expect

SPEC = """
import "std/slitherlink"
let grid = diagram { 3 3 / 1 1 }
csp {
  var line[borders(grid)] in bool
  use slitherlink(line, grid)
  ask deductions
}
"""


def test_each_step_marks_what_it_finds_and_its_reasons(
    puz: Callable[..., str], page: Page, tmp_path: Path
) -> None:
    (tmp_path / "path.puz").write_text(SPEC)
    puz("report", tmp_path / "path.puz", "-o", tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    player = page.locator(".player").first
    expect(player.locator("[data-is~=shown] > .strong-highlight")).to_have_count(0)
    player.press("ArrowRight")
    expect(player.locator(".captions p:visible")).to_contain_text("3 at (1, 1)")
    assert player.locator("[data-is~=shown] > .strong-highlight").count() > 0
    assert player.locator("[data-is~=shown] > .soft-highlight").count() > 0
    player.locator("tr").last.click()
    expect(player.locator("tr").last).to_have_attribute("data-is", "lit")
