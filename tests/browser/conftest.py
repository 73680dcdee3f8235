"""Runs puz, and opens what it writes in the Chromium on PATH."""

import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def puz() -> Callable[..., str]:
    """Runs the binary that PUZ names, or the debug build, and gives its output."""
    binary = os.environ.get("PUZ", HERE.parents[1] / "target/debug/puz")

    def run(*arguments: str | Path) -> str:
        done = subprocess.run(
            [binary, *arguments], capture_output=True, encoding="utf-8", check=False
        )
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def lesson(puz: Callable[..., str], tmp_path_factory: pytest.TempPathFactory) -> str:
    """The address of the report on lesson.puz."""
    path = tmp_path_factory.mktemp("report") / "lesson.html"
    puz("report", HERE / "lesson.puz", "-o", path)
    return path.as_uri()


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """A page that fails the test if it logs anything, or asks for more than itself."""
    page = browser.new_page(reduced_motion="reduce")
    complaints: list[str] = []
    requests: list[str] = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert complaints == []
    assert len(requests) == 1
