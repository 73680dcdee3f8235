"""The gallery and the manual; a phone, the dark, the keyboard, and no network."""

import re
import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from playwright.sync_api import BrowserContext, Route, expect

from editor import REPOSITORY, Editor

DIST = REPOSITORY / "playground/dist"
Visitor = Callable[..., BrowserContext]


def test_the_gallery_has_every_example(editor: Editor) -> None:
    editor.page.goto(editor.site)
    examples = [it for it in REPOSITORY.glob("specs/*/*.puz") if it.parent.name != "std"]
    expect(editor.page.locator(".cards a")).to_have_count(len(examples))
    expect(editor.page.locator("#yours")).to_be_hidden()
    editor.page.get_by_role("link", name="Grading").click()
    editor.ends("passed")
    expect(editor.page.locator("#files")).to_contain_text("grading.csv")


def test_the_gallery_makes_a_spec_of_an_address(editor: Editor) -> None:
    for address, shown in [
        ("slither/3/2/cd", editor.content),
        ("slither/9/9/c", editor.notice),
    ]:
        editor.page.goto(editor.site)
        editor.page.get_by_role("textbox").fill(f"https://puzz.link/p?{address}")
        editor.press("Make a spec of it")
        expect(shown).to_contain_text("std/slitherlink" if shown is editor.content else "no puzzle")


def test_every_example_of_the_manual_does_what_its_page_says(editor: Editor) -> None:
    ends = {"fails": "failed", "refused": "invalid"}
    for source in [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/**/*.md"))]:
        marks = re.findall(r"^```puz\b,?(.*)", source.read_text(encoding="utf-8"), re.MULTILINE)
        name = source.relative_to(REPOSITORY).as_posix().replace("README", "index")
        page = (DIST / "manual" / name).with_suffix(".html").read_text(encoding="utf-8")
        links = re.findall(r'(edit\.html#[^"]*)">Open in the editor', page)
        for mark, link in zip(marks, links, strict=True):
            editor.page.goto(editor.site + link, wait_until="commit")
            editor.ends(ends.get(mark, "passed"))
            editor.page.evaluate("delete document.body.dataset.state")


def test_every_link_leads_somewhere() -> None:
    pages = {it: it.read_text(encoding="utf-8") for it in DIST.resolve().rglob("*.html")}
    assert len(pages) > 30
    for path, page in pages.items():
        for file, place in re.findall(r'(?:href|src)="([^"#:]*)(?:#([^"]*))?"', page):
            target = (path.parent / file).resolve() if file else path
            assert target.is_file(), f"{path}: {file}"
            if place and target.name != "edit.html":
                assert f'id="{unquote(place)}"' in pages[target], f"{path}: {file}#{place}"


def test_offline_from_a_folder_of_any_server(visitor: Visitor) -> None:
    handler = partial(SimpleHTTPRequestHandler, directory=DIST.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/dist/"
        editor = Editor(visitor(offline=True).new_page(), site)
        editor.page.goto(site)
        editor.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        server.shutdown()
    editor.page.goto(site)
    editor.page.get_by_role("link", name="The tutorial").click()
    editor.page.get_by_role("link", name="Open in the editor").first.click()
    expect(editor.status).to_contain_text(re.compile("answered|passed"))


def test_a_phone_in_the_dark(visitor: Visitor, site: str) -> None:
    size = {"width": 360, "height": 640}
    phone = visitor(viewport=size, is_mobile=True, has_touch=True, color_scheme="dark")
    editor = Editor(phone.new_page(), site)
    for path in ["", "manual/docs/reference.html", "edit.html#new"]:
        editor.page.goto(site + path)
        assert editor.page.evaluate("document.documentElement.scrollWidth") == 360, path
    editor.ends("passed")
    expect(editor.status).to_be_in_viewport()
    expect(editor.page.locator(".cm-editor")).to_have_css("background-color", "rgb(26, 31, 37)")
    editor.page.get_by_text("Answers", exact=True).tap()
    expect(editor.content).to_be_hidden()
    expect(editor.answers.locator("h3")).to_be_in_viewport()
    expect(editor.answers).to_have_css("background-color", "rgb(17, 20, 24)")


def test_the_keyboard_alone(editor: Editor) -> None:
    page, keys = editor.page, editor.page.keyboard

    def tab_to(selector: str) -> None:
        for _ in range(40):
            keys.press("Tab")
            if page.evaluate("it => document.activeElement.matches(it)", selector):
                return
        raise AssertionError(f"Tab does not reach {selector}")

    page.goto(editor.site)
    tab_to(".cards a")
    keys.press("Enter")
    editor.ends("passed")
    tab_to("[popovertarget]")
    keys.press("Enter")
    tab_to("[value=report]")
    with page.expect_download():
        keys.press("Enter")
    tab_to(".cm-content")
    keys.type("ask   5\n")
    keys.press("Shift+Alt+F")
    expect(editor.answers.locator(".answer").first).to_have_text("5")
    with page.expect_download() as saved:
        expect(editor.content.locator(".cm-line").first).to_have_js_property("textContent", "ask 5")
        keys.press("Control+s")
    assert saved.value.path().read_text().startswith("ask 5\n")
    tab_to("iframe")
    tab_to("#run")


def test_an_example_needs_only_the_first_part_of_the_core(editor: Editor) -> None:
    editor.page.route("**/rest-*", lambda route: route.abort())
    editor.open((REPOSITORY / "specs/pencil/sudoku.puz").read_text())
    editor.ends("passed")
    editor.press("Download")
    editor.press("The report")
    expect(editor.notice).to_contain_text("Nothing was downloaded")
    editor.page.unroute("**/rest-*")
    assert "Sudoku" in editor.download("The report")


def test_a_spec_that_needs_the_rest_of_the_core_waits_for_it(editor: Editor) -> None:
    held: list[Route] = []
    editor.page.route("**/rest-*", lambda route: held.append(route))
    with editor.page.expect_request("**/rest-*"):
        editor.open('expect load("a.json") == {n: [1]}', files={"a.json": '{"n": [1]}'})
    editor.ends("running")
    held[0].continue_()
    editor.ends("passed")
