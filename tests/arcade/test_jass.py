"""The rules of Jass. Hearts are trumps in every position."""

from itertools import pairwise

import pytest
from attrs import evolve
from support.arcade import act, arcade_rule, cards, hands, legal, refused

from examples.arcade import jass, jass_cards
from examples.arcade.events import GameEnded, MeldsScored, TookTrick, TookTrumpCard
from examples.arcade.jass import Phase, Word
from examples.arcade.table import Reason, shuffled
from jackpot import Card, Suit

HEARTS = Suit.HEARTS


def position(text, stock="", **changes):
    """Seat 0 is to act, and the last seat has dealt."""
    players = len(hands(text))
    state = evolve(
        jass.new_game(players, seed=0)[0],
        deal=players - 1,
        phase=Phase.TRICKS,
        hands=hands(text),
        stock=cards(stock),
        trump_card=cards(stock or "7H")[-1],
        turn=0,
    )
    return evolve(state, **changes)


def melding(hand, **changes):
    return position(f"{hand} | 6D 8D | 7D 9D", phase=Phase.MELDS, **changes)


@arcade_rule("JA1")
@pytest.mark.parametrize("order", ["JH 9H AH TH KH QH 8H 7H 6H", "AS TS KS QS JS 9S 8S 7S 6S"])
def test_the_order_of_a_suit(order):
    assert len(jass_cards.CARDS) == 36
    assert set(cards(order)) < set(jass_cards.CARDS)
    for high, low in pairwise(cards(order)):
        assert jass_cards.winning_card((high, low), HEARTS) is high
        assert jass_cards.winning_card((low, high), HEARTS) is high


@arcade_rule("JA2", "AR1")
@pytest.mark.parametrize(
    ("trick", "winner"), [("6S AC AD", 0), ("KS TS AC", 1), ("AS TS 6H", 2), ("AS 9H AH TS", 1)]
)
def test_a_trump_or_else_the_suit_led_wins_and_leads(trick, winner):
    text = "|".join(
        f"{card} {rest}" for card, rest in zip(trick.split(), cards("6C 7C 8C 9C"), strict=False)
    )
    assert act(jass, position(text), trick)[0].turn == winner


@arcade_rule("JA3")
def test_what_the_cards_score():
    def worth(text):
        return [jass_cards.points(card, HEARTS) for card in cards(text)]

    assert worth("JH 9H AH TH KH QH 8H 7H 6H") == [20, 14, 11, 10, 4, 3, 0, 0, 0]
    assert worth("AS TS KS QS JS 9S 8S 7S 6S") == [11, 10, 4, 3, 2, 0, 0, 0, 0]


@arcade_rule("JA3")
def test_only_the_last_trick_scores_ten_more():
    state, _ = act(jass, position("AS 6C | KS 7C"), "AS KS")
    assert state.scores == (15, 0)
    assert act(jass, state, "6C 7C")[0].scores == (15, 10)


@arcade_rule("JA4")
@pytest.mark.parametrize(
    ("meld", "points"),
    [
        ("JC JD JH JS", 200),
        *((f"{rank}C {rank}D {rank}H {rank}S", 100) for rank in "ATKQ"),
        ("TS JS QS KS AS", 100),
        ("6S 7S 8S 9S TS", 100),
        ("8H 9H TH JH", 50),
        ("6C 7C 8C", 20),
        ("QC KC AC", 20),
        ("KH QH", 20),
    ],
)
def test_what_a_meld_scores(meld, points):
    state, _ = act(jass, melding(meld), meld.replace(" ", "+"))
    assert [each.points for each in state.melds[0]] == [points]


@arcade_rule("JA4")
@pytest.mark.parametrize(
    "meld",
    ["9C 9D 9H 9S", "JC JD JH", "KS QS", "AS TS KS", "KS AS 6S", "6S 7S 8C", "6S 7S 8S 9S TS JS"],
)
def test_what_is_no_meld(meld):
    assert refused(jass, melding(meld), meld) is Reason.NO_SUCH_MELD


@arcade_rule("JA4")
def test_a_meld_must_be_held():
    assert refused(jass, melding("6S 7S"), "6S 7S 8S") is Reason.NO_SUCH_MELD


@arcade_rule("JA4")
def test_a_card_counts_once_in_each_kind():
    start = melding("8H 9H TH JH QH KH KC KD KS")
    state, _ = act(jass, start, "JH+QH+KH KH+QH KC+KD+KH+KS")
    for again in ("JH QH KH", "TH JH QH KH", "9H TH JH", "KH QH", "KC KD KH KS"):
        assert refused(jass, state, again) is Reason.ALREADY_MELDED
    assert legal(jass, state) == {frozenset(cards("8H 9H TH")), Word.PASS}


@arcade_rule("JA5")
@pytest.mark.parametrize(
    ("led", "hand", "allowed", "reason"),
    [
        ("TS", "6S AS 9H JH 6C", "6S AS", Reason.MUST_FOLLOW),
        ("TS", "JS 6C", "JS", Reason.MUST_FOLLOW),
        ("TS", "6H JH AC", "6H JH", Reason.MUST_TRUMP),
        ("TS", "AC 6D", "AC 6D", None),
        ("TS", "JH AC", "JH AC", None),
        ("TH", "6H KH AH 9H", "AH 9H", Reason.MUST_BEAT),
        ("TH", "6H AH JH", "AH JH", Reason.MUST_BEAT),
        ("TH", "6H KH AC", "6H KH", Reason.MUST_FOLLOW),
        ("TH", "6H JH AC", "6H JH", Reason.MUST_FOLLOW),
        ("TH", "JH AC", "JH AC", None),
        ("JH", "6H 9H", "6H 9H", None),
    ],
)
def test_strict_play_never_forces_out_the_jass(led, hand, allowed, reason):
    state, _ = act(jass, position(f"{led} | {hand}"), led)
    assert legal(jass, state) == set(cards(allowed))
    for card in set(hand.split()) - set(allowed.split()):
        assert refused(jass, state, card) is reason
    assert refused(jass, state, "KD") is Reason.CARD_NOT_HELD


@arcade_rule("JA5", "JA12")
def test_only_the_led_trump_need_be_beaten():
    state, _ = act(jass, position("QH | AH | 6H KH 9H"), "QH AH")
    assert legal(jass, state) == set(cards("KH 9H"))
    state, _ = act(jass, position("QS | AH | 6H 9H AC"), "QS AH")
    assert legal(jass, state) == set(cards("6H 9H"))


@arcade_rule("JA6")
def test_a_trick_that_makes_a_thousand_ends_the_game_before_the_draw():
    start = position("AS 6C | 6S 7C", stock="8C 7H", scores=(989, 999))
    state, events = act(jass, start, "AS 6S")
    assert events[-1] == GameEnded(winners=(0,), scores=(1000, 999))
    assert state.stock == start.stock
    assert refused(jass, state, "6C", seat=0) is Reason.GAME_OVER
    assert act(jass, evolve(start, scores=(988, 999)), "AS 6S")[0].turn == 0


@arcade_rule("JA6")
def test_a_meld_or_the_last_trick_can_win():
    state = position("AS KH QH | 6S 7C 8C", stock="9C 7H", scores=(969, 0))
    assert act(jass, state, "AS 6S KH+QH")[1][-1] == GameEnded(winners=(0,), scores=(1000, 0))
    state = position("6S | 7S", scores=(999, 990))
    assert act(jass, state, "6S 7S")[1][-1] == GameEnded(winners=(1,), scores=(999, 1000))


@arcade_rule("JA6", "JA12")
def test_a_meld_that_waits_for_a_trick_wins_only_with_it():
    state, _ = act(jass, melding("KH QH", scores=(990, 0, 0)), "KH+QH pass pass pass KH 6D")
    assert state.turn == 2
    assert act(jass, state, "7D")[1][-1] == GameEnded(winners=(0,), scores=(1014, 0, 0))


@arcade_rule("JA7", "JA10", "JA11")
def test_the_deal_for_each_number_of_players():
    deck = shuffled(jass_cards.CARDS, seed=5, deal=0)
    two, three, four = (jass.new_game(players, seed=5)[0] for players in (2, 3, 4))
    assert {len(hand) for hand in two.hands + three.hands + four.hands} == {9}
    assert (len(two.stock), len(two.spare)) == (18, 0)
    assert two.trump_card is two.stock[-1] is deck[18]
    assert (len(three.stock), three.spare, three.trump_card) == (0, set(deck[27:]), deck[27])
    assert (len(four.stock), len(four.spare), four.trump_card) == (0, 0, deck[35])
    assert four.trump_card in four.hands[0]


@arcade_rule("JA7")
def test_the_winner_draws_first_and_play_is_strict_once_the_stock_is_empty():
    state, _ = act(jass, position("6S 7S 8S | AS KS 6C", stock="AD KD QD 7H"), "6S AS")
    assert state.hands == hands("7S 8S KD | KS 6C AD")
    state, _ = act(jass, state, "KS")
    assert legal(jass, state) == set(cards("7S 8S KD"))
    state, events = act(jass, state, "KD")
    assert events[-1] == TookTrumpCard(seat=0, card=Card.parse("7H"), for_dix=False)
    assert state.hands == hands("7S 8S 7H | 6C AD QD")
    assert legal(jass, act(jass, state, "6C")[0]) == set(cards("7H"))


@arcade_rule("JA8")
def test_the_dix_is_swapped_on_your_turn_for_no_points():
    start = position("6S 7S | 6H 8S", stock="AD JH")
    assert refused(jass, start, "swap") is Reason.NOT_NOW
    assert refused(jass, start, "swap", seat=1) is Reason.NOT_YOUR_TURN
    state, events = act(jass, start, "6S swap")
    assert events[-1] == TookTrumpCard(seat=1, card=Card.parse("JH"), for_dix=True)
    assert (state.hands[1], state.stock) == (set(cards("JH 8S")), cards("AD 6H"))
    assert (state.scores, state.turn, state.trump_card) == ((0, 0), 1, Card.parse("6H"))
    assert refused(jass, state, "swap") is Reason.NOT_NOW


@arcade_rule("JA8")
def test_the_dix_is_not_swapped_once_the_trump_card_is_drawn():
    state, _ = act(jass, position("AS 6H | 6S 8S", stock="AD JH"), "AS 6S")
    assert refused(jass, state, "swap") is Reason.NOT_NOW


@arcade_rule("JA8", "JA9")
def test_a_card_got_for_the_dix_can_be_melded_at_once():
    state = position("AS 6H KH | 6S 8S 9S", stock="AD KD 6D QH")
    assert act(jass, state, "AS 6S swap KH+QH")[0].scores == (31, 0)


@arcade_rule("JA9")
@pytest.mark.parametrize("stock", ["8C 6D 8D 7H", "8C 7H"], ids=["a draw", "the last draw"])
def test_a_tricks_winner_melds_once_after_drawing(stock):
    start = position("AS 6C 7C KH QH | 6S TD JD QD 9S", stock=stock)
    assert refused(jass, start, "KH QH") is Reason.NOT_NOW
    drawn, _ = act(jass, start, "AS 6S")
    state, events = act(jass, drawn, "6C+7C+8C")
    assert (state.scores, events[-1]) == ((31, 0), MeldsScored(seat=0, points=20))
    assert refused(jass, state, "KH QH") is Reason.NOT_NOW
    assert refused(jass, act(jass, drawn, "6C")[0], "TD JD QD") is Reason.NOT_NOW


@arcade_rule("JA9")
def test_nobody_melds_after_a_trick_with_no_draw():
    state, _ = act(jass, position("AS TS KH QH | 6S 7S 8S 9S", stock="8C 7H"), "AS 6S TS 7S")
    assert refused(jass, state, "KH QH") is Reason.NOT_NOW


@arcade_rule("JA10")
@pytest.mark.parametrize("seat", range(3))
def test_the_spare_is_offered_from_the_dealer_round_and_taken_once(seat):
    start, _ = jass.new_game(3, seed=5)
    offered, _ = act(jass, start, "pass " * seat)
    assert (offered.turn, legal(jass, offered)) == (seat, {Word.SWAP, Word.PASS})
    state, _ = act(jass, offered, "swap")
    assert (state.hands[seat], state.spare) == (start.spare, start.hands[seat])
    assert (state.phase, state.turn, state.trump_card) == (Phase.MELDS, 1, start.trump_card)
    assert refused(jass, state, "swap") is Reason.NOT_NOW


@arcade_rule("JA10")
def test_all_three_may_leave_the_spare_and_nobody_swaps_the_dix():
    start, _ = jass.new_game(3, seed=5)
    assert act(jass, start, "pass pass pass")[0] == evolve(start, phase=Phase.MELDS, turn=1)
    assert refused(jass, position("6H | 6S | 7S"), "swap") is Reason.NOT_NOW


@arcade_rule("JA11", "JA12")
def test_four_meld_in_turn_before_the_first_lead():
    state = position("KH QH | 6S | 7S | 8S", phase=Phase.MELDS)
    for seat in range(4):
        assert state.turn == seat
        assert refused(jass, state, str(min(state.hands[seat]))) is Reason.NOT_NOW
        state, _ = act(jass, state, "pass")
    assert (state.turn, legal(jass, state)) == (0, set(cards("KH QH")))


@arcade_rule("JA12")
def test_melds_count_once_with_any_trick_and_are_void_without_one():
    start = position("7C 8C 9C | 6S 7S 8S | 6D 7D 8D", phase=Phase.MELDS)
    state, _ = act(jass, start, "7C+8C+9C pass 6S+7S+8S pass pass")
    assert state.scores == (0, 0, 0)
    state, events = act(jass, state, "7C 6S 6D")
    assert events[-2:] == [TookTrick(seat=0, points=0), MeldsScored(seat=0, points=20)]
    state, _ = act(jass, state, "8C 7S 7D 9C 8S 8D")
    assert (state.scores, state.melds) == ((30, 0, 0), ((), (), ()))
