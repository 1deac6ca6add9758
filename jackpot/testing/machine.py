"""A state machine that plays games, for a server or a frontend to keep step with."""

from typing import ClassVar

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from jackpot.engine.reducer import refusal
from jackpot.engine.state import GameState
from jackpot.errors import Reason
from jackpot.hosting.table import Table
from jackpot.model.actions import Action, Concede, Deal, Tick
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.testing.attempts import attempt
from jackpot.testing.choices import Choices, choice_bytes
from jackpot.testing.invariants import check_invariants
from jackpot.testing.options import any_start
from jackpot.testing.script import Script, action_code
from jackpot.testing.steering import Steering
from jackpot.testing.strategies import as_rules_strategy, seeds


class GameMachine(RuleBasedStateMachine):
    """Plays steered games with illegal attempts mixed in, and tells a subclass of each step.

    Override the three ``on_`` methods to do the same to your own code, and assert that it agrees
    with `state`. Your own ``@initialize``, ``@invariant`` and ``@rule`` methods run after
    `on_open`, between stretches of play. A failure's report has the game as Python to paste.
    """

    table_rules: ClassVar[Rules | st.SearchStrategy[Rules] | None] = None
    """The options to play under, or a strategy for them. ``None`` is any."""

    pace: ClassVar[Pace | None] = None
    """Set this if your server runs a `~jackpot.Table`, to that table's pace.

    The game then starts at 0 and the clock never goes back. Deals, settlements and idle passes
    come when a table would do them, and each reaches `on_accept` as a `~jackpot.Tick`.
    """

    _script: "_Reported"

    @property
    def state(self) -> GameState:
        """The library's state, after the last accepted action."""
        return self._script.state

    def on_open(self, rules: Rules, seed: int) -> None:
        """A game begins. Open yours with the same options and seed. Seat 0 deals first."""

    def on_accept(self, action: Action, clock: float) -> None:
        """The library has accepted an action, and `state` is the result."""

    def on_refuse(self, action: Action, clock: float, reason: Reason) -> None:
        """The library has refused an action, and `state` is as it was."""

    def teardown(self) -> None:
        """Add the game to a failure's report. If you override this to close yours, call it too."""
        if hasattr(self, "_script"):
            note(self._script)

    # Hypothesis runs each @initialize in any order, and only such an invariant before them all.
    @invariant(check_during_init=True)
    def _keeps_the_rules(self) -> None:
        if not hasattr(self, "_script"):
            self._open()
        check_invariants(self.state)

    def _open(self) -> None:
        data = current_build_context().data
        rules, seed = data.draw(as_rules_strategy(self.table_rules)), data.draw(seeds)
        if self.pace is None:
            self._script = _Reported(self, rules, seed, any_start(Choices(data.draw(choice_bytes))))
        else:
            self._script = _Hosted(self, rules, seed, self.pace)
        self.on_open(rules, seed)

    # One rule, because Hypothesis leaves some rules out of each run, and a game needs both kinds.
    @rule(raw=choice_bytes, steered=st.sampled_from((False, False, True)))
    def _play(self, raw: bytes, steered: bool) -> None:
        script = self._script
        if steered:
            Steering(script, raw).play()
        elif step := attempt(script.state, script.now, Choices(raw), legal=None):
            script.offer(*step)


class _Reported(Script):
    """A game that tells its machine of each step."""

    def __init__(self, machine: GameMachine, rules: Rules, seed: int, start: float) -> None:
        super().__init__(rules, seed, start)
        self.machine = machine
        self.refused: dict[int, list[tuple[float, Action, Reason]]] = {}

    def __repr__(self) -> str:
        lines = []
        for length, line in enumerate(super().__repr__().splitlines()):
            lines.append(line)
            for clock, action, reason in self.refused.get(length, ()):
                asked = f"jp.refusal(state, {action_code(action)}, {clock})"
                lines.append(f'assert {asked} == "{reason}"')
        return "\n".join(lines)

    def offer(self, action: Action, clock: float) -> bool:
        reason = refusal(self.state, action, clock)
        if reason is None:
            self.take(action, clock, told=action)
        else:
            self.refused.setdefault(len(self.steps), []).append((clock, action, reason))
            self.machine.on_refuse(action, clock, reason)
        return reason is None

    def take(self, action: Action, clock: float, told: Action) -> None:
        self.add(action, clock)
        self.machine.on_accept(told, clock)


class _Hosted(_Reported):
    """A game in which a table does the host's part, when it is due."""

    def __init__(self, machine: GameMachine, rules: Rules, seed: int, pace: Pace) -> None:
        super().__init__(machine, rules, seed, 0.0)
        self.table = Table(rules, seed=seed, pace=pace)
        self.latest = 0.0

    @property
    def now(self) -> float:
        return self.latest

    def offer(self, action: Action, clock: float) -> bool:
        table = self.table
        if isinstance(action, Deal):
            clock = table.frame(None, self.latest, table.cursor).next_deal_at or clock
        self.latest = clock = max(clock, self.latest)
        while (due := table.next_wakeup) is not None and due <= clock:
            table.advance(due)
            for at, done in table.record.actions[len(self.steps) :]:
                self.take(done, at, told=Tick())
        if isinstance(action, Deal | Tick):
            return True
        if isinstance(action, Concede):
            return False
        named = {action.seat, getattr(action, "target", None)}
        if not named <= {None, *range(self.state.rules.players)}:
            return False  # The codec cannot even write some of these, so they test no server.
        accepted = super().offer(action, clock)
        if accepted:
            table.submit(action.seat, action, clock)
        return accepted
