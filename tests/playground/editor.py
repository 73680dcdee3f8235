"""The editor's page, as a user works it."""

import base64
import json
import os
import subprocess
import zlib
from collections.abc import Mapping
from pathlib import Path

from playwright.sync_api import Page, expect

REPOSITORY = Path(__file__).parents[2]

ENDLESS = """board "Endless" {
  position "startpos"
  ask "quick": perft(1)
  expect perft(12) > 0
}
"""

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const options = { dataTransfer, bubbles: true, cancelable: true };
  document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", options));
}"""


def puz(*arguments: str | Path, cwd: Path = REPOSITORY) -> str:
    """The output of the binary that PUZ names, or of the debug build."""
    binary = os.environ.get("PUZ", REPOSITORY / "target/debug/puz")
    done = subprocess.run(
        [binary, *arguments],
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.stdout, done.stderr
    return done.stdout


def fragment(text: str, name: str = "a.puz", files: Mapping[str, str] | None = None) -> str:
    packed = zlib.compress(json.dumps({"name": name, "text": text, "files": files or {}}).encode())
    return "#spec=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


class Editor:
    def __init__(self, page: Page, site: str) -> None:
        self.page, self.site = page, site
        self.content = page.get_by_role("textbox", name="Spec", exact=True)
        self.answers = page.frame_locator("#answers iframe").locator("body")
        self.status = page.locator("#status")
        self.notice = page.locator("#notice")

    def open(self, text: str, name: str = "a.puz", files: Mapping[str, str] | None = None) -> None:
        self.page.goto(f"{self.site}edit.html{fragment(text, name, files)}")
        expect(self.page.locator("#name")).to_have_value(name)

    def ends(self, state: str) -> None:
        expect(self.page.locator("body")).to_have_attribute("data-state", state)

    def replace(self, text: str) -> None:
        self.content.press("Control+a")
        self.page.keyboard.insert_text(text)

    def append(self, text: str) -> None:
        self.content.press("Control+End")
        self.page.keyboard.type(text)

    def paste(self, text: str) -> None:
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.content.press("Control+v")

    def drop(self, name: str, content: bytes) -> None:
        self.page.evaluate(DROP, [name, list(content)])

    def press(self, button: str) -> None:
        self.page.get_by_role("button", name=button).click()

    def download(self, what: str) -> str:
        self.press("Download")
        with self.page.expect_download() as started:
            self.press(what)
        return started.value.path().read_text(encoding="utf-8")

    def text(self) -> str:
        return self.download("The spec")
