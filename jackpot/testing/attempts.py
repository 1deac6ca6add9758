"""Single actions, allowed and not, with times on the edges that the rules draw."""

from collections import defaultdict
from collections.abc import Iterator

from jackpot.engine.reducer import refusal
from jackpot.engine.state import GameState
from jackpot.model.actions import Action, Call, Concede, Deal, Fire, Pass, SetSign, Suspect, Tick
from jackpot.model.cards import DECK
from jackpot.model.seats import TEAMS
from jackpot.model.tells import Tell
from jackpot.model.time import MAX_CLOCK, later
from jackpot.testing.choices import Choices
from jackpot.views.view import observe

MS = 0.001
_TELLS = tuple(Tell)


def attempt(
    state: GameState, now: float, choices: Choices, legal: bool | None
) -> tuple[Action, float] | None:
    """An action and its time. Each kind of action on offer is as likely, as is each refusal."""
    if legal is None:
        legal = not choices.chance(40)
    clock = _time(state, now, choices)
    tries = [(action, clock) for action in _actions(state, choices)]
    if not legal:
        tries.append((choices.pick(tries)[0], max(later(state.clock, -MS), -MAX_CLOCK)))
    groups = defaultdict(list)
    for action, at in tries:
        reason = refusal(state, action, at)
        if (reason is None) == legal:
            groups[reason or type(action)].append((action, at))
    return choices.pick(choices.pick(list(groups.values()))) if groups else None


def _time(state: GameState, now: float, choices: Choices) -> float:
    edges = [] if state.beat is None else [state.beat.ends_at]
    edges += [signed.until for seat in (0, 1) for signed in observe(state, seat).signed]
    times = [later(now, seconds) for seconds in (0, 0, MS, 0.25, 0.25, 1, 7.777, 200)]
    times += [later(edge, offset) for edge in edges for offset in (-MS, 0, MS)]
    return min(choices.pick([at for at in times if at >= now]), MAX_CLOCK)


def _actions(state: GameState, choices: Choices) -> Iterator[Action]:
    """All that one seat might try and the holder's passes, near misses included."""
    players, holder = state.rules.players, state.holder or 0
    seat = choices.pick(range(players))
    tell, any_tell = choices.pick(state.tells), choices.pick(_TELLS)
    longest = state.rules.max_sign_length
    sign = [tell] + [choices.pick(state.tells) for _ in range(longest - 1)]
    stranger = choices.pick((players, -1, -2, 8))
    yield Deal()
    for card in (*state.hands[holder], choices.pick(DECK)):
        yield Pass(holder, card)
    yield Pass(seat, (state.hands[seat] or DECK)[0])
    for fired in (tell, *observe(state, seat).sign, any_tell):
        yield Fire(seat, fired)
    yield Fire(state.tells_left.index(min(state.tells_left)), tell)
    for target in (*range(players), stranger):
        yield Call(seat, target)
        yield Suspect(seat, target)
    yield Call(seat)
    poorest = state.suspects_left.index(min(state.suspects_left))
    yield Suspect(poorest, (poorest + 1) % players)
    for length in range(longest + 2):
        yield SetSign(seat, [*sign, tell][:length])
    yield SetSign(seat, [*sign[1:], any_tell])
    yield Tick()
    if choices.chance(15):  # Seldom, as nothing can follow it.
        yield Concede(choices.pick((*TEAMS, None)))
    yield from (Pass(stranger, DECK[0]), Fire(stranger, tell), SetSign(stranger, sign))
    yield from (Call(stranger, seat), Suspect(stranger, seat))
