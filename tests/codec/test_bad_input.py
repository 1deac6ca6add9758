"""Bad text gives a DecodeError that says where, and gives away no secret."""

import pickle
import traceback

import pytest

import jackpot as jp
from jackpot import codec

HANDS = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
ARRANGED = jp.arrange(jp.Rules(players=4), HANDS, signs=(["cap"], ["sip"]), seed=0xC0FFEE)
STATE = jp.apply(jp.apply(ARRANGED, jp.Fire(0, "cap"), 1), jp.Call(2), 2)
TAGS = "'pass', 'fire', 'set_sign', 'call', 'suspect', 'deal', 'tick', 'concede'"
SEAT = "seat: expected a seat from 0 to 7, not"


def complaint(read, *arguments, **limits):
    with pytest.raises(jp.DecodeError) as caught:
        read(*arguments, **limits)
    assert type(caught.value) is jp.DecodeError
    assert not isinstance(caught.value.__context__, ExceptionGroup)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"type":"call","seat":0.5}', f"{SEAT} 0.5"),
        ('{"type":"call","seat":true}', f"{SEAT} true"),
        ('{"type":"call","seat":"0"}', f"{SEAT} '0'"),
        ('{"type":"call","seat":null}', f"{SEAT} null"),
        ('{"type":"call","seat":-1}', f"{SEAT} -1"),
        ('{"type":"call","seat":[0]}', f"{SEAT} a list"),
        ('{"type":"call","seat":NaN}', f"{SEAT} nan"),
        ('{"type":"call","seat":-Infinity}', f"{SEAT} -inf"),
        ('{"type":"call","seat":1e999}', f"{SEAT} inf"),
        pytest.param('{"type":"call","seat":' + "9" * 5000 + "}", f"{SEAT} inf", id="digits"),
        ('{"type":"call"}', "seat: missing"),
        ('{"type":"call","Seat":0}', "seat: missing, and there is an unknown key 'Seat'"),
        ('{"type":"call","seat":0,"targt":2}', "unknown key 'targt'"),
        ('{"type":"call","seat":0,"seat":2}', "the key 'seat' appears twice"),
        ('{"type":"deal","\\ud800\\u001b[2J":0}', r"unknown key '\ud800\x1b[2J'"),
        (
            '{"type":"pass","seat":0,"card":"1H"}',
            "card: expected a card such as 'QH' or 'TH', not '1H'",
        ),
        ('{"type":"set_sign","seat":0,"sign":"cap"}', "sign: expected a list, not a string"),
        ('{"type":"set_sign","seat":0,"sign":{"cap":1}}', "sign: expected a list, not an object"),
        ('{"type":"set_sign","seat":0,"sign":["cap",3]}', "sign[1]: expected one of sip, yawn,"),
        ('{"type":"passed"}', f"type: expected one of {TAGS}, not 'passed'"),
        ('{"type":["pass"]}', "type: expected one of 'pass',"),
        ("{}", "type: missing: expected one of 'pass',"),
        ("[]", "expected an object, not a list"),
        ("null", "expected an object, not null"),
        (" \n", "line 2, column 1: not JSON: the text is empty"),
        ("```json", "line 1, column 1: not JSON: it starts with '`'"),
        ('{\n"type": "deal"\n} {}', "line 3, column 3: not JSON: extra data"),
        ('{"type": "de', "line 1, column 10: not JSON: unterminated string"),
        (b'{\n"type":"\xff"}', "line 2: the text is not UTF-8"),
        ('{"type":"deal"}'.encode("utf-16"), "line 1: the text is not UTF-8"),
    ],
)
def test_a_bad_action(text, message):
    assert complaint(codec.loads, text, jp.Action).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"players":5}', "players must be 4, 6 or 8, not 5"),
        ('{"cards_lost":5}', "cards_lost: expected a whole number from 1 to 4, not 5"),
        ('{"beat_length":0}', "beat_length: expected seconds from 0.5 to 30, not 0"),
        ('{"in_the_room":1}', "in_the_room: expected true or false, not 1"),
        ('{"word":"\\ud800"}', r"word must be 1 to 16 letters, not '\ud800'"),
        ('{"player":4}', "unknown key 'player'"),
    ],
)
def test_bad_rules(text, message):
    assert complaint(codec.loads, text, jp.Rules) == message


def test_one_kind_is_not_read_as_another():
    assert (
        complaint(codec.from_data, {"type": "tick"}, jp.Deal) == "type: expected 'deal', not 'tick'"
    )
    assert "not 'deal'" in complaint(codec.from_data, {"type": "deal"}, jp.PlayerAction)
    view = codec.to_data(jp.observe(STATE, 0))
    assert complaint(codec.from_data, view, jp.PublicView) == "unknown key 'seat'"
    assert complaint(codec.from_data, view, jp.GameState) == "type: missing: expected 'state'"
    assert complaint(codec.from_data, [{"type": "deal"}, 1], list[jp.Action]).startswith("[1]: ")
    assert complaint(codec.loads, "[]", dict) == "expected an object, not a list"
    assert complaint(codec.read_action, None, 0) == "expected an object, not null"


def with_hand(seat, cards):
    return {"hands": [cards if s == seat else list(map(str, h)) for s, h in enumerate(STATE.hands)]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 4, "novelty": 1}, "version: format 4 is newer than this release"),
        ({"version": 0}, "version: expected 1 to 3, not 0"),
        ({"version": True}, "version: expected 1 to 3, not true"),
        ({"seed": 0xC0FFEE}, "seed: expected a hexadecimal string"),
        ({"seed": "c0ffee"}, "seed: expected a hexadecimal string"),
        ({"hands": " / ".join(HANDS)}, "hands: expected a list, not a string"),
        (with_hand(0, [HANDS[0]]), "hands[0][0]: expected a card"),
        ({"signs": [["cap!"], ["sip"]]}, "signs[0][0]: expected one of sip"),
        ({"signs": [["cap"]]}, "signs: expected 2 entries, not 1"),
        ({"tells_left": [6]}, "tells_left: expected 4 entries, one a seat, not 1"),
        ({"holder": 4}, "holder: expected a seat from 0 to 3"),
        ({"moves": -1}, "moves: expected a count, not -1"),
        ({"clock": 1e13}, "clock: expected a time in seconds"),
        ({"tell_log": codec.to_data(STATE.tell_log * 25)}, "tell_log: more tells than a round has"),
        (
            with_hand(1, ["7C", "8C", "4D", "KH"]),
            "an impossible state: D1: hands, stock and discard",
        ),
        (
            with_hand(1, ["2C", "7C", "8C", "4D", "AS"]),
            "an impossible state: D1: hands must be four",
        ),
        ({"signs": [[], []]}, "an impossible state: S3"),
        ({"signs_since": [9, 0]}, "an impossible state: S5"),
        ({"rules": {"players": 4}}, "rules.table_tells: missing"),
        ({"version": 1, "rules": []}, "rules: expected an object, not a list"),
        ({"call": None}, "an impossible state: B1"),
        ({"clock": None}, "an impossible state: K2"),
    ],
)
def test_a_bad_state_is_named_without_its_secrets(change, message):
    data = codec.to_data(STATE) | change
    assert complaint(codec.from_data, data, jp.GameState).startswith(message)
    with pytest.raises(jp.DecodeError) as caught:
        codec.from_data(data, jp.GameState)
    logged = "".join(traceback.format_exception(caught.value))
    assert not [secret for secret in ("KH", "c0ffee", "12648430", "cap!") if secret in logged]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seat": 6}, "seat: expected a seat from 0 to 3"),
        ({"signed": [{"seat": 4, "until": 1}]}, "signed[0].seat: expected a seat from 0 to 3"),
        *(
            ({field: value}, f"{field}: an impossible view: this does not fit the rest")
            for field, value in [
                ("hand", ["2H"]),
                ("team", "B"),
                ("sign", []),
                ("tells", ["sip", "nod"]),
                ("discard", ["2C", "2C"]),
                ("stock_size", 1),
            ]
        ),
        (
            {"sign_changes_left": [0, 0]},
            "sign_changes_left: an impossible view: this does not fit the rest",
        ),
        ({"suspects_left": []}, "suspects_left: expected 4 entries, one a seat, not 0"),
        (
            {"beat": {"team": "C", "ends_at": 6, "suspects_left": 1}},
            "beat.team: expected one of A, B, not 'C'",
        ),
    ],
)
def test_a_view_must_fit_its_table(change, message):
    data = codec.to_data(jp.observe(STATE, 0)) | change
    assert complaint(codec.from_data, data, jp.Observation) == message


def test_the_size_limit_is_exact_and_adjustable():
    text = '{"type":"call","seat":0}'.ljust(4_000)
    assert codec.read_action(text, 0) == jp.Call(0)
    message = "the text is too long: 4,001, where max_size is 4,000"
    assert complaint(codec.read_action, text + " ", 0) == message
    assert codec.read_action(text + " ", 0, max_size=4_001) == jp.Call(0)
    assert "max_size is 4,000,000" in complaint(codec.loads, b" " * 4_000_001, jp.Action)


@pytest.mark.parametrize("opening", ["[", '{"a":', '["]",', '["\\"]",'])
def test_deep_nesting_is_refused_whatever_the_limit(opening):
    text = opening * 100_000
    assert complaint(codec.loads, text, jp.Action) == "nested too deeply: max_depth is 32"
    assert "nested too deeply" in complaint(codec.loads, text, jp.Action, max_depth=99_999)
    assert complaint(codec.loads, text, jp.Action, max_depth=10**6)


def test_the_depth_limit_is_exact_and_ignores_strings():
    text = '{"a":[["[[[[\\\\", "\\"{{{{"]],"b":[]}'
    assert codec.loads(text, dict, max_depth=3) == {"a": [["[[[[\\", '"{{{{']], "b": []}
    assert complaint(codec.loads, text, dict, max_depth=2) == "nested too deeply: max_depth is 2"


def test_parsed_data_has_limits_too():
    def sign(count):
        return {"type": "set_sign", "seat": 0, "sign": ["nod"] * count}

    assert len(codec.read_action(sign(6), 0).sign) == 6
    large = "the data is too large: max_size is 4,000"
    assert complaint(codec.read_action, sign(10**6), 0) == large
    assert complaint(codec.read_action, sign(1) | {"type": " " * 4_000 + "deal"}, 0) == large
    assert "max_size is 20" in complaint(codec.read_action, sign(6), 0, max_size=20)
    too_many = "sign: expected at most 1,000 entries, not 1,001"
    assert complaint(codec.from_data, sign(1_001), jp.Action) == too_many


@pytest.mark.parametrize("number", ["NaN", "Infinity", "-Infinity", "1e999", "9" * 400])
def test_an_object_of_ones_own_holds_only_numbers_that_json_has(number):
    text = '{"a":[{"b":' + number + "}]}"
    assert complaint(codec.loads, text, dict).startswith("expected a finite number, not ")


def test_a_huge_number_for_a_tell_is_named():
    data = {"type": "fire", "seat": 0, "tell": 10**5000}
    assert complaint(codec.from_data, data, jp.Action).endswith("not a huge number")
