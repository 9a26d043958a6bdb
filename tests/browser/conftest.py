import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.needs import lacking
from tests.browser.visitor import DESKTOP, Visitor
from tests.serving import Server

BROWSERS = [
    os.environ.get("CHROMIUM", "chromium"),
    *("chromium-browser", "google-chrome", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
ARGUMENTS = [
    "--host-resolver-rules=MAP stud.test 127.0.0.1",
    "--no-proxy-server",
    # Chromium would start a process for each visitor's address bar, costing as much as the page itself.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,HttpsUpgrades,PaintHolding",
]
expect.set_options(timeout=30_000)


def pytest_itemcollected(item):
    """A browser on a busy machine can miss a wait. A real fault fails every time, and each rerun is reported."""
    item.add_marker(pytest.mark.flaky(reruns=2))


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright runs, no other test can start an event loop."""
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, [*BROWSERS, playwright.chromium.executable_path])), None)
        if not found:
            lacking("no browser: install Chromium or Chrome, or set CHROMIUM to its path")
        yield playwright.chromium.launch(executable_path=Path(found), args=ARGUMENTS)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that need nothing but a new player, so that the odds workers start once."""
    server = Server(tmp_path_factory.mktemp("shared") / "casino.db")
    yield server
    server.stop()


@pytest.fixture
def visit(browser, server):
    """Open a page as a new visitor. The test fails if the console shows an error that it didn't expect."""
    visitors = []

    def visit(path="/", size=DESKTOP, host=None, animated=False, site=None):
        context = browser.new_context(viewport=size, reduced_motion="no-preference" if animated else "reduce")
        visitors.append(Visitor(context.new_page()))
        visitors[-1].page.goto((site or (f"http://{host}:{server.port}" if host else server.url)) + path)
        return visitors[-1]

    yield visit
    errors = [error for visitor in visitors for error in visitor.unexpected_errors()]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []
