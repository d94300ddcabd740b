"""A review server of the test's own, and Chromium to look at it."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Page, sync_playwright

from tablemill.jobs.options import Options
from tablemill.jobs.review.server import review_server


@contextmanager
def served(store: Path) -> Iterator[str]:
    with review_server(store, 0, Options()) as (server, address):
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield address
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def browser(address: str) -> Iterator[Page]:
    """Open a page. It may raise no error, break no policy and ask nothing of another address."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    faults: list[object] = []
    with sync_playwright() as playwright:
        window = playwright.chromium.launch(executable_path=chromium)
        page = window.new_page(viewport={"width": 1400, "height": 800})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page.goto(address)
        yield page
    assert faults == []
