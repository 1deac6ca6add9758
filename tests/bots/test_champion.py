"""Champion in a team of its own kind."""

from functools import cache, partial
from random import Random

import attrs
import pytest
from support.rivals import Disarmer, Drainer, Mirror, Pursuer, Squeezer, Talker
from support.sparring import Rebuilt
from support.stopwatch import Stopwatch, best

import jackpot as jp
from jackpot.bots import Bluffer, Champion, Collector, Expert, NeighbourCount, Reader, Wall
from jackpot.bots.champion.downstream import Downstream
from jackpot.testing import check_bot

LAPS_TO_MEET = 4  # Until they have found each other, Champions play as Expert.


@cache
def game(rival, players=4, pace=jp.Pace(), seed=1, **options):
    rules = jp.Rules(players=players, **{"max_moves": 400, **options})
    return jp.play(rules, [Champion, rival] * (players // 2), seed=seed, pace=pace)


def events(record, kind):
    return [e for _, _, state in record.steps() for e in state.events if isinstance(e, kind)]


def team_moves(record):
    """Each action of the Champions once they have met, with the state that it was made in."""
    before, passes = record.start, 0
    for _, action, after in record.steps():
        passes += isinstance(action, jp.Pass)
        if passes > LAPS_TO_MEET * before.rules.players and getattr(action, "seat", 1) % 2 == 0:
            yield before, action
        before = after


def hand(text):
    return tuple(sorted(map(jp.Card.parse, text.split())))


def test_with_a_four_or_without_it_makes_the_same_kind_of_move_at_the_same_time():
    def public_part(cards):
        rng = Random()
        bot = Champion(rng)
        for number, (_, _, state) in enumerate(game(Reader).steps()):
            view, met = jp.observe(state, 0), state.moves > 50
            if met:
                view = attrs.evolve(view, hand=cards[: len(view.hand)])
            rng.seed(number)
            answer = bot.act(view, jp.news(state, 0))
            if met:
                yield answer if isinstance(answer, jp.Wait | jp.Suspect) else type(answer)

    with_four = list(public_part(hand("2H 5H 9H KH AH")))
    assert with_four == list(public_part(hand("2H 5S 9D KC AH")))
    assert {jp.Pass, jp.Fire, jp.SetSign} <= set(with_four)


@pytest.mark.parametrize("players", [4, 8])
def test_every_seat_answers_a_cue_with_a_tell_of_its_own_and_no_card_moves(players):
    cues, fired = 0, None
    for state, action in team_moves(game(Wall, players, max_moves=600)):
        if isinstance(action, jp.SetSign):
            fired, able = [], sum(map(bool, state.tells_left[::2]))
        elif isinstance(action, jp.Fire) and fired is not None:
            fired.append(action.tell)
        elif isinstance(action, jp.Pass) and fired is not None:
            assert len(set(fired)) == len(fired) == able
            cues, fired = cues + 1, None
    assert cues > 4


@pytest.mark.parametrize(("rival", "players"), [(Collector, 4), (Mirror, 4), (Mirror, 8)])
def test_it_gives_a_fourth_card_only_when_it_has_no_other(rival, players):
    one_short = 0
    for state, action in team_moves(game(rival, players)):
        if isinstance(action, jp.Pass):
            theirs = [card.suit for card in state.hands[action.seat + 1]]
            fourths = [card for card in state.hands[action.seat] if theirs.count(card.suit) == 3]
            one_short += bool(fourths)
            assert action.card not in fourths or len(fourths) == 5
    assert one_short > 20


def test_a_forced_four_is_caught_before_the_next_is_given():
    record = game(Squeezer, 8, seed=0, max_moves=450)
    caught_before_a_forced_pass = 0
    for state, action in team_moves(record):
        suits = {card.suit for card in state.hands[action.seat]}
        next_hand = [card.suit for card in state.hands[action.seat + 1]]
        if state.holder != action.seat or len(suits) > 1 or next_hand.count(*suits) != 3:
            continue
        if isinstance(action, jp.Pass):
            assert not any(map(jp.four_in, state.hands[1::2]))
        elif action == jp.Suspect(action.seat, (action.seat - 1) % 8):
            caught_before_a_forced_pass += 1
    assert caught_before_a_forced_pass
    assert record.final.score[jp.Team.B] == 0


def test_partners_spare_suspects_show_every_catch_while_they_last():
    unseen, lent = set(), 0
    for state, action in team_moves(game(Squeezer, 8, seed=0, max_moves=450)):
        left = state.suspects_left
        if isinstance(action, jp.Pass) and action.seat + 1 in unseen:
            assert max(left[::2]) == 1
        elif isinstance(action, jp.Suspect) and jp.four_in(state.hands[action.target]):
            unseen.add(action.target)
        elif isinstance(action, jp.Suspect):
            assert left[action.seat] > 1
            unseen.discard(action.target)
            lent += action.target != action.seat + 1
    assert lent


@pytest.mark.parametrize("rival", [Drainer, Pursuer])
def test_it_is_not_forced_again_and_again(rival):
    """A team that never stops collecting has to catch 30 or more, and loses 4 or 5 letters."""
    record = game(rival, 8, max_moves=1500)
    assert 0 < sum(e.caught for e in events(record, jp.Suspected) if e.seat % 2 == 0) < 20
    assert record.final.score[jp.Team.B] <= 2


@pytest.mark.parametrize("players", [4, 8])
def test_its_count_of_the_next_three_seats_is_close(players):
    count = NeighbourCount()
    downstream, errors = Downstream(count), []
    for _, _, state in game(Wall, players, max_moves=600).steps():
        if state.deals > 1 or state.passes > LAPS_TO_MEET * players:
            for aid in count, downstream:
                aid.update(jp.observe(state, 0), jp.news(state, 0))
        if state.deals > 1 and state.holder == 0:
            suits = [card.suit for cards in state.hands[1:4] for card in cards]
            errors += [abs(downstream.cards(suit) - suits.count(suit)) for suit in jp.Suit]
    assert sum(errors) / len(errors) < 0.5


def test_a_rival_that_runs_its_defence_does_no_better_than_a_coin():
    options = {"suspects_per_round": 1, "passes_per_player": 6, "word": "X" * 12}
    records = [game(Mirror, seed=seed, max_moves=2000, **options) for seed in range(3)]
    kinds = jp.CallSettled | jp.CallCancelled
    calls = [e for record in records for e in events(record, kinds) if e.team is jp.Team.B]
    won = sum(isinstance(call, jp.CallSettled) for call in calls)
    assert len(calls) > 30
    assert won < len(calls) / 2 + len(calls) ** 0.5  # Two standard errors.


def test_no_seat_is_ruled_out_as_the_caller_by_a_move_just_before():
    gaps, moved_at = [], 0
    for event in events(
        game(Expert, max_moves=900), (jp.Passed, jp.Fired, jp.Suspected, jp.Called)
    ):
        if event.seat % 2 == 0:
            if isinstance(event, jp.Called):
                gaps.append(event.at - moved_at)
            moved_at = event.at
    assert len(gaps) > 3
    assert min(gaps) > 0.5


def test_no_rule_of_timing_names_a_calls_target_or_proves_a_four():
    records = [game(Reader, seed=seed, max_moves=4000) for seed in range(6)]
    watch = Stopwatch(records, seats=[0, 2])
    assert len(watch.calls) > 50
    calls = best(watch.rules_for_calls(), cases=6)
    assert calls is None or calls.share <= 0.7
    assert best(watch.rules_for_passes(), cases=12).share < 0.9


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 8},
        {"sign_changes_per_round": 0},
        {"sign_changes_per_round": 1, "pace": jp.Pace(idle_pass=10)},
        {"table_tells": 2},
        {"call_window": 4},
        {"max_sign_length": 1, "pace": jp.Pace(reaction=(0, 0))},
        {"passes_per_player": 3},
    ],
    ids=str,
)
def test_it_calls_and_never_misfires(options):
    record = game(Bluffer, **options)
    calls = [(state, call) for state, call in team_moves(record) if isinstance(call, jp.Call)]
    assert calls
    for state, call in calls:  # A cancelled call is judged too.
        assert jp.four_in(state.hands[call.target])
    assert all(call.won for call in events(record, jp.CallSettled) if call.team is jp.Team.A)


@pytest.mark.parametrize("rival", [Disarmer, Mirror])
def test_it_risks_its_last_suspect_only_in_a_beat(rival):
    record = game(rival, suspects_per_round=2, passes_per_player=12, max_moves=800)
    later = [state for _, _, state in record.steps() if state.deals > 1]
    left = [min(state.suspects_left[::2]) for state in later if state.phase is jp.Phase.PLAYING]
    assert min(left) == 1


@pytest.mark.parametrize("pace", [jp.Pace(reaction=(2, 3)), jp.Pace(idle_pass=2)], ids=str)
def test_at_a_pace_that_has_no_room_for_timed_passes_it_still_wins(pace):
    ours, theirs = game(Bluffer, pace=pace).final.score
    assert ours > theirs


def test_it_outscores_expert():
    ours, theirs = game(Expert, max_moves=2000).final.score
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
    def final(rival):
        return jp.play(jp.Rules(), [Talker, rival] * 4, seed=1).final

    talkers, experts = final(Expert).score
    assert talkers > experts
    assert final(Champion).winner is not jp.Team.A
