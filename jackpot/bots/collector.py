"""The plain way to play."""

from collections.abc import Sequence
from random import Random

from jackpot.engine import legality
from jackpot.engine.passing import four_in
from jackpot.model.actions import Call, Fire, Pass, PlayerAction
from jackpot.model.events import Dealt, Event, Fired, Suspected
from jackpot.views.view import Observation


class Collector:
    """Collects its longest suit, signs when it has a four, and calls for a partner who signs."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._stale: set[int] = set()

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | None:
        """See `Bot.act`."""
        for event in news:
            if type(event) is Dealt:
                self._stale.clear()
            elif type(event) is Fired:
                self._stale.discard(event.seat)
            elif type(event) is Suspected and event.caught:
                self._stale.add(event.target)
        me = view.seat
        if legality.why_not_call(view):
            return None
        good = [s.seat for s in view.signed if view.clock <= s.until and s.seat not in self._stale]
        for seat in good:
            if seat != me:
                return Call(me, seat)
        if me not in good and four_in(view.hand) and not legality.why_not_fire(view, me):
            own = tuple(f.tell for f in view.tell_log[view.sign_since :] if f.seat == me)
            done = max(n for n in range(len(view.sign)) if not n or own[-n:] == view.sign[:n])
            return Fire(me, view.sign[done])
        if view.holder == me:
            suits = [card.suit for card in view.hand]
            return Pass(me, min(view.hand, key=lambda c: suits.count(c.suit) + self._rng.random()))
        return None
