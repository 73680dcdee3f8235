"""Finding one's way in the page that `puz report` writes, and reading what went wrong."""

from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

SPECS = Path(__file__).parents[2] / "specs"

Opener = Callable[..., None]


@pytest.fixture
def report(puz: Callable[..., str], page: Page, tmp_path: Path) -> Opener:
    """Opens the report on a spec's text."""

    def load(spec: str, *options: str) -> None:
        (tmp_path / "spec.puz").write_text(spec)
        puz("report", tmp_path / "spec.puz", "-o", tmp_path / "page.html", *options)
        page.goto((tmp_path / "page.html").as_uri())

    return load


@pytest.mark.parametrize(
    "spec", sorted(SPECS.glob("sliding/*.puz")), ids=lambda it: it.stem
)
def test_each_sliding_example_can_be_played(
    page: Page, report: Opener, spec: Path
) -> None:
    report(spec.read_text())
    player = page.locator(".player.sliding").first
    player.press("ArrowRight")
    expect(player.locator(".captions p:visible")).to_contain_text("1. ")


def test_search_takes_words_in_any_order_and_says_what_it_found(
    page: Page, report: Opener
) -> None:
    report('for n in 101..170 { board "Rook {n}" { size 1, 1 } }')
    for words, found, said in [
        ("rook 107 ", 1, "1 puzzle matches."),
        ("  17 ROOK", 2, "2 puzzles match."),
        ("queen", 0, "No puzzle matches."),
        (" ", 70, ""),
    ]:
        page.get_by_role("searchbox").fill(words)
        expect(page.locator(".puzzle:visible")).to_have_count(found)
        expect(page.locator(".search output")).to_have_text(said)


@pytest.mark.parametrize("button", ["Forward", "First step", "Play or pause"])
def test_space_plays_and_pauses_after_a_click(
    page: Page, report: Opener, button: str
) -> None:
    report('sliding { start "867254301"  ask solution }')
    page.get_by_label(button).click()
    playing = int(button.startswith("Play"))
    for _ in range(2):
        page.keyboard.press("Space")
        playing = 1 - playing
        expect(page.locator(".playing")).to_have_count(playing)


def test_a_failure_shows_the_values_of_its_loops(page: Page, report: Opener) -> None:
    report(
        'for n in 1..2 { board "Same" { for k in 3..4 { expect "low": n * k < 8 } } }'
    )
    expect(page.locator("nav li").first).to_contain_text(
        "Same (n = 2) expectation failed: low (k = 4)"
    )
    expect(page.locator("h3")).to_have_text(["Same (n = 1)", "Same (n = 2)"])


def test_a_link_in_the_summary_works_twice(page: Page, report: Opener) -> None:
    report('for n in 1..5 { board "No. {n}" { size 8, 8 } }')
    last = page.locator(".puzzle").last
    for _ in range(2):
        page.locator("nav a").last.click()
        expect(last.locator("svg")).to_be_in_viewport()
        last.locator("summary").click()
        expect(last.locator("svg")).to_be_hidden()


def test_source_needs_no_sideways_scrolling_on_a_phone(
    page: Page, report: Opener
) -> None:
    page.set_viewport_size({"width": 320, "height": 640})
    report(
        "csp {\n  var a in 1..3\n"
        '  expect "a label that takes the line far to the right": solution_count == 2 + 2\n}'
    )
    expect(page.locator(".excerpt .label")).to_have_text(
        ["solution_count → 3", "2 + 2 → 4"]
    )
    for block in page.locator(".excerpt, .listing").all():
        assert block.evaluate("it => it.scrollWidth <= it.clientWidth")


def test_code_in_a_message_is_set_as_code(page: Page, report: Opener) -> None:
    report(
        'csp { var a in 1..2  require "<b>": a > 2  ask ac3  ask backtrack("none") }\n'
        "csp { var a in 1..2  expect solution.a == 1 }\n"
        "for n in 2..1 { expect true }"
    )
    assert "`" not in (page.locator("main").text_content() or "") + page.inner_text(
        "header"
    )
    expect(page.locator("nav li code").first).to_have_text("expect")
    expect(page.locator("p > code", has_text="<b>").last).to_be_visible()


def test_min_conflicts_marks_what_is_broken_at_each_step(
    page: Page, report: Opener
) -> None:
    report(
        "csp { var a, b in 1..2  require a < b  ask min_conflicts(1, {start: {a: 2, b: 1}}) }"
    )
    player = page.locator(".player")
    broken = player.locator("[data-is~=shown] > .bad-line")
    expect(broken).to_have_count(1)
    player.press("End")
    expect(broken).to_have_count(0)
    expect(player.locator(".variable [data-is~=shown]")).to_have_text(["1", "2"])
    expect(player.locator(".captions p:visible")).to_contain_text("A solution.")


def test_on_paper_the_students_copy_has_room_to_answer(
    page: Page, report: Opener
) -> None:
    report(
        'sliding { text "Slide."  start "123456078"  ask "How?": solution }',
        "--no-answers",
    )
    page.emulate_media(media="print")
    expect(page.locator(".question hr:visible")).to_have_count(3)
    expect(page.locator("main svg:visible")).to_have_count(1)
