"""The card tracker, against the true hands."""

from random import Random

import pytest
from support.sparring import rival
from support.tracking import calibration, tracked

import jackpot as jp
from jackpot.bots import Bluffer, CardTracker, Collector, Expert, RandomBot, Reader, TellReader

HANDS = ["2H 5H 9H 3D 3C", "AS KS QS 8C", "2D 4D 4S 5S", "6C 7C 8H 9C"]
RULES = jp.Rules(players=4)


def after(*actions, hands=HANDS):
    state, cards = jp.arrange(RULES, hands, stock="TD JD"), CardTracker()
    cards.update(jp.observe(state, 0), jp.news(state, 0))
    for action in actions:
        state = jp.apply(state, action, 1)
        cards.update(jp.observe(state, 0), jp.news(state, 0))
    return cards


def known(cards):
    return {str(card): seat for card, seat in cards.known.items()}


def test_a_fresh_deal_has_the_odds_of_the_deck():
    # Seat 0 sees three hearts, so 10 of the 47 unseen cards are hearts.
    assert after().odds(2, "hearts") == pytest.approx(10 * 9 * 8 * 7 / (47 * 46 * 45 * 44))
    assert (after().odds(0), after().odds(0, "H", cards=3)) == (0, 1)


def test_a_passed_card_is_known_until_its_holder_passes_unseen():
    assert known(after(jp.Pass(0, "3C"))) == {"3C": 1}
    assert known(after(jp.Pass(0, "3C"), jp.Pass(1, "8C"))) == {}


def test_a_shown_hand_is_known_and_so_is_what_it_can_become():
    assert after(jp.Suspect(0, 1), jp.Pass(0, "3C")).odds(1) == 0
    hands = ["2H 5H 9H 3S 3C", *HANDS[1:]]
    assert after(jp.Suspect(0, 1), jp.Pass(0, "3S"), hands=hands).odds(1, jp.Suit.SPADES) == 1


def test_a_caught_player_keeps_the_cards_that_were_not_lost():
    cards = after(jp.Suspect(0, 1), hands=[HANDS[0], "AS KS QS JS", *HANDS[2:]])
    assert known(cards) == {"KS": 1, "AS": 1}
    assert 0 < cards.odds(1) < 0.05


def test_a_card_that_comes_all_the_way_round_changed_no_hand():
    cards = after(jp.Suspect(0, 1), *(jp.Pass(seat, "3D") for seat in range(4)))
    assert known(cards) == dict.fromkeys(["8C", "QS", "KS", "AS"], 1)
    assert cards.odds(1, "spades", cards=3) == pytest.approx(1)
    assert cards.odds(2, "diamonds", cards=2) < after().odds(2, "diamonds", cards=2) / 3


@pytest.mark.parametrize("players", [4, 6, 8])
def test_known_cards_are_where_it_says_and_feed_imagine(players):
    # Many catches of four cards each, so that the discards get shuffled back.
    rules = jp.Rules(players=players, cards_lost=4, suspects_per_round=10, max_moves=500)
    bots = [Expert, rival("plain", "hawk"), RandomBot if players == 6 else Reader, Expert] * 2
    record, seen = jp.play(rules, bots[:players], seed=players), 0
    for state, cards in tracked(record, seat=1):
        assert all(card in state.hands[seat] for card, seat in cards.known.items())
        assert cards.odds(1) == (jp.four_in(state.hands[1]) is not None)
        jp.imagine(jp.observe(state, 1), Random(0), known=cards.known)
        seen += len(cards.known)
    assert seen > 100


def test_news_in_one_piece_or_through_a_reader_counts_the_same():
    record = jp.play(RULES, [Expert, Reader] * 2, seed=4, rounds=3)
    *_, (state, stepwise) = tracked(record, seat=0)
    news = [event for _, _, each in record.steps() for event in jp.news(each, 0)]
    for order in 1, -1:
        cards = CardTracker()
        for aid in (cards, TellReader(cards))[::order]:
            aid.update(jp.observe(state, 0), news)
        assert [cards.odds(s, cards=3) for s in range(4)] == [
            stepwise.odds(s, cards=3) for s in range(4)
        ]
        assert cards.known == stepwise.known


def test_missed_news_restarts_the_count():
    state, cards = jp.arrange(RULES, HANDS), CardTracker()
    for number, action in enumerate([jp.Suspect(0, 1), jp.Pass(0, "3C"), jp.Pass(1, "AS")]):
        state = jp.apply(state, action, 1)
        if number != 1:
            cards.update(jp.observe(state, 0), jp.news(state, 0))
    assert cards.known == {}
    assert 0 < cards.odds(1) < cards.odds(2)


def test_news_with_holes_anywhere_still_gives_odds():
    record, rng = jp.play(RULES, [Expert, rival("noisy", "hawk")] * 2, seed=2, rounds=3), Random(0)
    steps = [(jp.observe(state, 0), jp.news(state, 0)) for _, _, state in record.steps()]
    for _ in range(20):
        cards, news = CardTracker(), []
        reader = TellReader(cards)
        for view, events in steps[rng.randrange(20) :]:
            news += [event for event in events if rng.random() < 0.8]
            if rng.random() < 0.1:
                reader.update(view, news)
                assert all(0 <= cards.odds(seat) <= 1 for seat in range(4))
                news = []


def test_a_tracker_with_no_news_starts_from_the_view():
    cards = CardTracker()
    cards.update(jp.observe(jp.arrange(RULES, HANDS), 0), [])
    assert cards.odds(2, "hearts") == after().odds(2, "hearts")


def test_the_chance_that_a_four_was_made_stays_as_passes_go_by_and_the_odds_fall():
    assert CardTracker().fours_made() == {}
    lap = [jp.Pass(0, "3C"), jp.Pass(1, "8C"), jp.Pass(2, "2D")]
    sooner, later = after(*lap[:2]), after(*lap)
    assert list(later.fours_made()) == [1, 3]
    assert sooner.fours_made()[1] == later.fours_made()[1] > sooner.odds(1) > later.odds(1)


def test_the_odds_last_through_a_very_long_round():
    table = jp.Table(state=jp.arrange(jp.Rules(players=4, passes_per_player=600), HANDS))
    rng, cards = Random(0), CardTracker()
    for _ in range(2_390):
        holder = table.state.holder
        table.submit(holder, jp.Pass(holder, rng.choice(table.state.hands[holder])), 0)
    cards.update(table.view(0), table.news(0))
    for seat in 1, 2, 3:
        assert cards.odds(seat, cards=1) == pytest.approx(1)
        assert 0 <= cards.odds(seat) < cards.odds(seat, cards=2) <= 1


# High odds come from a few long rounds at a table of four, so it takes many games to judge them.
@pytest.mark.parametrize(("players", "games"), [(4, 120), (8, 24)])
def test_the_odds_are_calibrated_against_the_true_hands(players, games):
    pairs = [(Bluffer, Bluffer), (Reader, Reader), (Expert, Reader), (Collector, Bluffer)]
    rules = jp.Rules(players=players, max_moves=300)
    records = [jp.play(rules, pairs[seed % 4] * (players // 2), seed=seed) for seed in range(games)]
    for cards in 3, 4:
        bands = [band for band in calibration(records, cards) if band.count >= 300]
        assert len(bands) >= 3
        for band in bands:
            assert abs(band.said - band.true) < 0.08, band
        assert bands[-1].true > 3 * bands[0].true


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seat": 4}, "seat"),
        ({"seat": 1, "suit": "cups"}, "cups"),
        ({"seat": 1, "cards": 6}, "6"),
        ({"seat": True}, "whole"),
        ({"seat": 1, "cards": 2.0}, "whole"),
        ({"seat": 10**5000}, "huge"),
    ],
)
def test_a_bad_question_is_refused(arguments, message):
    with pytest.raises(jp.InvalidValue, match=message):
        after().odds(**arguments)


def test_there_are_no_odds_before_a_deal():
    with pytest.raises(jp.InvalidValue, match="update"):
        CardTracker().odds(0)
