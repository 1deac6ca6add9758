"""The same results wherever the games are played."""

import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from multiprocessing import get_context

import pytest
from support.arena_bots import SHORT, Fragile, Sleepy, Unloadable

import jackpot as jp
from jackpot import arena
from jackpot.arena import BotCrash, scheduling
from jackpot.bots import Collector, RandomBot

match = partial(arena.match, in_process=True)  # For speed, except where a test says otherwise.
EITHER_WAY = [pytest.param(False, marks=pytest.mark.slow), True]


@pytest.fixture(scope="module")
def threads():
    with ThreadPoolExecutor(3) as pool:
        yield pool


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    # Without a dashboard the scheduler still serves its status, by default on a fixed port.
    status = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, scheduler_kwargs=status, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def dask(client):
    with client.get_executor() as executor:
        yield executor


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    return request.getfixturevalue(request.param)


class Lazy(Executor):
    """Runs a task only when its result is asked for, and remembers every one."""

    def __init__(self):
        self.futures, self.most_in_flight = [], 0

    def submit(self, fn, /, *args):
        future = Future()

        def result():
            future.set_result(fn(*args))
            return Future.result(future)

        future.result = result
        self.futures.append(future)
        self.most_in_flight = max(self.most_in_flight, sum(not f.done() for f in self.futures))
        return future


class Eager(Executor):
    """Runs each task as it is submitted, so far past an early stop."""

    played = 0

    def submit(self, fn, /, *args):
        self.played += 1
        future = Future()
        future.set_result(fn(*args))
        return future


@pytest.mark.parametrize("in_process", EITHER_WAY)
def test_results_and_records_do_not_depend_on_the_executor(executor, in_process):
    here, there = {}, {}
    sides, terms = ([Sleepy, Collector], Collector), {"games": 20, "rules": SHORT, "seed": 5}
    result = match(
        *sides, **terms, executor=executor, in_process=in_process, on_loss=there.__setitem__
    )
    assert result == match(*sides, **terms, on_loss=here.__setitem__)
    assert there == here != {}


def test_nor_does_an_early_stop(executor):
    terms = {"games": 100_000, "rules": SHORT, "stop_early": True}
    result = match(Collector, RandomBot, **terms, executor=executor)
    assert result.stopped_early
    assert result == match(Collector, RandomBot, **terms)


def test_nor_does_a_crash(executor):
    def crash(executor):
        with pytest.raises(BotCrash) as caught:
            match(Fragile, Collector, games=30, rules=SHORT, executor=executor)
        error = caught.value
        return str(error), error.number, error.seed, error.bots, error.trace, error.record

    assert crash(executor) == crash(None)


def test_a_crash_past_the_stop_is_never_seen():
    terms = {"games": 1000, "rules": SHORT, "seed": 1}
    result = match(Fragile, RandomBot, **terms, stop_early=True, executor=(eager := Eager()))
    assert result == match(Fragile, RandomBot, **terms, stop_early=True)
    with pytest.raises(BotCrash) as caught:
        match(Fragile, RandomBot, **terms, executor=Lazy())
    assert len(result.games) <= caught.value.number < eager.played


def test_the_work_in_flight_is_bounded(monkeypatch):
    monkeypatch.setattr(scheduling, "_MOST_IN_FLIGHT", 20)
    lazy = Lazy()
    match(Collector, Collector, games=60, rules=jp.Rules(players=4, max_moves=1), executor=lazy)
    assert lazy.most_in_flight == 20


def test_an_early_stop_cancels_what_has_not_begun():
    lazy = Lazy()
    match(Collector, RandomBot, games=100_000, rules=SHORT, stop_early=True, executor=lazy)
    assert all(future.done() for future in lazy.futures)
    assert any(future.cancelled() for future in lazy.futures)


@pytest.mark.parametrize("in_process", EITHER_WAY)
def test_a_bot_that_a_worker_cannot_load_is_explained_and_spares_the_pool(processes, in_process):
    terms = {"games": 2, "rules": SHORT, "executor": processes, "in_process": in_process}
    with pytest.raises(jp.JackpotError) as caught:
        match(Collector, Unloadable(), **terms)
    assert "NotebookBot" in str(caught.value) + getattr(caught.value, "trace", "")
    assert len(match(Collector, lambda rng: Sleepy(rng), **terms).games) == 2


@pytest.mark.parametrize("in_process", EITHER_WAY)
def test_dask_plays_the_bot_that_the_user_has_now(dask, tmp_path, monkeypatch, in_process):
    """Its workers were started before the module was written, and cannot import it."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    terms = {"games": 2, "rules": jp.Rules(players=4), "executor": dask, "in_process": in_process}
    for parent, wins in ("RandomBot", 0), ("Expert", 2):
        source = f"from jackpot.bots import {parent}\ndef make(rng): return {parent}(rng)"
        (tmp_path / "edited.py").write_text(source)
        assert match(import_module("edited").make, Collector, **terms).wins == wins
        del sys.modules["edited"]


def test_dask_takes_a_lambda_and_the_same_match_twice_at_once(dask, threads):
    def run(executor):
        terms = {"games": 1000, "rules": SHORT, "stop_early": True, "executor": executor}
        return match(lambda rng: Collector(rng), RandomBot, **terms)

    assert list(threads.map(run, [dask, dask])) == [run(None)] * 2


def test_a_dask_client_is_told_how_to_become_an_executor(client):
    with pytest.raises(jp.InvalidValue, match="get_executor"):
        match(Collector, Collector, games=2, executor=client)
