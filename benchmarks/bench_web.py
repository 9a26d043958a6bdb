"""From starting the server to a playable hand in Chromium, the page's size, and a hint over HTTP."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import httpx
from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import Row, timed
from stress.harness import ServerProcess


def first_visit(browser: Browser, db: Path) -> tuple[float, int]:
    """Seconds until the deal button works, with a new database and an empty cache, and the bytes loaded."""
    page, loaded = browser.new_page(), []
    page.on("response", lambda response: loaded.append(response))
    start = time.perf_counter()
    with ServerProcess(db) as server:
        page.goto(server.url)
        page.wait_for_function("() => document.querySelector('[data-command=deal][aria-disabled=false]')")
        taken = time.perf_counter() - start
        size = sum(len(response.body()) for response in loaded if response.request.method != "HEAD")
        page.close()
    return taken, size


def hints(db: Path) -> list[float]:
    """On fresh hands from the server's start, so that anything loaded on first use would show."""
    times = []
    with ServerProcess(db) as server, httpx.Client(base_url=f"{server.url}/api", trust_env=False) as api:
        api.post("/session")
        scene = api.post("/table").json()
        for _ in range(100):
            scene = api.post("/table/bet", json={"commitment": scene["table"]["commitment"], "ante": 1}).json()
            time.sleep(0.02)
            start = time.perf_counter()
            api.post("/table/hint").raise_for_status()
            times.append(time.perf_counter() - start)
            scene = api.post("/table/act", json={"round": scene["table"]["round"]["id"], "action": "fold"}).json()
    return times


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            visits = [first_visit(browser, Path(folder, f"{number}.db")) for number in range(5)]
        yield timed("From `serve` to a playable hand", statistics.median(taken for taken, _ in visits), 2)
        yield Row("The table page, uncompressed", f"{visits[0][1] / 1000:.0f} kB", "300 kB", visits[0][1] < 300_000)
        times = hints(Path(folder, "hints.db"))
        yield timed("A hint over HTTP, median", statistics.median(times), 0.02)
        yield timed("A hint over HTTP, slowest of 100", max(times), 0.02)
