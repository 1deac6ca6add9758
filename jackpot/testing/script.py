"""A game as it is made up, and as the Python that plays it again."""

import attrs

from jackpot.engine.opening import new_game
from jackpot.engine.reducer import apply, refusal
from jackpot.engine.state import GameState
from jackpot.model.actions import Action
from jackpot.model.cards import Card
from jackpot.model.rules import Rules
from jackpot.model.seats import Team
from jackpot.model.tells import Tell
from jackpot.model.time import later


class Script:
    """A game under way, with every step of it."""

    def __init__(
        self,
        rules: Rules,
        seed: int,
        start: float,
        tells: tuple[Tell, ...] | None = None,
        dealer: int = 0,
    ) -> None:
        self.seed, self.tells, self.start = seed, tells, start
        self.states = [new_game(rules, seed=seed, tells=tells, dealer=dealer)]
        self.steps: list[tuple[float, Action]] = []

    @property
    def state(self) -> GameState:
        return self.states[-1]

    @property
    def now(self) -> float:
        return self.state.clock if self.steps else self.start

    def add(self, action: Action, clock: float) -> None:
        self.states.append(apply(self.state, action, clock))
        self.steps.append((clock, action))

    def offer(self, action: Action, clock: float) -> bool:
        """Take a step if the rules allow it, and say whether they did."""
        allowed = refusal(self.state, action, clock) is None
        if allowed:
            self.add(action, clock)
        return allowed

    def after(self, seconds: float, action: Action) -> bool:
        return self.offer(action, later(self.now, seconds))

    def cut(self, length: int) -> None:
        """Go back to the state after so many steps."""
        del self.steps[length:], self.states[length + 1 :]

    def __repr__(self) -> str:
        tells = "" if self.tells is None else f", tells={literal(self.tells)}"
        dealer = f", dealer={self.states[0].dealer}" if self.states[0].dealer else ""
        options = rules_code(self.state.rules)
        lines = [f"state = jp.new_game({options}, seed={self.seed}{tells}{dealer})"]
        lines += [f"state = jp.apply(state, {action_code(act)}, {at})" for at, act in self.steps]
        return "\n".join(lines)


def rules_code(rules: Rules) -> str:
    """The call that makes these options, leaving out the defaults."""
    defaults = attrs.asdict(Rules())
    changed = [f"{k}={v!r}" for k, v in attrs.asdict(rules).items() if v != defaults[k]]
    return f"jp.Rules({', '.join(changed)})"


def action_code(action: Action) -> str:
    """The call that makes this action."""
    fields = attrs.astuple(action, recurse=False)
    return f"jp.{type(action).__name__}({', '.join(map(literal, fields))})"


def literal(value: object) -> str:
    """A field of an action, as one would type it."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(literal, value))}]"
    return f'"{value}"' if isinstance(value, Card | Tell | Team) else repr(value)
