"""A table that is stored and restored is the table that stayed up."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.properties import share
from support.scripted import Script, arranged_table
from support.traffic import any_call, outward

import jackpot as jp
from jackpot import testing
from jackpot.bots import Bluffer, Collector, Expert, RandomBot, Reader
from jackpot.codec import converter


class Napper(Collector):
    wake_on = {jp.Passed: "me", jp.CallCancelled: "anyone"}  # noqa: RUF012


BOTS = [Napper, RandomBot, Collector, Bluffer, Reader, Expert]
PACES = [
    jp.Pace(),
    jp.Pace((0, 0.002), 0, 0.5),
    jp.Pace((0.5, 3), 7, 4, outage=1),
    jp.Pace(idle_pass=0),
]


@share(0.2)
@given(testing.rules(), st.sampled_from(PACES), st.integers())
def test_a_game_restored_before_every_call_is_the_game_that_a_live_table_plays(rules, pace, seed):
    rng = Random(seed)
    factories = [rng.choice(BOTS) for _ in range(rules.players)]
    bots = {seat: bot for seat, bot in enumerate(factories) if rng.random() < 0.25}
    now = rng.choice([0, -1e6, 1.8e9])
    live = jp.Table(rules, seed=seed, bots=bots, start=now, pace=pace, tags={"event": "Ọ"})
    text, workers = live.snapshot(), [None] * 3
    for _ in range(40):
        now += rng.choice([0, 0.001, 0.3, 0.3, 1.1, 5, -2]) * min(1, 100 * pace.reaction[1])
        worker, call = rng.randrange(3), any_call(live, factories, now, rng)
        table = jp.Table.restore(text, factories, reuse=rng.choice([None, workers[worker]]))
        assert call(table) == call(live)
        text, workers[worker] = table.snapshot(), table
        assert text == live.snapshot()
        assert outward(table, now) == outward(live, now)
    record = jp.Table.restore(text.replace("\n", "\r\n"), factories).record
    assert record.dumps() == jp.Table.restore(text, factories).record.dumps() == live.record.dumps()


@pytest.mark.parametrize("bot", [Reader, Expert])
def test_bots_restored_at_every_wake_play_the_same_game(bot):
    rules = jp.Rules(players=4, max_moves=90)
    table = jp.Table(rules, seed=3, bots=[bot] * 4)
    while table.next_wakeup is not None:
        table = jp.Table.restore(table.snapshot(), bot)
        table.advance(table.next_wakeup)
    assert table.record == jp.play(rules, [bot] * 4, seed=3)


class Diary:
    """Keeps all that it hears and draws."""

    def __init__(self, made, rng):
        self.rng, self.first_draw, self.heard = rng, rng.random(), []
        made.append(self)

    def act(self, view, news):
        self.heard += news
        self.draw = self.rng.gauss()


@pytest.fixture
def diaries():
    made = []

    def factory(rng):
        return Diary(made, rng)

    table = arranged_table({1: factory}, seed=0)
    table.submit(0, jp.Fire(0, "cap"), 2)
    return table, factory, made


def test_a_restored_bot_gets_all_its_news_and_its_generator_goes_on(diaries):
    table, factory, made = diaries
    restored = jp.Table.restore(table.snapshot(), {1: factory})
    assert len(made) == 1
    for each in (table, restored):
        each.advance(5)
    first, second = made
    assert (second.heard, second.first_draw) == (list(table.news(1)), first.first_draw)
    assert second.draw == first.draw


def test_a_reused_bot_hears_only_what_it_missed_and_its_old_table_still_works(diaries):
    old, factory, made = diaries
    elsewhere = jp.Table.restore(old.snapshot(), Script())
    elsewhere.submit(0, jp.Fire(0, "nod"), 9)
    new = jp.Table.restore(elsewhere.snapshot(), factory, reuse=old)
    new.advance(20)
    assert [diary.heard for diary in made] == [list(new.news(1))]
    old.advance(20)
    assert [diary.heard for diary in made] == [list(new.news(1)), list(old.news(1))]


@pytest.mark.parametrize("how", ["rolled back", "another game", "another factory"])
def test_a_bot_is_not_reused_if_it_could_know_what_is_not_so(diaries, how):
    old, factory, made = diaries
    text = old.snapshot()
    if how == "rolled back":
        old.submit(0, jp.Fire(0, "nod"), 2)
    elif how == "another game":
        text = arranged_table({1: Script()}, seed=0, cards_lost=1).snapshot()
    bots = (lambda rng: factory(rng)) if how == "another factory" else factory
    new = jp.Table.restore(text, bots, reuse=old)
    new.advance(20)
    assert (len(made), made[-1].heard) == (2, list(new.news(1)))


def test_only_seats_that_bots_play_or_will_take_need_a_factory():
    table = arranged_table({1: Collector})
    table.set_bot(2, Collector, 0, after=5)
    text = table.snapshot()
    assert jp.Table.restore(text, Collector).bot_seats == {1}
    for bots, seat in ((None, 1), ({1: Collector}, 2), ([None, None, Collector, None], 1)):
        with pytest.raises(jp.InvalidValue, match=f"bots has no factory for seat {seat}"):
            jp.Table.restore(text, bots)
    with pytest.raises(jp.InvalidValue, match="reuse must be a Table or None, not a str"):
        jp.Table.restore(text, Collector, reuse=text)


def test_a_request_reads_and_writes_only_the_end_of_a_long_game(monkeypatch):
    table = jp.Table(seed=1, start=0, pace=jp.Pace(idle_pass=1, outage=None))
    table.advance(300)
    text, cursor, lines = table.snapshot(), table.cursor, len(table.record.lines())
    read, written = [], []
    monkeypatch.setattr(json, "loads", lambda t, f=json.loads: read.append(t) or f(t))
    monkeypatch.setattr(converter, "write", lambda v, f=converter.write: written.append(v) or f(v))
    restored = jp.Table.restore(text)
    restored.advance(301)
    assert len(restored.frame(0, 301, since=cursor - 2).news) == 3
    assert '"source":"idle"' in restored.record.lines(since=lines)[0]
    restored.snapshot()
    assert (len("".join(read)) < len(text) / 10, len(written) < 10) == (True, True)
    table.advance(301)
    for since in (cursor - 100, cursor - 200, 0):
        assert restored.news(1, since) == table.news(1, since)
        assert restored.record.lines(since) == table.record.lines(since)


def test_a_cached_table_that_never_made_a_sleeping_bot_has_none_to_lend():
    table = arranged_table({2: Napper})
    cached = jp.Table.restore(table.snapshot(), Napper)
    table.advance(2)
    assert jp.Table.restore(table.snapshot(), Napper, reuse=cached).snapshot() == table.snapshot()


def test_a_reader_that_cuts_in_on_another_damages_nothing(monkeypatch):
    table = jp.Table(seed=1, pace=jp.Pace(idle_pass=1))
    table.advance(20)
    restored, real, cuts = jp.Table.restore(table.snapshot()), json.loads, []

    def parse(text):  # As a second thread might, in the middle of the first one's read.
        if cuts:
            cuts.pop()()
        return real(text)

    monkeypatch.setattr(json, "loads", parse)
    for read in (lambda t, since: t.record.lines(since), lambda t, since: t.news(0, since)):
        cuts.append(lambda read=read: read(restored, 15))
        assert [read(restored, since) for since in (0, 9, 18)] == [
            read(table, n) for n in (0, 9, 18)
        ]
