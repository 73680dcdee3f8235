"""No work is lost, and a stranger's link does no harm."""

from collections.abc import Callable

import pytest
from playwright.sync_api import BrowserContext, expect

from editor import Editor, fragment

FILL_STORAGE = """() => {
  for (let size = 1 << 22, key = 0; size >= 1; ) {
    try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def drafts(editor: Editor) -> list[str]:
    editor.page.goto(editor.site)
    return sorted(editor.page.locator("#drafts code").all_inner_texts())


def test_work_survives_a_reload_a_link_and_an_example(editor: Editor) -> None:
    editor.open("ask 1")
    editor.append("23")
    editor.page.reload()
    expect(editor.answers.locator(".answer")).to_have_text("123")
    editor.open("ask 4")
    expect(editor.answers.locator(".answer")).to_have_text("4")
    editor.append("56")
    editor.page.get_by_role("link", name="Examples").click()
    editor.page.get_by_role("link", name="Three knights").click()
    editor.ends("passed")
    assert drafts(editor) == ["ask 123", "ask 456"]
    editor.page.once("dialog", lambda dialog: dialog.accept())
    editor.page.get_by_role("button", name="Delete").first.click()
    editor.page.locator("#drafts a").click()
    expect(editor.answers.locator(".answer")).to_have_text("123")


def test_two_tabs_do_not_overwrite_each_other(editor: Editor) -> None:
    editor.open("ask 1")
    editor.append("0")
    other = Editor(editor.page.context.new_page(), editor.site)
    other.page.goto(editor.page.url)
    other.append("2")
    other.ends("passed")
    editor.append("3")
    assert drafts(editor) == ["ask 102", "ask 103"]


def test_full_storage_is_told_and_guards_the_text(editor: Editor) -> None:
    editor.open("ask 1")
    editor.page.evaluate(FILL_STORAGE)
    editor.append("2")
    expect(editor.page.get_by_role("alert")).to_contain_text("cannot save")
    with editor.page.expect_event("dialog") as asked:
        editor.page.once("dialog", lambda dialog: dialog.dismiss())
        editor.page.get_by_role("link", name="New").click()
    assert "not saved" in asked.value.message
    assert editor.text() == "ask 12"


def test_a_link_opens_for_someone_else(
    editor: Editor, visitor: Callable[..., BrowserContext]
) -> None:
    text = '# ♞ 😀\nask load("n.json")'
    editor.open(text, "für dich.puz", {"n.json": "[7]"})
    editor.press("Share")
    expect(editor.notice).to_contain_text("the spec and n.json")
    other = Editor(visitor().new_page(), editor.site)
    other.page.goto(editor.page.get_by_label("Link").input_value())
    expect(other.answers.locator(".answer")).to_have_text("[7]")
    assert other.text() == text
    editor.append(" ")
    expect(editor.notice).to_be_empty()


@pytest.mark.parametrize(
    "link",
    [
        fragment("expect 1 == 1\nexpect 1 == 2")[:-3],
        "#spec=%%%",
        fragment(" " * (50 << 20)),
    ],
    ids=["cut short", "no base64", "too large"],
)
def test_a_damaged_link_is_refused_whole(editor: Editor, link: str) -> None:
    editor.page.goto(f"{editor.site}edit.html{link}")
    expect(editor.notice).to_contain_text("cut short or damaged")
    assert editor.text() == ""


def test_a_strangers_text_stays_text(editor: Editor) -> None:
    markup = "</noscript></svg><img src=bait onerror=alert(1)><script>alert(1)</script>"
    text = f"""# {markup}
csp "{markup}" {{
  text "{markup}"
  var x in ["{markup}"]
  ask "{markup}": solution
  ask graph
  expect "{markup}": x == 1
}}
ask load("{editor.site}bait")"""
    seen: list[str] = []
    editor.page.on("request", lambda request: seen.append(request.url))
    editor.page.on("dialog", lambda dialog: seen.append("bait"))
    editor.page.goto(f"{editor.site}edit.html{fragment(text, '<img src=bait>.html', {markup: ''})}")
    editor.ends("invalid")
    expect(editor.answers.locator("h3").first).to_have_text(markup)
    expect(editor.page.locator("#name")).to_have_value("<img src=bait>.html.puz")
    expect(editor.page.locator("img[src=bait]")).to_have_count(0)
    expect(editor.answers.locator("img, script")).to_have_count(0)
    editor.append(" ")
    assert drafts(editor) == [f"# {markup}"]
    assert [it for it in seen if "bait" in it] == []


def test_even_markup_in_the_frame_can_do_nothing(editor: Editor) -> None:
    """What would happen if the report failed to escape something."""
    bait = f"{editor.site}bait"
    reached: list[str] = []
    editor.page.context.route("**/bait*", lambda route: reached.append(route.request.url))
    editor.open("ask 1")
    expect(editor.answers.locator(".answer")).to_have_text("1")
    body = f"""<p id=planted>planted</p><img src={bait} onerror="planted.remove()">
        <svg onload="planted.remove()"><image href={bait} /></svg><script>planted.remove()</script>
        <link rel=stylesheet href={bait}><style>@import "{bait}"; p {{ background: url({bait}) }}</style>
        <iframe src={bait}></iframe><iframe srcdoc="<script>parent.planted.remove()</script>"></iframe>
        <video src={bait}></video><object data={bait}></object>
        <a href={bait} target=_top>link</a><form action={bait}><button>send</button></form>"""
    send = "body => frames[0].postMessage(body, '*')"
    editor.page.evaluate(send, body)
    editor.answers.get_by_text("link").click()
    editor.answers.get_by_text("send").click()
    expect(editor.answers.locator("#planted")).to_be_visible()
    assert editor.answers.evaluate("() => origin") == "null"
    with editor.page.expect_console_message(lambda it: "frame-src" in it.text):
        editor.page.evaluate(send, f'<meta http-equiv=refresh content="0;url={bait}">')
    assert reached == []
