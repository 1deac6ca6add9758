"""Small moves that several bots share."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import TypeVar

from jackpot.engine.passing import four_in
from jackpot.model.actions import Call, Fire, Pass, Suspect
from jackpot.model.cards import Suit
from jackpot.model.events import Event, Fired
from jackpot.model.phases import Phase
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation

Move = TypeVar("Move", bound=Pass | Fire | Call | Suspect)

_LAPS_BETWEEN_SHAKES = 8

_PLAYING = Phase.PLAYING
_pass = cache(Pass)


def if_legal(view: Observation, action: Move) -> Move | None:
    """The action, if the rules allow it now."""
    kind = type(action)
    return action if action in [a for a in legal_actions(view) if type(a) is kind] else None


def plain_pass(view: Observation, rng: Random) -> Pass | None:
    """Pass from the shortest suit, when it is this seat's turn.

    Two players who hoard one suit would wait for each other until the deal is dead. So once in a
    while a hand without a four lets any card go.
    """
    if view.holder != view.seat or view.phase is not _PLAYING:
        return None
    hand = view.hand
    lap = view.passes // view.rules.players + 1
    if lap % _LAPS_BETWEEN_SHAKES == 0 and not four_in(hand):
        return Pass(view.seat, rng.choice(hand))
    a, b, c, d, e = hand  # Spelt out, since this is most of what a plain game costs.
    places = _in_shortest_suit(a.suit, b.suit, c.suit, d.suit, e.suit)
    return _pass(view.seat, hand[places[int(rng.random() * len(places))]])


@cache
def _in_shortest_suit(*suits: Suit) -> list[int]:
    shortest = min(map(suits.count, suits))
    return [place for place, suit in enumerate(suits) if suits.count(suit) == shortest]


def likeliest(view: Observation, odds: Mapping[int, float], rng: Random) -> Suspect | None:
    """Suspect the seat with the best odds, if the rules allow it now."""
    best = max(odds.values())
    return if_legal(view, Suspect(view.seat, rng.choice([s for s in odds if odds[s] == best])))


def missed_tells(view: Observation, news: Sequence[Event]) -> list[Fired]:
    """This round's tells from before a bot's first news, when a table starts from a position."""
    return [fired for fired in view.tell_log if fired not in news]
