"""Bots' notes: each is at its answer, changes nothing, and reaches no other seat."""

import sys
from itertools import count

import pytest
from support.replays import data_of

import jackpot as jp
from jackpot import review
from jackpot.bots import Collector, RandomBot
from jackpot.review import ALL, page_data

RULES = jp.Rules(players=4)


class Talker:
    """A collector that says what it answered."""

    def __init__(self, rng):
        self.rng, self.bot = rng, Collector(rng)

    def act(self, view, news):
        self.seat, self.answer = view.seat, self.bot.act(view, news)
        return self.answer

    def explain(self):
        return f"seat {self.seat} says {self.answer}"


def talker(explain):
    return type("Odd", (Talker,), {"explain": explain})


def play(bots, **options):
    notes = review.Notes(bots)
    options = {"rules": RULES, "seed": 3, "rounds": 2} | options
    return jp.play(bots=notes.bots, on_wake=notes.on_wake, **options), notes


def notes_on(record, notes, seat=ALL):
    return data_of(review.html(record, seat, notes=notes))["notes"]


@pytest.mark.parametrize("dealt", [False, True])
def test_each_note_stands_at_its_answer(dealt):
    start = jp.new_game(RULES, seed=3)
    start = jp.apply(start, jp.Deal(), 0) if dealt else start
    record, notes = play([Talker, RandomBot] * 2, rules=None, state=start)
    steps = [(0, jp.Deal())] * dealt + list(record.actions)
    placed = notes_on(record, notes)
    acted = [(step, at, text) for step, _, at, acted, text in placed["lines"] if acted]
    assert acted == [
        (step, at, f"seat {action.seat} says {action}")
        for step, (at, action) in enumerate(steps)
        if getattr(action, "seat", None) in (0, 2)
    ]
    waits = [(step, at) for step, _, at, acted, _ in placed["lines"] if not acted]
    assert waits
    assert all(steps[step][0] <= at <= steps[step + 1][0] for step, at in waits)
    assert not placed["parted"]


def test_an_explanation_that_draws_lots_does_not_change_the_game():
    class Gambler(RandomBot):
        def __init__(self, rng):
            super().__init__(rng)
            self.explain = lambda: str(rng.random())

    record, notes = play([Gambler] * 4)
    assert record == jp.play(RULES, [Gambler] * 4, seed=3, rounds=2)
    assert notes_on(record, notes)["lines"]


def test_the_table_gets_the_factorys_own_bot():
    assert type(review.Notes([Talker]).bots[0](None)) is Talker


def test_notes_stop_where_a_rerun_parts_from_the_record():
    record = jp.play(RULES, [Talker] * 4, seed=3, rounds=2)
    _, notes = play([Talker, Talker, Talker, RandomBot])
    placed = notes_on(record, notes)
    assert placed["parted"]
    for step, seat, _, acted, text in placed["lines"]:
        assert not acted or text == f"seat {seat} says {record.actions[step][1]}"


@pytest.mark.parametrize("seat", [None, 0, 1, 2])
def test_a_seats_page_has_its_own_notes_only(seat):
    record, notes = play([Talker] * 4)
    _, alone = play([Talker if each == seat else Collector for each in range(4)])
    page = review.html(record, seat, notes=notes)
    assert page == review.html(record, seat, notes=alone)
    assert ("says" in page) == (seat is not None)


class Unprintable(Exception):
    def __str__(self):
        raise ValueError


def fail(error):
    raise error


@pytest.mark.parametrize(
    ("explain", "note"),
    [
        (lambda bot: 1 / 0, "explain() raised ZeroDivisionError: division by zero"),
        (lambda bot: sys.exit(3), "explain() raised SystemExit: 3"),
        (lambda bot: fail(Unprintable()), "<exception str() failed>"),
        (property(lambda bot: {}["odds"]), "explain() raised KeyError: 'odds'"),
        ("a text", "explain() raised TypeError: 'str' object is not callable"),
        (lambda bot: {"odds": 0.5}, "explain() must return text, not a dict"),
        (lambda bot: "x" * 5_000_000, "x" * 299 + "…"),
        (lambda bot: "</script>\n\ud800<!--", "</script> <!--"),
    ],
)
def test_a_bad_explanation_spoils_nothing(explain, note):
    record, notes = play([talker(explain), *[Collector] * 3], rounds=1)
    assert record == jp.play(RULES, [Collector] * 4, seed=3, rounds=1)
    (text,) = {line[-1] for line in notes_on(record, notes)["lines"]}
    assert text.endswith(note)


def test_a_bot_with_nothing_to_say_adds_nothing():
    record, notes = play([talker(lambda bot: None), *[Collector] * 3])
    assert review.html(record, ALL, notes=notes) == review.html(record, ALL)


def test_a_chatty_bot_loses_its_least_notes_and_crowds_nobody_out(monkeypatch):
    monkeypatch.setattr(page_data, "MAX_BYTES", 0)
    monkeypatch.setattr(page_data, "MIN_ROOM_FOR_NOTES", 4 * 5000)
    chatty = talker(lambda bot: f"{bot.answer} " + "<" * 200)
    record, notes = play([chatty, talker(lambda bot: "hm"), chatty, chatty])
    placed = notes_on(record, notes)
    assert placed["dropped"]["0"] > 0 == placed["dropped"]["1"]
    calls = sum(line[-1].startswith("Call") for line in placed["lines"])
    players = review.summary(record, ALL).players
    assert calls == sum(players[seat].calls for seat in (0, 2, 3)) > 0
    assert len(review.html(record, ALL, notes=notes)) - len(review.html(record, ALL)) < 4 * 5000


def test_notes_do_not_take_a_page_past_2_mb():
    numbers = count()

    def explain(bot):
        return f"{next(numbers)} " + "😀" * 400

    record, notes = play(
        [talker(explain)] * 4, rules=jp.Rules(players=4, word="W" * 14), rounds=None
    )
    assert 1_800_000 < len(review.html(record, ALL, notes=notes)) < 2_000_000


def test_misuse_is_named():
    _, notes = play([Talker] * 4)
    with pytest.raises(jp.BotError) as caught:
        jp.play(RULES, notes.bots)
    assert "one game" in str(caught.value.__cause__)
    with pytest.raises(jp.InvalidValue, match=r"notes\.bots"):
        jp.play(RULES, [Talker] * 4, on_wake=review.Notes([Talker] * 4).on_wake)
    with pytest.raises(jp.InvalidValue, match="bots must be a list"):
        review.Notes(Talker)
