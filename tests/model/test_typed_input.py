"""Values as people type them are read, and malformed ones are named."""

from random import Random

import numpy as np
import pytest
from support.positions import HANDS, Game, cards, position

import jackpot as jp
from jackpot import Fire, Tick

FOUR = jp.Rules(players=4)
RANGES = {
    "table_tells": (2, 12, 16),
    "tells_per_round": (1, 6, 30),
    "max_sign_length": (1, 3, 5),
    "call_window": (1, 15, 120),
    "beat_length": (0.5, 4, 30),
    "suspects_per_round": (0, 3, 10),
    "suspects_per_beat": (0, 1, 4),
    "cards_lost": (1, 2, 4),
    "passes_per_player": (1, 60, 600),
    "max_moves": (1, 4_000, 1_000_000),
}


@pytest.mark.parametrize("name", RANGES)
def test_each_option_has_its_default_and_its_range(name):
    low, default, high = RANGES[name]
    assert getattr(jp.Rules(), name) == default
    assert [getattr(jp.Rules(**{name: value}), name) for value in (low, high)] == [low, high]
    step = 0.001 if name in ("call_window", "beat_length") else 1
    for bad in (low - step, high + step, str(default), True, None, float("nan"), 10**5000):
        with pytest.raises(jp.InvalidValue, match=name):
            jp.Rules(**{name: bad})


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        *(("players", bad) for bad in (2, 5, 10, 4.0, "4")),
        *(("word", bad) for bad in ("", "A" * 17, "JACK POT", "W1N", "<b>", 7)),
        *(("in_the_room", bad) for bad in ("off", 1, None)),
    ],
)
def test_the_other_options_are_checked(name, bad):
    with pytest.raises(jp.InvalidValue, match=name):
        jp.Rules(**{name: bad})


def test_options_are_tidied():
    given = jp.Rules(players=np.int8(4), word=" win\n", in_the_room=np.True_, call_window=2.0004)
    assert repr(given) == repr(jp.Rules(players=4, word="WIN", in_the_room=True, call_window=2))
    assert jp.Rules(word="e\u0323ko").word == "ẸKO"
    assert len(jp.Rules(word="a" * 16).word) == 16


@pytest.mark.parametrize("text", ["TH", "th", "10h", " 10 H\r\n", "10♥", "T♥\ufe0f", "t♡"])
def test_a_card_is_read_as_people_type_it(text):
    assert jp.Card.parse(text) is jp.Card(10, "Hearts")


def test_every_card_prints_as_it_is_read():
    assert [jp.Card.parse(str(card)) for card in jp.DECK] == sorted(set(jp.DECK))
    assert f"{jp.DECK[0]:>3}" == " 2C"
    assert (str(jp.DECK[0]), str(jp.DECK[51]), jp.DECK[51].rank) == ("2C", "AS", 14)


def test_actions_take_what_people_type():
    assert repr(jp.Pass(np.int64(0), "qh")) == "Pass(seat=0, card=QH)"
    assert jp.Fire(1, " Yawn").tell is jp.Tell.YAWN
    assert jp.SetSign(0, jp.Tell.CAP) == jp.SetSign(0, ["Cap"]) == jp.SetSign(0, np.array(["cap"]))
    assert type(jp.Call(0, np.uint8(2)).target) is int
    assert jp.apply(position(), jp.Tick(), np.float32(1.5)).clock == 1.5
    assert jp.new_game(seed=np.int64(7)) == jp.new_game(seed=7)
    assert (jp.Team("b"), jp.Suit("♠")) == (jp.Team.B, jp.Suit.SPADES)


@pytest.mark.parametrize(
    ("attempt", "named"),
    [
        (lambda: jp.Pass(0, "1H"), "'1H' is not a card"),
        (lambda: jp.Pass(0, 12), "12 is not a card"),
        (lambda: jp.Pass(0, ["QH"]), "QH"),
        (lambda: jp.Pass("0", "QH"), "seat.*'0'"),
        (lambda: jp.Pass(True, "QH"), "seat.*True"),
        (lambda: jp.Pass(jp.Team.A, "QH"), "seat.*Team.A"),
        (lambda: jp.Suspect(0, 1.0), "target.*1.0"),
        (lambda: jp.Suspect(0, None), "target.*None"),
        (lambda: jp.Fire(0, "sneeze"), "'sneeze' is not a tell"),
        (lambda: jp.Fire(0, []), "is not a tell"),
        (lambda: jp.SetSign(0, 3), "tells.*3"),
        (lambda: jp.SetSign(0, {"cap", "nod"}), "not a set"),
        (lambda: jp.Card(1, "H"), "rank.*1"),
        (lambda: jp.Card(2, "X"), "'X' is not a suit"),
        (lambda: jp.Team("C"), "'C' is not a team"),
        (lambda: jp.four_in(None), "cards.*None"),
        (lambda: jp.team_of(-1), "seat.*-1"),
        (lambda: jp.partners(4, 4), "seat.*4"),
        (lambda: jp.opponents(0, 5), "players.*5"),
        (lambda: jp.seating("ab", "xyz"), "2 and 3"),
        (lambda: jp.seating("a", "x"), "1 and 1"),
        (lambda: jp.Wait(-1), "wait.*-1"),
        (lambda: jp.Pace(reaction=(2, 1)), "longest reaction.*1"),
        (lambda: jp.Pace(reaction=1), "reaction.*pair"),
        (lambda: jp.Pace(idle_pass=float("inf")), "idle_pass.*inf"),
        (lambda: jp.new_game(4), "rules.*4"),
        (lambda: jp.new_game(seed="7"), "^seed must be a whole number, not a str$"),
        (lambda: jp.apply(position(), jp.Tick(), np.float16("inf")), "clock.*inf"),
        (lambda: jp.apply(position(), jp.Tick(), np.timedelta64(1, "ns")), "clock.*timedelta"),
        (lambda: jp.seating(None, "ab"), "side.*None"),
        (lambda: jp.Record(None), "GameState, not .* NoneType"),
        (lambda: jp.Record(position(), [(0, jp.Tick()), (0, "x")]), r"actions\[1\]"),
        (lambda: jp.Record(position(), [("0", jp.Tick())]), "clock.*'0'"),
        (lambda: jp.new_game(tells="sip nod"), "tells has 2, but table_tells is 12"),
        (lambda: jp.new_game(jp.Rules(table_tells=2), tells="sip Sip"), "sip is in tells more"),
        (lambda: jp.apply(position(), "pass", 0), "action.*not str"),
        (lambda: jp.apply(position(), jp.Deal, 0), "action.*not the class Deal"),
        (lambda: jp.apply(Game().view(0), jp.Tick(), 0), "GameState, not .* Observation"),
        (lambda: jp.refusal(None, jp.Tick(), 0), "GameState, not .* NoneType"),
        (lambda: jp.next_deadline(None), "GameState, not .* NoneType"),
        (lambda: jp.spectate(None), "GameState, not .* NoneType"),
        (lambda: jp.observe(None, 0), "GameState, not .* NoneType"),
        (lambda: jp.news(None, 0), "GameState, not .* NoneType"),
        (lambda: jp.observe(position(), -1), "seat.*-1"),
        (lambda: jp.observe(position(), None), "seat.*None"),
        (lambda: jp.news(position(), 4), "seat.*4"),
        (lambda: jp.legal_actions(position()), "Observation.*not .* GameState"),
        (lambda: jp.tells_to_sign(position()), "Observation.*not .* GameState"),
        (lambda: jp.imagine(position(), Random()), "Observation.*not .* GameState"),
        (lambda: jp.imagine(Game().view(0), 7), "rng.*7"),
        (lambda: jp.arrange(FOUR, HANDS[:3]), "hands must be a list of 4"),
        (lambda: jp.arrange(FOUR, "2H5H"), "hands must be a list of 4"),
        (lambda: jp.arrange(FOUR, ["2H 5H 9H KH", *HANDS[1:]]), r"dealer, not \[4, 4, 4, 4\]"),
        (lambda: jp.arrange(FOUR, HANDS, stock="as"), "AS is in hands and stock more"),
        (lambda: jp.arrange(FOUR, HANDS, signs=["cap"]), "signs must be a list of 2"),
        (lambda: jp.arrange(FOUR, HANDS, signs=["cap", ""]), "too few or too many"),
        (lambda: jp.arrange(FOUR, HANDS, clock="0"), "clock.*'0'"),
        (lambda: position(signs=["cap", "nod lean"]), r"\[nod, lean\].*not one of this table's"),
        (
            lambda: jp.arrange(jp.Rules(players=4, table_tells=2), HANDS, signs=["cap nod", "sip"]),
            "more tells than table_tells, which is 2",
        ),
    ],
)
def test_a_malformed_value_is_named(attempt, named):
    with pytest.raises(jp.InvalidValue, match=named):
        attempt()


@pytest.mark.parametrize(
    ("action", "clock", "message"),
    [
        (jp.Pass(1, "AS"), 0, "Only the player with five cards can pass."),
        (jp.Pass(0, "AS"), 0, "You do not hold that card (AS)."),
        (jp.Fire(0, "lean"), 0, "That tell is not one of this table's (lean)."),
        (jp.SetSign(0, "cap lean"), 0, "That tell is not one of this table's (lean)."),
        (
            jp.SetSign(0, []),
            0,
            "That sign has too few or too many tells (0, where a sign has 1 to 3).",
        ),
        (jp.Tick(), -1, "The clock cannot go back (-1.0 is before 0.0)."),
    ],
)
def test_a_refusal_is_fit_to_show_a_player(action, clock, message):
    with pytest.raises(jp.IllegalAction) as caught:
        jp.apply(position(), action, clock)
    assert str(caught.value) == message


def test_every_reason_has_a_message_of_its_own():
    assert len({reason.message for reason in jp.Reason}) == len(jp.Reason)


def test_arrange_fills_in_what_is_left_out():
    rules = jp.Rules(players=4, table_tells=3)
    state = jp.arrange(
        rules, [*HANDS[1:], cards(HANDS[0])], signs=["lean cap", "lean nod"], clock=-2
    )
    assert (state.dealer, state.holder, state.deals, state.clock) == (3, 3, 1, -2)
    assert state.tells == ("cap", "nod", "lean")
    assert sorted(sum(state.hands, state.stock)) == list(jp.DECK)
    drawn, dealt = (
        jp.arrange(FOUR, HANDS, seed=5),
        jp.apply(jp.new_game(FOUR, seed=5), jp.Deal(), 0),
    )
    assert (drawn.signs, drawn.tells) == (dealt.signs, dealt.tells)


@pytest.mark.parametrize(
    "ask",
    [
        jp.next_deadline,
        jp.spectate,
        lambda state: jp.observe(state, 0),
        lambda state: jp.news(state, 0),
        lambda state: jp.refusal(state, Tick(), 0),
    ],
)
def test_what_was_given_for_a_state_is_named(ask):
    with pytest.raises(jp.InvalidValue, match=r"^state must be a GameState, not a Rules$"):
        ask(FOUR)


def test_a_bad_seed_and_a_bad_list_of_hands_are_named():
    with pytest.raises(jp.InvalidValue, match=r"^seed must be a whole number"):
        jp.new_game(seed="7")
    with pytest.raises(jp.InvalidValue, match=r"^hands must be a list of 4, not \['2H'\]$"):
        jp.arrange(FOUR, ["2H"])


def test_a_seat_off_the_table_is_named_in_an_action_with_no_target():
    with pytest.raises(jp.IllegalAction, match=r"table \(9\)\.$"):
        Game().do(Fire(9, "sip"))


def test_the_seat_after_the_last_has_no_view():
    with pytest.raises(jp.InvalidValue, match="seat must be from 0 to 3, not 4"):
        Game().view(4)
