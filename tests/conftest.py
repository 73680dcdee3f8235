"""The Chromium on PATH, for the tests of the report and of the playground."""

import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, sync_playwright


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    names = ("chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, "there is no Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)
