"""The state machine passes a sound server, and finds the faults of others."""

import pytest
from hypothesis import Phase as Stage
from hypothesis import seed, settings
from hypothesis.stateful import initialize, invariant, run_state_machine_as_test
from support.properties import share

import jackpot as jp
from jackpot.testing import GameMachine, rules

SEED = 0


class OnApply(GameMachine):
    """Drives a host that is built on `apply`."""

    def on_open(self, rules, seed):
        self.game = jp.new_game(rules, seed=seed)

    def on_accept(self, action, clock):
        self.game = jp.apply(self.game, action, clock)

    def on_refuse(self, action, clock, reason):
        assert jp.refusal(self.game, action, clock) is reason

    @invariant()
    def agrees(self):
        assert self.game == self.state


class OnTable(GameMachine):
    """Drives a host that is built on `Table`, on a clock of its own."""

    table_rules = rules(players=4)
    pace = jp.Pace(between_rounds=2, idle_pass=30)
    START = 1_800_000_000

    def on_open(self, rules, seed):
        self.table = jp.Table(rules, seed=seed, pace=self.pace, start=self.START)
        assert rules.players == 4

    def on_accept(self, action, clock):
        if type(action) is jp.Tick:
            self.table.advance(self.START + clock)
        else:
            self.table.submit(action.seat, action, self.START + clock)
        assert self.table.state == self.state

    def on_refuse(self, action, clock, reason):
        with pytest.raises(jp.IllegalAction) as caught:
            self.table.submit(action.seat, action, self.START + clock)
        assert caught.value.reason is reason


@pytest.mark.parametrize("machine", [OnApply, OnTable])
def test_a_sound_host_passes(machine):
    run_state_machine_as_test(machine, settings=share(0.2, stateful_step_count=30))


def test_a_subclass_starts_up_after_the_game_has_opened():
    orders = set()

    class Starting(OnApply):
        def __init__(self):
            super().__init__()
            self.order = ()

        def on_open(self, rules, seed):
            super().on_open(rules, seed)
            self.order += ("open",)

        @initialize()
        def connect(self):
            assert self.game == self.state
            self.order += ("connect",)

        @initialize()
        def greet(self):
            self.order += ("greet",)

        @invariant()
        def started(self):
            orders.add(self.order)

    run_state_machine_as_test(Starting, settings=share(0.3, stateful_step_count=4))
    assert orders == {("open", "connect", "greet"), ("open", "greet", "connect")}


def report(machine):
    """The Python in the report of a machine's failure."""
    stages = [Stage.generate, Stage.shrink]
    fixed = settings(max_examples=300, stateful_step_count=10, phases=stages, print_blob=False)
    with pytest.raises(AssertionError) as caught:
        run_state_machine_as_test(seed(SEED)(machine), settings=fixed)
    (code,) = [note for note in caught.value.__notes__ if "jp." in note]
    return code.splitlines()


def test_a_frontend_that_misses_a_cancelled_call_fails_with_a_short_game():
    class Frontend(GameMachine):
        table_rules = jp.Rules(players=4)
        in_beat = False

        def on_accept(self, action, clock):
            for event in jp.news(self.state, 1):
                if isinstance(event, jp.Called | jp.RoundEnded | jp.GameEnded):
                    self.in_beat = isinstance(event, jp.Called)
            assert self.in_beat == (self.state.phase is jp.Phase.BEAT)

    lines, pasted = report(Frontend), {"jp": jp}
    exec("\n".join(lines), pasted)
    assert type(pasted["state"].events[-1]) is jp.CallCancelled
    assert len(lines) <= 10


def test_a_refusal_is_in_the_report():
    class Lenient(GameMachine):
        def on_refuse(self, action, clock, reason):
            assert reason is not jp.Reason.BETWEEN_ROUNDS

    lines = report(Lenient)
    exec("\n".join(lines), {"jp": jp})
    assert lines[-1].endswith('== "between_rounds"')


def test_a_team_runs_out_of_sign_changes():
    class Unlimited(GameMachine):
        table_rules = jp.Rules(players=4, sign_changes_per_round=5)

        def on_refuse(self, action, clock, reason):
            assert reason is not jp.Reason.NO_SIGN_CHANGES_LEFT

    assert report(Unlimited)[-1].endswith('== "no_sign_changes_left"')


def test_a_host_that_is_a_millisecond_slow_to_settle_fails():
    class Slow(OnApply):
        def on_accept(self, action, clock):
            if type(action) is jp.Tick and clock == jp.next_deadline(self.game):
                clock -= 0.001
            super().on_accept(action, clock)
            self.agrees()

    assert "jp.Tick()" in report(Slow)[-1]
