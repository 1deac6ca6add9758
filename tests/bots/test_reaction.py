"""A bot can ask how quickly its table reacts, and a level is never quicker than that."""

import pytest

import jackpot as jp
from jackpot.bots import Collector, Expert, level
from jackpot.testing import check_bot


def test_a_bot_is_told_the_reaction_time_before_it_wakes_and_again_when_it_is_rebuilt():
    told = []

    class Asking(Collector):
        reaction = None

        def set_pace(self, pace):
            self.reaction = pace.reaction

        def act(self, view, news):
            assert self.reaction
            told.append(self.reaction)
            return super().act(view, news)

    table = jp.Table(jp.Rules(players=4), bots=[Asking] * 4, pace=jp.Pace(reaction=(1, 2)), seed=1)
    table.advance(5)
    before = len(told)
    jp.Table.restore(table.snapshot(), bots=Asking).advance(10)
    assert 0 < before < len(told)
    assert set(told) == {(1, 2)}
    check_bot(Asking, games=1, restarts=True)


def delays(record):
    """Each action's kind, and its seconds after the last event that it would seem to answer."""
    seen = []
    for clock, action, state in record.steps():
        if not isinstance(action, jp.Deal | jp.Tick):
            cause = next(event for event in reversed(seen) if seems_to_answer(action, event))
            yield type(action), round(clock - cause.at, 3)
        seen += state.events


def seems_to_answer(action, event):
    match action, event:
        case _, jp.Dealt() | jp.Called() | jp.CallCancelled() | jp.Suspected():
            return True
        case _, jp.Passed(to=action.seat):
            return True
        case jp.Suspect(), jp.Passed(to=action.target):
            return True
        case jp.Suspect(), jp.Fired():
            return jp.team_of(event.seat) is not jp.team_of(action.seat)
        case jp.Fire() | jp.Call(), jp.Fired():
            return jp.team_of(event.seat) is jp.team_of(action.seat)
        case jp.Fire(), jp.SignChanged():
            return event.team is jp.team_of(action.seat)
    return False


@pytest.mark.parametrize("n", range(1, 11))
def test_a_level_never_answers_sooner_than_the_shortest_reaction(n):
    players, reaction = [(4, (0.9, 2)), (8, (0.9, 2)), (6, (0.3, 1.2))][n % 3]
    rules, pace = jp.Rules(players=players, word="WIN"), jp.Pace(reaction=reaction)
    record = jp.play(rules, [level(n)] * players, seed=n, pace=pace)
    found = list(delays(record))
    assert record.final.winner is not None
    assert {kind for kind, _ in found} >= {jp.Pass, jp.Fire, jp.Call}
    assert min(delay for _, delay in found) >= reaction[0]


def test_expert_does_answer_sooner():
    record = jp.play(jp.Rules(word="WIN"), [Expert] * 8, seed=1)
    quick = {kind for kind, delay in delays(record) if delay < 0.3}
    assert quick >= {jp.Pass, jp.Fire, jp.Call, jp.Suspect}


HANDS = ["2H 5H 9H KH", "AS 4D 7C 8C 3C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
SLOW = jp.Pace(reaction=(0.9, 2))


def test_a_stream_of_sign_changes_stops_no_level_from_passing_signing_or_calling():
    hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", *HANDS[2:]]
    state = jp.arrange(jp.Rules(players=4), hands)
    table = jp.Table(state=state, bots=dict.fromkeys([0, 2], level(10)), pace=SLOW, seed=1)
    for step in range(60):
        table.advance(step / 2)
        if table.view(1).may_set_sign:
            table.submit(1, jp.SetSign(1, state.signs[1]), step / 2)
    assert table.state.score == (1, 0)


def test_a_stream_of_tells_does_not_stop_the_suspect_in_the_beat():
    state = jp.arrange(jp.Rules(players=4, tells_per_round=9), HANDS, signs=("cap", "sip"))
    table = jp.Table(state=state, bots={3: level(10)}, pace=SLOW, seed=1)
    table.submit(0, jp.Fire(0, "cap"), 0)
    table.submit(2, jp.Call(2), 0)
    for step in range(1, 8):
        table.submit(0, jp.Fire(0, "cap"), step / 2)
    assert any(isinstance(event, jp.CallCancelled) for event in table.news(0))
