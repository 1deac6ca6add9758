"""The engine and the views agree with a second, naive reading of the rulebook."""

import ast
from pathlib import Path

import pytest
from hypothesis import given
from support import naive
from support.properties import edge_times, every_action, ms, plain, share

import jackpot as jp
from jackpot.testing import GameMachine, check_invariants, records, rules
from jackpot.testing.script import Script
from jackpot.testing.steering import Steering


class Twin:
    """The model, kept in step with a game."""

    def __init__(self, state):
        self.model = naive.Game(plain(state.rules), plain(state.tells), state.dealer)
        self.steps = 0

    def judge(self, action, clock, reason):
        objections = self.model.objections(plain(action), ms(clock))
        assert reason in (objections or {None}), (action, clock)

    def follow(self, action, clock, state):
        model = self.model
        self.judge(action, clock, None)
        luck = {name: plain(getattr(state, name)) for name in ("hands", "signs", "stock")}
        model.step(plain(action), ms(clock), luck)
        assert plain(state.events) == model.events
        assert (model.hands, list(model.signs.values()), model.stock) == tuple(luck.values())
        # Plain passes are most of any game, so for them the seats take turns to be checked.
        self.steps += 1
        seats = [*range(model.players), None]
        if type(action) is jp.Pass and len(state.events) == 1:
            seats = [seats[self.steps % len(seats)]]
        for seat in seats:
            assert plain(jp.news(state, seat)) == model.news(seat)
        self.compare(state, seats[self.steps % len(seats)])

    def compare(self, state, seat):
        if seat is None:
            assert plain(jp.spectate(state)) == self.model.table()
            assert plain(jp.reveal(state)) == self.model.revealed()
            assert jp.next_deadline(state) == (state.beat and state.beat.ends_at)
        else:
            assert plain(jp.observe(state, seat)) == self.model.view(seat)


@share(0.8)
@given(records())
def test_whole_games_agree_and_so_does_every_refusal_at_their_end(record):
    assert_agreed(record)


@share(0.1)
@given(records(rules(word="J"), phase=jp.Phase.BEAT))
def test_they_agree_when_a_call_will_decide_the_game(record):
    assert_agreed(record)


def assert_agreed(record):
    twin, state = Twin(record.start), record.start
    for clock, action, state in record.steps():
        twin.follow(action, clock, state)
    check_invariants(state)
    players = state.rules.players
    for seat in (*range(players), None):
        twin.compare(state, seat)
    attempts = [jp.Deal(), jp.Tick(), jp.Call(-1, 1), jp.Fire(players, state.tells[0])]
    attempts += [jp.Concede("A"), jp.Concede(None)]
    for seat in {state.holder or 0, state.moves % players}:
        attempts += every_action(state, seat)
    for clock in edge_times(state):
        for action in attempts:
            twin.judge(action, clock, jp.refusal(state, action, clock))


@pytest.mark.parametrize("players", [4, 6, 8])
@pytest.mark.parametrize("cards_lost", [1, 2, 3, 4])
def test_they_agree_however_the_stock_runs_out(players, cards_lost):
    options = jp.Rules(players=players, cards_lost=cards_lost, passes_per_player=600)
    script = Script(options, seed=0, start=0)
    Steering(script, bytes(16)).reshuffle()
    assert type(script.state.events[-1]) is jp.Reshuffled
    twin = Twin(script.states[0])
    for (clock, action), state in zip(script.steps, script.states[1:], strict=True):
        twin.follow(action, clock, state)


class InStep(GameMachine):
    def on_open(self, rules, seed):
        self.twin = Twin(self.state)

    def on_accept(self, action, clock):
        self.twin.follow(action, clock, self.state)

    def on_refuse(self, action, clock, reason):
        self.twin.judge(action, clock, reason)


TestInStep = InStep.TestCase
TestInStep.settings = share(0.3, stateful_step_count=40)


def test_the_model_imports_nothing():
    tree = ast.parse(Path(naive.__file__).read_text(encoding="utf-8"))
    assert not [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
