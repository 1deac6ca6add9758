"""What the JSON looks like, and what the codec agrees to write and read."""

import json
import subprocess
import sys

import pytest

import jackpot as jp
from jackpot import codec

FOUR = jp.Rules(players=4)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (jp.Pass(0, "10h"), '{"type":"pass","seat":0,"card":"TH"}'),
        (jp.Fire(1, "yawn"), '{"type":"fire","seat":1,"tell":"yawn"}'),
        (jp.SetSign(2, "cap cap"), '{"type":"set_sign","seat":2,"sign":["cap","cap"]}'),
        (jp.Call(3), '{"type":"call","seat":3,"target":null}'),
        (jp.Suspect(4, 7), '{"type":"suspect","seat":4,"target":7}'),
        (jp.Deal(), '{"type":"deal"}'),
        (jp.Tick(), '{"type":"tick"}'),
        (jp.Passed(1.2, 0, 1, None), '{"type":"passed","at":1.2,"seat":0,"to":1,"card":null}'),
        (
            jp.GameEnded(-3.0, jp.Team.B),
            '{"type":"game_ended","at":-3.0,"winner":"B","early_end":null}',
        ),
    ],
)
def test_the_wire_form(value, text):
    assert codec.dumps(value) == text
    assert codec.loads(text, type(value)) == value
    assert codec.loads(text.encode(), jp.Action | jp.Event) == value


@pytest.mark.parametrize(
    "text",
    [
        '{"card": "qh", "seat": 0, "type": "pass"}',
        '\ufeff\r\n{\r\n\t"type": " Pass ", "seat": 0.0, "card": " Q♥\ufe0f"}\r\n\r\n',
        b'\xef\xbb\xbf{"type":"PASS","seat":-0,"card":"q\\u2665"}',
    ],
)
def test_an_action_as_people_write_it(text):
    action = codec.read_action(text, 0)
    assert action == jp.Pass(0, "QH")
    assert type(action.seat) is int


def test_a_call_may_leave_out_its_target():
    assert codec.read_action('{"type":"call","seat":2}', 2) == jp.Call(2)


def test_only_rules_by_themselves_may_leave_out_options():
    assert codec.loads('{"players": 4, "word": "go"}', jp.Rules) == jp.Rules(players=4, word="GO")
    data = codec.to_data(jp.new_game(FOUR))
    del data["rules"]["cards_lost"]
    with pytest.raises(jp.DecodeError, match=r"^rules\.cards_lost: missing$"):
        codec.from_data(data, jp.GameState)


@pytest.mark.parametrize("seed", [0, -1, 2**53 + 1, 7**9000, -(7**9000)], ids=range(5))
def test_any_seed_deals_alike_after_a_trip(seed):
    state = jp.new_game(FOUR, seed=seed)
    restored = codec.loads(codec.dumps(state), jp.GameState)
    assert jp.apply(restored, jp.Deal(), -5) == jp.apply(state, jp.Deal(), -5)
    assert jp.Record.loads(jp.Record(state).dumps()).start == state


def test_a_state_remembers_whether_its_clock_has_started():
    fresh = jp.new_game(FOUR)
    for state, reason in ((fresh, None), (jp.apply(fresh, jp.Tick(), 0), jp.Reason.EARLIER_TIME)):
        assert jp.refusal(codec.loads(codec.dumps(state), jp.GameState), jp.Deal(), -1) is reason


def test_a_whole_message_is_written_at_once_and_read_in_parts():
    state = jp.apply(jp.new_game(FOUR), jp.Deal(), 0)
    view, news = jp.observe(state, 1), jp.news(state, 1)
    extras = {"why": jp.Reason.PAUSED, "card": jp.Card.parse("2c"), "n": [1, 2.5, None, True]}
    message = codec.loads(codec.dumps({"view": view, "news": news, **extras}), dict)
    assert codec.from_data(message.pop("view"), jp.Observation) == view
    assert codec.from_data(message["news"], tuple[jp.Event, ...]) == news
    assert codec.from_data(message.pop("news"), list[jp.Event]) == list(news)
    assert codec.from_data(message["why"], jp.Reason) is jp.Reason.PAUSED
    assert codec.from_data([message["card"]], list[jp.Card]) == [extras["card"]]
    assert message == {"why": "paused", "card": "2C", "n": [1, 2.5, None, True]}


def test_data_is_plain_and_is_the_callers_to_change():
    def leaves(data):
        items = data.values() if type(data) is dict else data if type(data) is list else None
        return [data] if items is None else [leaf for item in items for leaf in leaves(item)]

    state = jp.apply(jp.new_game(FOUR), jp.Deal(), 0)
    data, text = codec.to_data(state), codec.dumps(state)
    assert {type(leaf) for leaf in leaves(data)} == {str, int, float, bool, type(None)}
    data["rules"].clear()
    data["events"][0].clear()
    assert codec.dumps(state) == text
    codec.schema()["$defs"]["Card"]["enum"].clear()
    assert len(codec.schema()["$defs"]["Card"]["enum"]) == 52


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (jp.Deal(), jp.Reason.HOST_ACTION),
        (jp.Tick(), jp.Reason.HOST_ACTION),
        (jp.Call(2), jp.Reason.WRONG_SEAT),
    ],
)
def test_read_action_refuses_as_a_table_does(action, reason):
    with pytest.raises(jp.IllegalAction) as by_table:
        jp.Table(FOUR).submit(0, action, 0)
    for message in (codec.dumps(action), codec.to_data(action)):
        with pytest.raises(jp.IllegalAction) as by_codec:
            codec.read_action(message, 0)
        assert (by_codec.value.reason, str(by_codec.value)) == (reason, str(by_table.value))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: codec.dumps(jp.Record(jp.new_game())), "cannot write a Record"),
        (lambda: codec.dumps(jp.Deal), "cannot write a type"),
        (lambda: codec.dumps(jp.Pass(-1, "QH")), "cannot write -1 as a seat"),
        (lambda: codec.dumps(jp.Call(0, 2**53)), "as a seat"),
        (lambda: codec.dumps(jp.Reshuffled(float("nan"))), "cannot write nan as a time"),
        (lambda: codec.dumps([float("inf")]), "cannot write inf"),
        (lambda: codec.dumps({"id": 2**53}), "JavaScript would round"),
        (lambda: codec.dumps({0: 1}), "keys are strings"),
        (lambda: codec.loads("{}", jp.Record), "use Record.loads"),
        (lambda: codec.loads("{}", jp.Deal()), "cannot read a Deal"),
        (lambda: codec.loads("[]", list), "cannot read list"),
        (lambda: codec.loads("[]", list[int]), "cannot read"),
        (lambda: codec.loads({}, jp.Rules), "text must be a str or bytes, not a dict"),
        (lambda: codec.loads("{}", jp.Rules, max_size=0), "max_size must be"),
        (lambda: codec.loads("{}", jp.Rules, max_depth=None), "max_depth must be"),
        (lambda: codec.read_action("{}", -1), "seat must be"),
        (lambda: codec.read_action("{}", "0"), "seat must be"),
    ],
)
def test_the_programmers_mistakes_are_invalid_values(call, message):
    with pytest.raises(jp.InvalidValue, match=message):
        call()


def test_importing_jackpot_and_playing_leaves_the_codec_alone():
    program = """
import json, sys, jackpot as jp
record = jp.Table().record
before = "jackpot.codec" in sys.modules
record.dumps()
print(json.dumps([before, "jackpot.codec" in sys.modules]))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert json.loads(result.stdout) == [False, True]


def test_data_that_was_written_is_the_callers_own():
    codec.to_data(jp.Rules())["players"] = 5
    assert codec.to_data(jp.Rules())["players"] == 8


def test_rules_that_were_read_before_do_not_excuse_equal_values_of_another_type():
    codec.from_data({"cards_lost": 1}, jp.Rules)
    with pytest.raises(jp.DecodeError, match="cards_lost: expected a whole number"):
        codec.from_data({"cards_lost": True}, jp.Rules)
