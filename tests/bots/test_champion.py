"""Champion in a team of its own kind."""

from collections import Counter
from functools import cache, partial
from itertools import pairwise
from random import Random

import pytest
from support.sparring import Rebuilt
from support.talker import Talker

import jackpot as jp
from jackpot.bots import Bluffer, Expert, Reader
from jackpot.bots.champion import Champion
from jackpot.bots.teamwork.hand_count import HandCount
from jackpot.bots.teamwork.pass_signals import SLOT, PassSignals
from jackpot.bots.teamwork.team_count import TeamCount
from jackpot.testing import check_bot


@cache
def game(rival, players=4, pace=jp.Pace(), **options):
    rules = jp.Rules(players=players, **{"max_moves": 400, **options})
    return jp.play(rules, [Champion, rival] * (players // 2), seed=1, pace=pace)


def counts(record, seat=0):
    """After each step: the state, and that seat's signals and count."""
    view = jp.observe(record.start, seat)
    signals, count = PassSignals(view), TeamCount(view)
    for _, _, state in record.steps():
        for event in jp.news(state, seat):
            count.hear(event, signals.hear(event))
        yield state, signals, count


def events(record, kind):
    return [e for _, _, state in record.steps() for e in state.events if isinstance(e, kind)]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 8, "max_moves": 1200},
        {"sign_changes_per_round": 0},
        {"sign_changes_per_round": 2, "pace": jp.Pace(idle_pass=10)},
        {"max_sign_length": 1, "pace": jp.Pace(reaction=(0, 0))},
    ],
    ids=str,
)
def test_the_count_of_the_next_seat_is_never_wrong_and_is_often_certain(options):
    certain = 0
    for state, signals, count in counts(game(Reader, **options)):
        assert not signals.broken
        assert not count.contradicted
        if state.holder in (0, 1):  # Its last pass has been reported.
            assert count.theirs.may_be(state.hands[1])
            assert count.mine.may_be(state.hands[0])
            assert jp.four_in(state.hands[1]) or not count.theirs.certain
            certain += count.theirs.certain
    assert signals.greeted
    assert certain


def test_a_hand_count_tells_a_likely_four_from_a_certain_one():
    hand = HandCount(4, kept=[jp.Card.parse(name) for name in ("2H", "5H", "9H")])
    assert (hand.four, hand.certain) == (pytest.approx(10 / 49), False)
    hand.take(jp.Suit.HEARTS)
    assert (hand.four, hand.certain) == (pytest.approx(1), True)
    hand.give(jp.Suit.CLUBS)
    assert hand.lengths(jp.Suit.HEARTS) == [0, 0, 0, 0, 1, 0]
    assert not hand.may_hold(jp.Suit.CLUBS)


def test_the_length_of_a_hold_tells_a_stopwatch_neither_a_suit_nor_a_four():
    passes, fours = [], Counter()
    for _, action, state in game(Expert, max_moves=900).steps():
        if isinstance(action, jp.Pass):
            passes.append((state.events[0], jp.four_in(state.hands[action.seat]) is not None))
    slots = Counter()
    for (got, _), (gave, four) in pairwise(passes[20:]):
        if gave.seat % 2 == 0 and got.to == gave.seat and gave.at - got.at < 4 * SLOT:
            slot = int((gave.at - got.at) / SLOT)
            slots[slot, got.card.suit] += 1
            fours[slot, four] += 1
    assert len(slots) == 16
    assert all(fours[slot, False] and fours[slot, True] for slot in range(4))


def test_no_seat_is_ruled_out_as_the_caller_by_a_move_just_before():
    record, moved_at, gaps = game(Expert, max_moves=900), 0, []
    for event in events(record, (jp.Passed, jp.Fired, jp.Suspected, jp.Called)):
        if event.seat % 2 == 0:
            if isinstance(event, jp.Called):
                gaps.append(event.at - moved_at)
            moved_at = event.at
    assert len(gaps) > 3
    assert min(gaps) > 0.5


@pytest.mark.parametrize("budget", [None, 0, 2, 3])
def test_a_key_never_leaves_the_team_with_a_long_sign(budget):
    record = game(Bluffer, sign_changes_per_round=budget)
    settled = [call for call in events(record, jp.CallSettled) if call.team is jp.Team.A]
    assert settled
    assert all(call.won for call in settled)
    for _, _, state in record.steps():
        assert len(state.signs[0]) == 1 or budget is None or state.sign_changes_left[0]
    *_, (_, signals, _) = counts(record)
    assert bool(signals.key) == (budget is None or budget > 2)


@pytest.mark.parametrize("pace", [jp.Pace(reaction=(2, 3)), jp.Pace(idle_pass=2)], ids=str)
def test_at_a_pace_that_has_no_room_for_signals_it_still_wins(pace):
    record = game(Bluffer, pace=pace)
    *_, (state, signals, _) = counts(record)
    assert signals.broken
    assert state.score[0] > state.score[1]


def test_it_outscores_expert():
    ours, theirs = game(Expert, max_moves=900).final.score
    assert ours > theirs + 1


def test_rebuilt_from_its_news_it_plays_the_same_game():
    rebuilt = partial(Rebuilt, factory=Champion, chance=0.04)
    live = game(Champion, max_moves=300)
    assert jp.play(live.start.rules, [rebuilt, Champion] * 2, seed=1) == live


def test_every_answer_has_a_note_and_asking_changes_nothing():
    notes = []

    class Asked(Champion):
        def act(self, view, news):
            answer = super().act(view, news)
            notes.append((view, answer, self.explain()))
            return answer

    assert Champion(Random(0)).explain() == ""
    assert jp.play(game(Reader).start.rules, [Asked, Reader] * 2, seed=1) == game(Reader)
    kinds = {jp.Pass, jp.Fire, jp.Call, jp.Suspect, jp.SetSign, jp.Wait}
    assert {type(answer) for _, answer, _ in notes} >= kinds
    for view, answer, note in notes:
        assert bool(note) == (answer is not None)
        assert len(note) < 130
        if note.startswith("Signs"):
            assert jp.four_in(view.hand)


@pytest.mark.slow
def test_it_keeps_the_contract_of_every_bot():
    check_bot(Champion, restarts=True)


@pytest.mark.slow
def test_the_team_that_talks_beats_expert_and_not_champion():
    for rival, beaten in (Expert, True), (Champion, False):
        talkers, others = jp.play(jp.Rules(), [Talker, rival] * 4, seed=1).final.score
        assert (talkers > others) == beaten
