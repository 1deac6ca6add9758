"""Champion in a team of its own kind."""

from collections import Counter
from functools import cache, partial
from itertools import chain, pairwise
from random import Random

import attrs
import pytest
from support.quiet_count_exploiter import Huddler
from support.rival_exploiters import Framer
from support.sparring import Rebuilt
from support.stale_count_exploiter import Disarmer
from support.stopwatch import Stopwatch, best
from support.talker import Talker

import jackpot as jp
from jackpot.bots import Bluffer, Champion, Expert, Reader
from jackpot.bots.teamwork.cues import Cues
from jackpot.bots.teamwork.hand_count import HandCount
from jackpot.bots.teamwork.opposition import Opposition
from jackpot.bots.teamwork.pass_signals import SLOT, PassSignals
from jackpot.bots.teamwork.team_count import TeamCount
from jackpot.bots.teamwork.tuning import TUNINGS
from jackpot.testing import check_bot


@cache
def game(rival, players=4, pace=jp.Pace(), seed=1, **options):
    rules = jp.Rules(players=players, **{"max_moves": 400, **options})
    return jp.play(rules, [Champion, rival] * (players // 2), seed=seed, pace=pace)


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
def test_the_count_of_the_next_seat_is_never_wrong_and_is_at_times_certain(options):
    certain = 0
    games = (counts(game(Reader, seed=seed, **options)) for seed in (1, 2, 3))
    for state, signals, count in chain(*games):
        assert not signals.broken
        assert not count.contradicted
        if state.holder in (0, 1):  # Its last pass has been reported.
            assert count.theirs.may_be(state.hands[1])
            assert count.mine.may_be(state.hands[0])
        assert count.theirs_now.may_be(state.hands[1]) or state.holder is None
        assert jp.four_in(state.hands[1]) or not count.theirs_now.certain
        certain += count.theirs_now.certain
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


@pytest.mark.parametrize(
    ("rival", "games"),
    [
        (Reader, 10),
        pytest.param(Expert, 6, marks=pytest.mark.slow),
        pytest.param(Champion, 6, marks=pytest.mark.slow),
    ],
)
def test_no_rule_of_timing_names_a_calls_target_or_proves_a_four(rival, games):
    records = [jp.play(jp.Rules(players=4), [Champion, rival] * 2, seed=s) for s in range(games)]
    watch = Stopwatch(records, seats=[0, 2])
    assert len(watch.calls) > 50
    calls = best(watch.rules_for_calls(), cases=6)
    assert calls is None or calls.share <= 0.7
    assert best(watch.rules_for_passes(), cases=12).share < 0.9


@pytest.mark.parametrize("tells", [2, 3, 12])
def test_partners_read_a_cue_as_it_was_meant_and_a_request_with_its_look(tells):
    hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    state = jp.arrange(jp.Rules(players=4, table_tells=tells), hands)
    view = jp.observe(state, 0)
    signals = PassSignals(view)
    signals.greeted = True
    cues = Cues(view, signals)

    def say(change, at):
        for event in jp.news(jp.apply(state, change, state.clock + at), 2):
            cues.hear(event)

    say(cues.new_sign(view), 1)
    assert (cues.request, cues.open_cue(state.clock + 1)) == (None, None)
    if request := cues.ask(view, look=0.3):
        say(request, 2)
        assert cues.request == (0, pytest.approx(0.3, abs=0.06))
    say(cues.give(view), 3)
    assert cues.request is None
    assert cues.open_cue(state.clock + 4).requested == (tells > 2)
    assert cues.open_cue(state.clock + 9) is None


@pytest.mark.parametrize(
    "options",
    [{}, {"players": 8}, {"sign_changes_per_round": 1}, {"table_tells": 2}, {"call_window": 4}],
    ids=str,
)
def test_it_never_misfires_though_it_may_break_a_four(options):
    record = game(Champion, max_moves=1500, **options)
    calls = [(call, state) for _, call, state in record.steps() if isinstance(call, jp.Call)]
    assert calls
    for call, state in calls:  # A cancelled call is judged too.
        assert jp.four_in(state.hands[call.target])
        assert call.target in {signed.seat for signed in jp.observe(state, call.seat).signed}
    assert all(call.won for call in events(record, jp.CallSettled))


def test_it_catches_an_unsigned_four_only_from_a_side_that_does_the_same():
    def share_unsigned(rival):
        fired, catches = set(), []
        for event in events(game(rival, max_moves=1500), (jp.Fired, jp.Suspected)):
            if isinstance(event, jp.Fired):
                fired.add(event.seat)
            elif event.caught and event.target % 2:
                catches.append(event.target not in fired)
                fired.discard(event.target)
        return sum(catches[len(catches) // 2 :]) / len(catches)

    assert share_unsigned(Champion) > 0.1 > share_unsigned(Framer)


def opposition_to(record):
    view = jp.observe(record.start, 0)
    return Opposition(view, TeamCount(view), TUNINGS)


@pytest.mark.parametrize(("rival", "counts"), [(Huddler, True), (Talker, True), (Reader, False)])
def test_it_notices_a_side_that_talks_however_it_spreads_the_talk(rival, counts):
    record = game(rival)
    opposition = opposition_to(record)
    for _, _, state in record.steps():
        for event in jp.news(state, 0):
            if not isinstance(event, jp.RoundEnded):
                opposition.hear(event)
    assert opposition.counts == counts


@pytest.mark.parametrize(("winner", "counts"), [(jp.Team.A, False), (jp.Team.B, True)])
def test_it_supposes_that_a_quiet_side_counts_once_it_keeps_losing_to_it(winner, counts):
    record = game(Reader)
    opposition = opposition_to(record)
    ended = attrs.evolve(events(record, jp.RoundEnded)[0], winner=winner)
    for event in (ended, ended, jp.Passed(at=ended.at, seat=1, to=2, card=None)):
        opposition.hear(event)
    assert opposition.counts == counts


def test_a_four_that_is_broken_unseen_never_draws_its_last_suspect():
    record, down_to_one = game(Disarmer, max_moves=1500), 0
    for _, _, state in record.steps():
        left = min(state.suspects_left[::2])
        down_to_one += left == 1
        assert left or state.beat or state.phase is not jp.Phase.PLAYING
    assert down_to_one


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
