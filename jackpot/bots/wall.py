"""The spoiler."""

from collections.abc import Sequence
from random import Random

from jackpot import Bot, Event, Observation, Pass, Suspect, Wait, legal_actions, next_seat
from jackpot.bots.counting.neighbour_count import NeighbourCount


class Wall(Bot):
    """Plays for a draw: it never gives the next seat a fourth card, and never calls.

    A hand of four can be one short in only one suit, so a team of Walls is forced to give that suit
    only from a hand that holds nothing else. It then catches the four, which costs no suspect.

    >>> import jackpot as jp
    >>> record = jp.play(jp.Rules(players=4), [Wall, jp.bots.Collector] * 2, seed=1, rounds=1)
    >>> record.final.last_round.outcome
    <Outcome.DEAD_DEAL: 'dead_deal'>
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._count = NeighbourCount()

    def act(self, view: Observation, news: Sequence[Event], /) -> Pass | Suspect | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        count = self._count
        count.update(view, news)
        if view.beat:
            worth_a_suspect = count.four > 0
        else:  # The last suspect is kept for catches, which do not use it up.
            spare = view.suspects_left[view.seat] > 1
            worth_a_suspect = count.four == 1 or (spare and not count.known)
        suspect = Suspect(view.seat, next_seat(view.seat, view.rules.players))
        if worth_a_suspect and suspect in legal_actions(view):
            return suspect
        if view.holder != view.seat:
            return None
        passes = [action for action in legal_actions(view) if isinstance(action, Pass)]
        return count.hold(view) or min(passes, key=self._risk, default=None)

    def _risk(self, action: Pass) -> tuple[float, float, float]:
        """A fourth card is worst, and then a third."""
        suit = action.card.suit
        return self._count.chance(3, suit), self._count.chance(2, suit), self._rng.random()
