"""The example's "easy" bots only pass here, and its server may log no unexpected error."""

import pytest
from support.example_server import BOTS, Passer


@pytest.fixture(autouse=True)
def _passers(monkeypatch):
    monkeypatch.setitem(BOTS, "easy", Passer)


@pytest.fixture(autouse=True)
def _no_crashes(caplog):
    yield
    libraries = ("aiohttp", "asyncio")
    assert [r for r in caplog.get_records("call") if r.name.startswith(libraries)] == []
