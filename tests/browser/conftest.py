"""One browser for each module of the table's tests, and a fresh server for each test."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.chromium import DESKTOP, PHONE, Site, chromium, firefox
from support.example_server import BOTS, Passer

PATIENCE_MS = 30_000  # Only a test that is failing ever waits this long.
expect.set_options(timeout=PATIENCE_MS)
BROWSERS = {"chromium": chromium, "firefox": firefox}


def pytest_addoption(parser):
    parser.addoption("--browser", choices=list(BROWSERS), default="chromium")


@pytest.fixture(scope="module")
def browser(request):
    with BROWSERS[request.config.getoption("browser")]() as browser:
        yield browser


@pytest.fixture(scope="module")
def windows(browser):
    """Three people's browsers. Tests share them, since a window costs far more than a tab."""
    devices = {"desktop": DESKTOP, "phone": PHONE, "watcher": PHONE}
    contexts = {name: browser.new_context(**device) for name, device in devices.items()}
    for context in contexts.values():
        context.add_init_script(path=Path(__file__).with_name("page_hooks.js"))
        context.new_page()  # To keep the window open.
    return contexts


@pytest.fixture
def settings():
    """The server's settings, for a test to parametrize."""
    return {}


@pytest.fixture
def site(tmp_path, monkeypatch, settings):
    """The server. Its clock stands still, and the bots that the page offers first only pass."""
    monkeypatch.setitem(BOTS, "level2", Passer)
    with Site(tmp_path / "data", **settings) as site:
        yield site


@pytest.fixture
def visit(windows, site):
    """Open a URL in one of the windows, perhaps after a script of the test's own.

    The test fails if any page has a script error or breaks its content policy.
    """
    pages, faults = [], []

    def visit(url, window="desktop", script=None):
        page = windows[window].new_page()
        pages.append(page)
        # Motion is costly to draw without a GPU, so one window has it for all.
        page.emulate_media(reduced_motion="no-preference" if window == "watcher" else "reduce")
        page.on("pageerror", lambda error: faults.append(error))
        if script:
            page.add_init_script(script)
        page.goto(url)
        return page

    yield visit
    for page in pages:
        if not page.is_closed():
            faults += page.evaluate(
                "() => { try { localStorage.clear() } catch {}; return faults }"
            )
            page.close()
    assert faults == []
