"""One Chromium for the session, and a fresh server for each test."""

import json

import pytest
from playwright.sync_api import expect
from support.chromium import DESKTOP, PHONE, Site, chromium
from support.example_server import BOTS, Passer

PATIENCE_MS = 30_000  # Only a test that is failing ever waits this long.
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def windows():
    """Three people's browsers. Tests share them, since a window costs far more than a tab."""
    with chromium() as browser:
        devices = {"desktop": DESKTOP, "phone": PHONE, "watcher": PHONE}
        contexts = {name: browser.new_context(**device) for name, device in devices.items()}
        for context in contexts.values():
            # Countdowns stand still in the page too, so that a busy machine misses nothing.
            context.add_init_script("performance.now = () => 0")
            context.new_page()  # To keep the window open.
        yield contexts


@pytest.fixture
def site(tmp_path, monkeypatch):
    """The server. Its clock stands still, and its "easy" bots only pass."""
    monkeypatch.setitem(BOTS, "easy", Passer)
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def visit(windows, site):
    """Open a URL in one of the windows. The page keeps what its websockets get in ``heard``.

    The test fails if any page has a script error, breaks its content policy, or asks another host.
    """
    pages, faults = [], []

    def visit(url, window="desktop"):
        page = windows[window].new_page()
        pages.append(page)
        # Motion is costly to draw without a GPU, so one window has it for all.
        page.emulate_media(reduced_motion="no-preference" if window == "watcher" else "reduce")
        page.heard = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.on("request", lambda asked: asked.url.startswith(site.url) or faults.append(asked.url))
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda t: page.heard.append(json.loads(t))),
        )
        page.goto(url)
        return page

    yield visit
    for page in pages:
        if page.url.startswith(site.url):
            page.evaluate("localStorage.clear()")
        page.close()
    assert faults == []
