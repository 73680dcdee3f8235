"""Playing through a chess problem in the report."""

from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import Locator, Page, expect

Open = Callable[[str], tuple[Locator, Locator]]


@pytest.fixture
def problem(page: Page, puz: Callable[..., str], tmp_path: Path) -> Open:
    """Opens the report on a board with these statements, and gives its player and caption."""

    def open_report(statements: str) -> tuple[Locator, Locator]:
        (tmp_path / "a.puz").write_text(f"board {{ {statements} }}")
        puz("report", tmp_path / "a.puz", "-o", tmp_path / "a.html")
        page.goto((tmp_path / "a.html").as_uri())
        return page.locator(".player"), page.locator(".captions p:visible")

    return open_report


def test_back_and_forward_keep_to_the_line_being_played(problem: Open) -> None:
    player, caption = problem('position "kbK5/pp6/1P6/8/8/8/8/R7"; ask mate(2)')
    player.get_by_role("button", name="1… Be5").first.click()
    for button, text in [
        ("Forward", "1. Ra6! Be5 2. Rxa7# Black is mated."),
        ("Forward", "1. Ra6! Be5 2. Rxa7# Black is mated."),
        ("Back", "1. Ra6! Be5 White to move."),
        ("Back", "1. Ra6! Black to move."),
        ("Back", "The diagram. White to move. Choose a move."),
        ("Last step", "1. Ra6! Be5 2. Rxa7# Black is mated."),
    ]:
        player.get_by_label(button).click()
        expect(caption).to_have_text(text)


def test_the_side_to_move_follows_a_helpmate(problem: Open) -> None:
    player, caption = problem('position "2k3Nr/B7/4K3/8/8/8/8/8"; ask helpmate(2)')
    expect(caption).to_contain_text("Black to move.")
    player.get_by_label("Forward").click()
    expect(caption).to_have_text("1. Kd8 White to move.")
    expect(player.locator("svg text", has_text="to move")).to_have_count(0)


def test_play_stops_at_the_end_of_a_line_of_a_series(problem: Open, page: Page) -> None:
    page.clock.install()
    player, caption = problem('white "Kf6 Qg1"; black "Kh7"; ask problem("ser-h#2")')
    player.get_by_role("button", name="2. Kh5").click()
    player.get_by_label("Back").click()
    expect(caption).to_have_text("1. Kh6 Black to move.")
    player.get_by_label("Play or pause").click()
    page.clock.run_for(10_000)
    expect(caption).to_have_text("1. Kh6 2. Kh5 Qg5# Black is mated.")
