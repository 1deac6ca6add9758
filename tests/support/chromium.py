"""Headless browsers, and the example's server on a thread beside it."""

import asyncio
import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from support.example_server import Host

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    path = shutil.which("chromium")
    assert path, "these tests need chromium on PATH (on Debian: apt-get install chromium)"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def firefox():
    """An ordinary Firefox, which Playwright drives over WebDriver BiDi."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "these tests need Firefox on PATH (on Debian: apt-get install firefox-esr)"
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=path,
            firefox_user_prefs={"ui.prefersReducedMotion": 1},
        )
        yield browser
        browser.close()


class Site:
    """A `Host` with a loop of its own, since Playwright's calls block. A context manager."""

    def __init__(self, folder, **options):
        self._folder, self._options = folder, options
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def start(self):
        """Start a new server, on the last one's port if there was one."""
        self.host = Host(self._folder, **self._options)
        self.wait(self.host.__aenter__())
        self.url, self._options["port"] = self.host.url, self.host.port

    def stop(self):
        self.wait(self.host.__aexit__())
        self._options["now"] = self.host.now

    def call(self, function, *arguments):
        """Run a function on the server's thread."""

        async def run():
            return function(*arguments)

        return self.wait(run())

    def skip(self, seconds, silent=()):
        self.call(self.host.skip, seconds, silent)

    def wait(self, coroutine):
        """Run a coroutine on the server's thread."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)
