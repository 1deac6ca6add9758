"""What a record says beside the game itself."""

import copy
import json
import pickle

import attrs
import pytest
from support.positions import Game

import jackpot as jp

TAGS = {"event": "Friday\n</b>", "seat 0": "Ọlá 🩷", "type": "record"}
ACTIONS = [(0, jp.Deal()), (1, jp.Call(2)), (5, jp.Tick())]
SOURCES = ("host", "person", None)
PLAIN = jp.Record(jp.new_game(jp.Rules(players=4), seed=7), ACTIONS)
KEYS = (None, "k", None)
RECORD = attrs.evolve(
    PLAIN, tags=TAGS, sources=SOURCES, keys=KEYS, pace=jp.Pace(idle_pass=5), bot_seats=[1, 3]
)


@pytest.mark.parametrize(
    "clone",
    [lambda r: jp.Record.loads(r.dumps()), lambda r: pickle.loads(pickle.dumps(r)), copy.deepcopy],
)
def test_they_are_kept_but_not_compared(clone):
    again = clone(RECORD)
    assert (again.tags, again.sources, again.keys) == (TAGS, SOURCES, KEYS)
    assert (again.pace, again.bot_seats) == (RECORD.pace, {1, 3})
    assert (again, hash(again)) == (PLAIN, hash(PLAIN))
    assert (PLAIN.tags, PLAIN.sources) == ({}, (None,) * 3)


def test_other_tags_keep_all_else_that_a_record_knows():
    again = jp.Record.loads(attrs.evolve(RECORD, tags={}).dumps())
    assert (again.tags, again.sources, again.keys) == ({}, SOURCES, KEYS)
    assert (again.pace, again.bot_seats) == (RECORD.pace, {1, 3})


def test_tags_are_a_copy_that_cannot_be_changed():
    given = {"event": "one"}
    tags = attrs.evolve(PLAIN, tags=given).tags
    given["event"] = "two"
    for change in (tags.clear, lambda: tags.update(a="b"), lambda: tags.__setitem__("a", "b")):
        with pytest.raises(TypeError, match="cannot be changed"):
            change()
    assert json.dumps(tags) == '{"event": "one"}'


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"tags": ["event"]}, "tags must be a dict"),
        ({"tags": {0: "Ada"}}, "0 is not text"),
        ({"tags": {"a": "\ud800"}}, "half of a character"),
        ({"tags": {"a": "x" * 4_000}}, "4,000 characters in all, not 4,001"),
        ({"tags": dict.fromkeys(map(str, range(101)), "")}, "100 entries, not 101"),
        ({"sources": ["host"]}, "1 entries, for 3 actions"),
        ({"sources": ["host", "me", None]}, "not 'me'"),
        ({"keys": [None, "", None]}, "key must be a text"),
        ({"pace": 3}, "pace must be a Pace"),
        ({"bot_seats": [4]}, "seat must be from 0 to 3"),
    ],
)
def test_bad_ones_are_named(given, words):
    with pytest.raises(jp.InvalidValue, match=words):
        jp.Record(PLAIN.start, ACTIONS, **given)


def test_the_longest_first_line_that_can_be_written_can_be_read():
    options = {"players": 8, "tells_per_round": 30, "word": "\U0001e900\U0001e944\U0001e945" * 16}
    game = Game(seed=1 - 2**100_000, origin=-999_999_999_999.999, **options)
    for seat in range(8):
        game.fire(seat, "stretch " * 30)
    record = jp.Record(game.state, tags={"": "🩷" * 4_000})
    assert jp.Record.loads(record.dumps()) == record


def test_a_bad_tag_in_a_file_is_named():
    text = jp.Record(jp.new_game(seed=1), tags={"event": "Final"}).dumps()
    with pytest.raises(jp.DecodeError, match=r"^line 1, tags: .* and 7 is not text$"):
        jp.Record.loads(text.replace('"Final"', "7"))
