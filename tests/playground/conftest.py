"""Serves the built playground, and opens it in the Chromium on PATH."""

import subprocess
from collections.abc import Callable, Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser, BrowserContext, expect

from editor import REPOSITORY, Editor

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def site() -> Iterator[str]:
    """The address of the playground's own server."""
    folder = REPOSITORY / "playground"
    assert (folder / "dist").is_dir(), "run `npm run build` in playground/ first"
    command = ["env", "PORT=0", "node", "--import", "tsx", "build/serve.ts"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield server.stdout.readline().split()[-1]
        server.terminate()


@pytest.fixture
def visitor(browser: Browser) -> Iterator[Callable[..., BrowserContext]]:
    """Makes new visitors. An uncaught error, or a request to another host, fails the test."""
    contexts: list[BrowserContext] = []
    errors: list[str] = []
    requests: list[str] = []

    def make(offline: bool = False, **options: Any) -> BrowserContext:
        context = browser.new_context(reduced_motion="reduce", **options)
        context.set_default_timeout(60_000)
        if not offline:
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        context.on("weberror", lambda it: errors.append(it.error.message))
        context.on("request", lambda it: requests.append(it.url))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert errors == []
    own = ("http://127.0.0.1:", "blob:http://127.0.0.1:")
    assert [it for it in requests if not it.startswith(own)] == []


@pytest.fixture
def editor(visitor: Callable[..., BrowserContext], site: str) -> Editor:
    return Editor(visitor().new_page(), site)
