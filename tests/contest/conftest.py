"""A club for each test."""

import pytest
from support.contests import Club

from jackpot.arena.isolation import fork_server


@pytest.fixture
def club(tmp_path, monkeypatch):
    # Starting the fork server costs more than most of these contests, so they share one.
    monkeypatch.setattr(fork_server, "stop", lambda: None)
    return Club(tmp_path)


@pytest.fixture(scope="module", autouse=True)
def _no_server_is_left():
    yield
    fork_server.stop()
