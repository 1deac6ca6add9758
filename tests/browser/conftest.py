"""One Chromium for the session, and a fresh server for each test."""

import json

import pytest
from playwright.sync_api import expect
from support.chromium import DESKTOP, Site, chromium
from support.example_server import BOTS, Passer

PATIENCE_MS = 30_000  # Only a test that is failing ever waits this long.
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def site(tmp_path, monkeypatch):
    """The server. Its clock stands still, and its "easy" bots only pass."""
    monkeypatch.setitem(BOTS, "easy", Passer)
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def visit(browser, site):
    """Open a URL in a browser of its own. The page keeps what its websockets get in ``heard``.

    The test fails if any page has a script error, breaks its content policy, or asks another host.
    Motion is off unless asked for, since drawing it without a GPU is most of a test's cost.
    """
    contexts, faults = [], []

    def visit(url, device=DESKTOP, motion="reduce"):
        contexts.append(browser.new_context(**device, reduced_motion=motion))
        page = contexts[-1].new_page()
        # The page's countdowns stand still too, so that a busy machine misses nothing.
        page.add_init_script("performance.now = () => 0")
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
    for context in contexts:
        context.close()
    assert faults == []
