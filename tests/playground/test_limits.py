"""Whatever ends a run, it is no answer, the text stays, and the next run works."""

import json

import pytest
from playwright.sync_api import expect

from editor import ENDLESS, Editor

DEEP = "def f0(n) = n\n" + "".join(f"def f{i + 1}(n) = f{i}(n) + 1\n" for i in range(3000))

# Makes every worker's module fail in the given way when it runs a spec that says "crash".
FAULTY = """(fault => {
  const Original = Blob;
  const prelude = `{
    const Real = WebAssembly.Instance;
    WebAssembly.Instance = function (module, imports) {
      const { milliseconds } = imports.browser;
      imports.browser.milliseconds = () => {
        if (self.crashes) { ${fault} }
        return milliseconds();
      };
      return new Real(module, imports);
    };
    addEventListener("message", ({ data }) => {
      self.crashes = data.kind === "run" && data.request.spec.text.includes("crash");
    });
  }`;
  window.Blob = function (parts, options) {
    return new Original(options?.type === "text/javascript" ? [prelude, ...parts] : parts, options);
  };
})"""


def recovers(editor: Editor, text: str) -> None:
    assert editor.text() == text
    editor.replace("ask 6 * 7")
    expect(editor.answers.locator(".answer")).to_have_text("42")


def test_a_long_search_shows_progress_and_can_be_stopped(editor: Editor) -> None:
    editor.open(ENDLESS)
    expect(editor.page.locator("#progress")).to_contain_text("nodes")
    editor.content.locator(".call").first.hover()
    expect(editor.page.locator(".explanation")).to_contain_text("perft")
    editor.press("Download")
    editor.press("The report")
    expect(editor.notice).to_contain_text("not ready")
    editor.press("Stop")
    editor.ends("undecided")
    expect(editor.answers).to_contain_text("undecided[interrupted]")
    expect(editor.answers.locator(".answer")).to_have_text("20")
    recovers(editor, ENDLESS)


def test_typing_ends_a_long_search(editor: Editor) -> None:
    editor.open(ENDLESS)
    editor.page.select_option("#time-limit", "0")
    expect(editor.page.locator("#progress")).to_contain_text("Endless")
    recovers(editor, ENDLESS)


def test_each_puzzle_has_its_own_time(editor: Editor) -> None:
    text = ENDLESS + 'board { position "startpos"; expect perft(2) == 400 }'
    editor.open(text)
    editor.page.select_option("#time-limit", "1")
    expect(editor.status).to_have_text("1 undecided, 1 passed, 1 answered")
    expect(editor.answers).to_contain_text("undecided[out-of-time]")
    expect(editor.answers).to_contain_text("choose a longer time limit")
    recovers(editor, text)


def test_running_out_of_memory(editor: Editor) -> None:
    text = "".join(f"let a{i} = list({i}..9000000)\n" for i in range(40)) + "expect true"
    editor.open(text)
    editor.ends("undecided")
    expect(editor.answers).to_contain_text("undecided[out-of-memory]")
    recovers(editor, text)


def test_running_out_of_stack(editor: Editor) -> None:
    text = DEEP + "expect f3000(0) == 3000"
    editor.open(text)
    editor.ends("undecided")
    expect(editor.answers).to_contain_text("the browser's stack ran out")
    assert json.loads(editor.download("The answers as data"))["summary"]["passed"] == 0
    recovers(editor, text)


@pytest.mark.parametrize(
    ("fault", "state", "code"),
    [
        (
            "throw new WebAssembly.RuntimeError('unreachable')",
            "undecided",
            "out-of-memory",
        ),
        (
            "throw new WebAssembly.RuntimeError('divide by zero')",
            "invalid",
            "internal-error",
        ),
        (
            "imports.browser.write_panic(1 << 24, 1); throw 'unreachable'",
            "invalid",
            "internal-error",
        ),
    ],
)
def test_a_trap(editor: Editor, fault: str, state: str, code: str) -> None:
    editor.page.add_init_script(f"{FAULTY}({json.dumps(fault)})")
    editor.open("expect true  # crash")
    editor.ends(state)
    expect(editor.answers).to_contain_text(f"[{code}]")
    recovers(editor, "expect true  # crash")


def test_the_text_is_kept_when_the_core_cannot_be_fetched(editor: Editor) -> None:
    editor.page.route("**/*.wasm", lambda route: route.fulfill(status=404))
    editor.open("ask 1")
    editor.append("2")
    editor.ends("broken")
    editor.page.unroute("**/*.wasm")
    editor.page.reload()
    expect(editor.answers.locator(".answer")).to_have_text("12")


def test_a_run_that_the_system_ended_waits_to_be_asked_for(editor: Editor) -> None:
    editor.page.add_init_script("if (window === top) sessionStorage.setItem('puz:running', 'yes')")
    editor.open("ask 7")
    editor.ends("held")
    editor.press("Run")
    expect(editor.answers.locator(".answer")).to_have_text("7")
