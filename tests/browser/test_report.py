"""What a reader can do in the page that `puz report` writes."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, expect


def puzzle(page: Page, name: str) -> Locator:
    return page.locator(".puzzle", has=page.locator("h3", has_text=name))


def player(page: Page, lesson: str, name: str) -> Locator:
    page.goto(lesson)
    return puzzle(page, name).locator(".player")


def press(where: Locator, key: str, times: int = 1) -> None:
    for _ in range(times):
        where.press(key)


def corner(element: Locator) -> tuple[int, int]:
    x, y = element.evaluate(
        "it => [it.getBoundingClientRect().x, it.getBoundingClientRect().y + scrollY]"
    )
    return round(x), round(y)


def struck(where: Locator, variable: str) -> Locator:
    return where.locator(".variable", has_text=variable).locator("[data-is~=struck]")


def test_ac3_steps_forwards_and_back(page: Page, lesson: str) -> None:
    ac3 = player(page, lesson, "Three knights")
    queue = ac3.locator(".queue li:visible")
    expect(queue).to_have_count(6)
    expect(ac3.locator(".arc:visible")).to_have_count(0)

    for _ in range(5):
        ac3.get_by_label("Forward").click()
    caption = ac3.locator(".captions p:visible")
    expect(caption).to_contain_text("C[3] loses 2: no value of C[1] in {1, 3}")
    expect(queue).to_have_text(["C[3] → C[1]", "C[3] → C[2]", "C[2] → C[3]"])
    expect(ac3.locator(".arc:visible")).to_have_count(1)
    expect(ac3.locator(".variable[data-is~=lit]")).to_contain_text("C[3]")
    expect(struck(ac3, "C[3]")).to_have_text(["2"])
    expect(struck(ac3, "C[2]")).to_have_text(["1", "3"])
    expect(ac3.locator(".relation:visible td", has_text="✓")).to_have_count(2)

    ac3.get_by_label("Back").click()
    expect(struck(ac3, "C[3]")).to_have_count(0)
    expect(queue).to_have_text(["C[2] → C[3]", "C[3] → C[1]", "C[3] → C[2]"])


def test_a_player_works_by_keyboard(page: Page, lesson: str) -> None:
    ac3 = player(page, lesson, "Three knights")
    for _ in range(12):
        page.keyboard.press("Tab")
        if ac3.evaluate("it => it === document.activeElement"):
            break
    expect(ac3).to_be_focused()
    for key, words in [
        ("ArrowRight", "Step 1 of 7"),
        ("End", "Arc consistent"),
        ("ArrowRight", "Arc consistent"),
        ("ArrowLeft", "Step 7 of 7"),
        ("Home", "Start."),
        ("ArrowLeft", "Start."),
    ]:
        page.keyboard.press(key)
        expect(ac3.locator(".captions p:visible")).to_contain_text(words)
    ac3.get_by_role("button", name="3", exact=True).press("Enter")
    expect(ac3.locator(".captions p:visible")).to_contain_text("Step 3 of 7")


def test_the_search_gives_values_back_when_it_backtracks(
    page: Page, lesson: str
) -> None:
    search = player(page, lesson, "Four queens")
    press(search, "ArrowRight")
    expect(struck(search, "Q[4]")).to_have_text(["1", "4"])
    press(search, "ArrowRight", 4)
    expect(search.locator(".captions p:visible")).to_contain_text("try Q[1] = 2")
    expect(struck(search, "Q[4]")).to_have_text(["2"])


def test_a_sliding_solution_plays_to_its_end(page: Page, lesson: str) -> None:
    tiles = player(page, lesson, "Two moves")
    seven, eight = (tiles.locator(".piece", has_text=name) for name in "78")
    middle = corner(seven)
    press(tiles, "Space")
    expect(tiles.locator(".captions p:visible")).to_have_text("2. Left")
    assert corner(eight) == middle
    press(tiles, "Home")
    assert corner(seven) == middle


def test_a_variation_is_shown_on_the_board(page: Page, lesson: str) -> None:
    problem = player(page, lesson, "Mate in two")
    expect(problem.locator("use:visible")).to_have_count(7)
    problem.get_by_role("button", name="2. b7#").click()
    expect(problem.locator(".captions p:visible")).to_contain_text(
        "1. Ra6! bxa6 2. b7#"
    )
    expect(problem.locator("use:visible")).to_have_count(6)


def test_the_failure_comes_first_with_two_solutions(page: Page, lesson: str) -> None:
    page.goto(lesson)
    expect(page.locator("nav a").first).to_have_text("</script><b>")
    failed = puzzle(page, "</script><b>")
    expect(failed.locator("h3 *, img")).to_have_count(0)
    first, second = map(corner, failed.locator(".diagnostic svg").all())
    assert first[0] < second[0] and first[1] == second[1]


def test_it_fits_a_phone(page: Page, lesson: str) -> None:
    page.set_viewport_size({"width": 320, "height": 640})
    press(player(page, lesson, "Three knights"), "ArrowRight")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_dark_mode_is_for_the_screen_alone(page: Page, lesson: str) -> None:
    page.goto(lesson)
    lettering = page.locator("svg .ink").first
    page.emulate_media(color_scheme="dark")
    expect(lettering).to_have_css("fill", "rgb(230, 234, 238)")
    page.emulate_media(media="print")
    expect(lettering).to_have_css("fill", "rgb(31, 35, 40)")


def test_on_paper_a_solution_is_a_strip(page: Page, lesson: str) -> None:
    tiles = player(page, lesson, "Two moves")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(tiles.locator("svg:visible")).to_have_count(3)
    expect(struck(puzzle(page, "Three knights"), "C[2]")).to_have_count(2)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(tiles.locator(".strip")).to_have_count(0)


def test_it_can_be_read_with_no_script(browser: Browser, lesson: str) -> None:
    page = browser.new_page(java_script_enabled=False)
    page.goto(lesson)
    expect(page.locator(".problem use:visible")).to_have_count(7)
    expect(page.locator(".controls:visible")).to_have_count(0)
    page.close()


def test_a_large_report_builds_a_puzzle_when_it_is_opened(
    page: Page, puz: Callable[..., str], tmp_path: Path
) -> None:
    spec, report = tmp_path / "many.puz", tmp_path / "many.html"
    spec.write_text(
        'for n in 1..1000 { sliding "</noscript> {n}." {'
        '  start "123456078"  ask solution  expect n != 700 } }'
    )
    puz("report", spec, "-o", report)
    page.goto(report.as_uri())
    expect(page.locator(".player")).to_have_count(1)
    page.get_by_role("searchbox").fill("> 999.")
    found = page.locator(".puzzle:visible")
    found.locator("summary").press("Enter")
    press(found.locator(".player"), "End")
    expect(found.locator(".captions p:visible")).to_have_text("2. Left")
    page.locator("nav a").click()
    expect(puzzle(page, " 700.")).to_be_in_viewport()
