"""The editor, and the answers beside it."""

import re

from playwright.sync_api import expect

from editor import REPOSITORY, Editor


def test_answers_follow_the_typing(editor: Editor) -> None:
    editor.open("ask 6 * 7")
    expect(editor.answers.locator(".answer")).to_have_text("42")
    editor.append(" + 100")
    expect(editor.answers.locator(".answer")).to_have_text("142")
    expect(editor.page.locator("[data-hint]")).to_have_attribute("data-hint", "= 142")
    editor.append("\nexpect 1 == 2")
    expect(editor.status).to_have_text("1 failed, 1 answered")


def test_marks_and_colours_are_in_place_after_wide_characters(editor: Editor) -> None:
    editor.open('let a = "é♞😀"  # 😀\r\nlet total = 1\r\nask len(a) + totl')
    expect(editor.page.locator(".cm-lintRange-error")).to_have_text("totl")
    expect(editor.content.locator(".string")).to_have_text('"é♞😀"')
    expect(editor.content.locator(".comment")).to_have_text("# 😀")
    expect(editor.content.locator(".keyword")).to_have_text(["let", "let", "ask"])
    editor.content.press("F8")
    expect(editor.page.locator(".cm-diagnostic")).to_contain_text("did you mean `total`?")


def test_completion_and_hover(editor: Editor) -> None:
    editor.open("# The <b>😀 side.\nlet side_length = 3\n")
    editor.append("ask side_l")
    expect(editor.page.get_by_role("option", name="side_length")).to_be_visible()
    editor.page.keyboard.press("Control+Space")
    # The list ignores keys for a moment after it opens.
    editor.page.wait_for_timeout(300)
    editor.page.keyboard.press("Tab")
    expect(editor.answers.locator(".answer")).to_have_text("3")
    editor.page.keyboard.press("Control+i")
    expect(editor.page.locator(".explanation")).to_contain_text("# The <b>😀 side.")
    editor.replace("ask gcd(4, 6)")
    expect(editor.page.locator("[data-hint]")).to_have_attribute("data-hint", "= 2")
    editor.content.locator(".call", has_text="gcd").hover()
    expect(editor.page.locator(".explanation")).to_contain_text("greatest common divisor")


def test_formatting_can_be_undone_and_leaves_broken_text_alone(editor: Editor) -> None:
    editor.open("ask   [1,2]")
    editor.press("Format")
    expect(editor.content).to_contain_text("ask [1, 2]")
    editor.content.press("Control+z")
    assert editor.text() == "ask   [1,2]"
    editor.replace("ask   [1,")
    editor.press("Format")
    expect(editor.notice).to_contain_text("syntax errors")
    assert editor.text() == "ask   [1,"


def test_a_block_is_indented_as_it_is_typed(editor: Editor) -> None:
    editor.open("")
    editor.append("csp {\nvar x in 1..1\nexpect unique\n}")
    editor.ends("passed")
    assert editor.text() == "csp {\n  var x in 1..1\n  expect unique\n}"


def test_the_steppers_and_links_of_the_report_work(editor: Editor) -> None:
    editor.open((REPOSITORY / "specs/lessons/arc-consistency.puz").read_text())
    editor.answers.locator("nav a").last.click()
    player = editor.answers.locator(".player").last
    player.locator("[data-do=next]").click()
    expect(player).to_have_attribute("data-step", "1")
    editor.page.keyboard.press("ArrowRight")
    expect(player).to_have_attribute("data-step", "2")


def test_an_edit_resets_only_the_steppers_that_it_changes(editor: Editor) -> None:
    spec = "csp {{ var a, b in 1..{}; require a < b; ask ac3 }}\nask 1"
    editor.open(spec.format(3))
    player = editor.answers.locator(".player")
    player.locator("[data-do=next]").click()
    editor.append("2")
    expect(editor.answers.locator(".answer")).to_have_text("12")
    expect(player).to_have_attribute("data-step", "1")
    editor.replace(spec.format(4))
    expect(editor.answers.locator(".answer")).to_have_text("1")
    expect(player).not_to_have_attribute("data-step", "1")


def test_a_folded_puzzle_follows_an_edit(editor: Editor) -> None:
    spec = "for n in 1..70 {{ csp {{ var a in 1..1; ask n * {} }} }}"
    editor.open(spec.format(10))
    for factor in (10, 11):
        editor.replace(spec.format(factor))
        editor.ends("passed")
        puzzle = editor.answers.locator(".puzzle:not([open])").first
        expect(puzzle).to_have_id("p0-0")
        puzzle.locator("summary").click()
        expect(editor.answers.locator("#p0-0 .answer")).to_have_text(str(factor))


def test_pasted_puzzles_become_specs(editor: Editor) -> None:
    sudoku = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    for number, (pasted, stated, shown) in enumerate(
        [
            ("https://puzz.link/p?slither/3/2/cd", "std/slitherlink", "unique"),
            (sudoku, "std/sudoku", "passed"),
            ("6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1", "position", "shortest_mate"),
        ]
    ):
        editor.open("ask 1\n", f"{number}.puz")
        editor.paste(pasted)
        editor.press("Make a spec of it")
        expect(editor.content).to_contain_text(stated)
        expect(editor.answers).to_contain_text(shown)
        expect(editor.status).not_to_contain_text("error")
        editor.page.go_back()
        expect(editor.page.locator("#name")).to_have_value(f"{number}.puz")
        assert editor.text() == "ask 1\n"


def test_dropped_files_are_loaded_and_kept(editor: Editor) -> None:
    editor.open('ask sum(row.n for row in load("zahlen.csv"))')
    expect(editor.answers).to_contain_text("drop the file on this page")
    editor.drop("zahlen.csv", "name,n\nÄ,20\nB,22\n".encode("utf-16"))
    expect(editor.answers.locator(".answer")).to_have_text("42")
    editor.page.reload()
    expect(editor.answers.locator(".answer")).to_have_text("42")
    editor.drop("zahlen.csv", "name,n\nÄ,1\n".encode("latin-1"))
    expect(editor.notice).to_contain_text("not UTF-8")
    editor.press("Remove zahlen.csv")
    editor.ends("invalid")


def test_a_dropped_spec_is_opened_unless_it_is_imported(editor: Editor) -> None:
    editor.open('import "rules.puz"\nask n')
    editor.drop("rules.puz", b"let n = 5")
    expect(editor.answers.locator(".answer")).to_have_text("5")
    editor.drop("other.puz", b"ask 6")
    expect(editor.answers.locator(".answer")).to_have_text("6")
    editor.page.go_back()
    expect(editor.answers.locator(".answer")).to_have_text("5")


def test_a_handout_says_what_it_lacks(editor: Editor) -> None:
    editor.open('ask "Find it.": 123 * 1000\nask 2')
    editor.ends("passed")
    handout = editor.download("The handout")
    assert "Find it." in handout
    assert "123000" not in handout
    expect(editor.notice).to_contain_text(re.compile("leaves out 1 question"))
    editor.replace("ask nothing")
    editor.ends("invalid")
    editor.press("Download")
    editor.press("The handout")
    expect(editor.notice).to_contain_text("Nothing was downloaded")
