"""Hypothesis strategies for options, games and all that comes out of them."""

from typing import Any, TypeVar, get_args

import attrs
from hypothesis import note, reject
from hypothesis import strategies as st

from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.model.actions import Action, Tick
from jackpot.model.events import Event
from jackpot.model.phases import BEAT, BETWEEN_ROUNDS, OVER, PLAYING, Phase
from jackpot.model.rules import Rules, as_rules
from jackpot.model.values import show
from jackpot.record import Record
from jackpot.testing.attempts import attempt
from jackpot.testing.choices import Choices, choice_bytes
from jackpot.testing.options import any_options, any_start, any_tells
from jackpot.testing.script import Script, action_code
from jackpot.testing.steering import Steering
from jackpot.views.redaction import news
from jackpot.views.view import Observation, observe

T = TypeVar("T")

# Seeds shrink to this one. It deals seat 0 a four, so a shrunk game need not pass cards to get one.
_PLAINEST_SEED = 24
_MOST_STRETCHES = 24
# Left alone, most games would stop in play or be over, and few states would be in a beat.
_LIKELY_PHASES = (PLAYING, PLAYING, None, None, None, BEAT, BEAT, BETWEEN_ROUNDS)

seeds = st.integers().map(_PLAINEST_SEED.__add__)


def rules(**options: object) -> st.SearchStrategy[Rules]:
    """Options from their whole ranges, shrinking to the defaults at a table of four.

    :param options: Any of the fields of `~jackpot.Rules`, each as a value or a strategy, as in
        ``rules(players=4, cards_lost=st.integers(1, 2))``.
    """
    if unknown := options.keys() - attrs.fields_dict(Rules):
        raise InvalidValue(f"{show(min(unknown))} is not an option of Rules")
    values: dict[str, Any] = {
        name: value for name, value in options.items() if not isinstance(value, st.SearchStrategy)
    }
    Rules(**values)  # A bad value is refused here, where the mistake is.
    return _rules({name: _strategy(value) for name, value in options.items()})


@st.composite
def _rules(draw: st.DrawFn, given: dict[str, st.SearchStrategy[Any]]) -> Rules:
    chosen = any_options(draw(choice_bytes))
    return Rules(**chosen | {name: draw(values) for name, values in given.items()})


def records(
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    phase: Phase | st.SearchStrategy[Phase] | None = None,
) -> st.SearchStrategy[Record]:
    """Games from their start, finished or not. The arguments are those of `states`."""
    return scripts(rules, phase).map(_record)


def states(
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    phase: Phase | st.SearchStrategy[Phase] | None = None,
) -> st.SearchStrategy[GameState]:
    """States that real play reaches, steered so that the rare ones come up.

    When a test fails, its report has the shrunk game as Python that you can paste.

    :param rules: A `~jackpot.Rules` or a strategy for one. The default is any.
    :param phase: A `~jackpot.Phase` or a strategy for one. The default is any.
    """
    return scripts(rules, phase, _LIKELY_PHASES).map(lambda script: script.state)


def observations(
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    phase: Phase | st.SearchStrategy[Phase] | None = None,
) -> st.SearchStrategy[Observation]:
    """Any seat's view of any of `states`, which takes the same arguments."""
    return _observations(states(rules, phase))


@st.composite
def _observations(draw: st.DrawFn, source: st.SearchStrategy[GameState]) -> Observation:
    choices, state = Choices(draw(choice_bytes)), draw(source)
    seat = choices.pick(range(state.rules.players))
    note(f"view = jp.observe(state, {seat})")
    return observe(state, seat)


def events(rules: Rules | st.SearchStrategy[Rules] | None = None) -> st.SearchStrategy[Event]:
    """Events of every kind from real games, as `~jackpot.news` gives them to anyone.

    :param rules: As for `states`.
    """
    return _events(as_rules_strategy(rules), get_args(Event))


def events_of_kind(kind: type) -> st.SearchStrategy[Event]:
    """Those of `events` that are of one class."""
    return _events(rules(), (kind,)).filter(lambda event: type(event) is kind)


@st.composite
def _events(draw: st.DrawFn, options: st.SearchStrategy[Rules], kinds: tuple[type, ...]) -> Event:
    raw = draw(choice_bytes)
    choices = Choices(raw)
    kind = choices.pick(kinds)
    chosen, start = draw(options), any_start(Choices(raw[::-1]))
    script = Script(chosen, draw(seeds), start, dealer=_any_dealer(Choices(raw[3:]), chosen))
    Steering(script, raw[4:]).bring_about(kind)
    places = [(n, i) for n, state in enumerate(script.states) for i in range(len(state.events))]
    of_kind = [(n, i) for n, i in places if type(script.states[n].events[i]) is kind]
    length, index = choices.pick(of_kind or places)
    script.cut(length)
    event = script.state.events[index]
    # Those in the know are few at a big table, so they are chosen more often.
    insiders = [getattr(event, name) for name in ("seat", "target") if hasattr(event, name)]
    seat = choices.pick([None, *range(script.state.rules.players), *insiders * 2])
    note(script)
    note(f"event = jp.news(state, {seat})[{index}]")
    return news(script.state, seat)[index]


def actions(state: GameState, legal: bool | None = True) -> st.SearchStrategy[tuple[Action, float]]:
    """An ``(action, clock)`` to try on a state: a player's or the host's, often on a time edge.

    :param legal: ``True`` for those that `~jackpot.apply` accepts, ``False`` for those that it
        refuses with an `~jackpot.IllegalAction`, and ``None`` for both.
    """
    if not isinstance(state, GameState):
        raise not_a_state(state)
    if legal is not None and not isinstance(legal, bool):
        raise InvalidValue(f"legal must be True, False or None, not {show(legal)}")

    def choose(raw: bytes) -> tuple[Action, float]:
        action, clock = attempt(state, state.clock, Choices(raw), legal) or reject()
        note(f"action, clock = {action_code(action)}, {clock}")
        return action, clock

    return choice_bytes.map(choose)


def scripts(
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    phase: Phase | st.SearchStrategy[Phase] | None = None,
    likely: tuple[Phase | None, ...] = (None,),
) -> st.SearchStrategy[Script]:
    """Games with every step. They end in `phase`, or else, if they can, in one of `likely`."""
    if phase is not None and not isinstance(phase, st.SearchStrategy):
        phase = _as_phase(phase)
    if phase is BEAT and isinstance(rules, Rules) and rules.max_moves == 1:
        raise InvalidValue("no game with max_moves=1 reaches a beat: the call would end it")
    phases = st.none() if phase is None else _strategy(phase).map(_as_phase)
    return _scripts(as_rules_strategy(rules), phases, likely)


@st.composite
def _scripts(
    draw: st.DrawFn,
    options: st.SearchStrategy[Rules],
    phases: st.SearchStrategy[Phase | None],
    likely: tuple[Phase | None, ...],
) -> Script:
    phase, raw = draw(phases), draw(choice_bytes)
    choices = Choices(raw)
    preferred, chosen = choices.pick(likely), draw(options)
    tells, dealer = any_tells(Choices(raw[::-1]), chosen), _any_dealer(Choices(raw[9:]), chosen)
    script = Script(chosen, draw(seeds), any_start(choices), tells, dealer)
    for _ in range(_MOST_STRETCHES):
        stretch = draw(choice_bytes)
        if not Choices(stretch[-1:]).chance(95 if script.steps else 99):
            break
        Steering(script, stretch).play()
        if script.state.phase is OVER:
            break
    # Mostly this keeps the whole game. It lets a failure shrink to the middle of a long stretch.
    script.cut(Choices(raw[10:]).between(0, 10 * len(script.steps)))
    if aim := phase or preferred:
        _steer(script, aim, raw)
    if phase not in (None, script.state.phase):
        reject()
    note(script)
    return script


def _any_dealer(choices: Choices, rules: Rules) -> int:
    """Seat 0 mostly, and now and then another, as in a rematch."""
    return choices.pick([*[0] * 2 * rules.players, *range(rules.players)])


def _steer(script: Script, phase: Phase, raw: bytes) -> None:
    """End in a phase: by playing on, or else by going back to when the game was last in it."""
    Steering(script, raw).reach(phase)
    lengths = [length for length, state in enumerate(script.states) if state.phase is phase]
    script.cut(max(lengths, default=0))
    Steering(script, raw).reach(phase)


def _record(script: Script) -> Record:
    # A record has no idle ticks.
    taken = zip(script.steps, script.states[1:], strict=True)
    steps = [step for step, state in taken if state.events or type(step[1]) is not Tick]
    return Record(script.states[0], tuple(steps))


def as_rules_strategy(given: Rules | st.SearchStrategy[Rules] | None) -> st.SearchStrategy[Rules]:
    """The strategy that an argument called ``rules`` stands for."""
    if given is None:
        return rules()
    return given.map(as_rules) if isinstance(given, st.SearchStrategy) else st.just(as_rules(given))


def _strategy(value: T | st.SearchStrategy[T]) -> st.SearchStrategy[T]:
    return value if isinstance(value, st.SearchStrategy) else st.just(value)


def _as_phase(phase: object) -> Phase:
    if isinstance(phase, str) and (name := phase.strip().upper()) in Phase.__members__:
        return Phase[name]
    raise InvalidValue(f"phase must be one of {', '.join(Phase)}, not {show(phase)}")
