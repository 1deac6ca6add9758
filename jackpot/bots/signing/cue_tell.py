"""A cue for a team with a person in it, which must leave its sign alone.

The sign picks one of the table's other tells as the *cue tell*. To a person it is one more bluff.
To a bot it says: after a pause, all fire at once. The pause parts it from the burst, so only a side
with a long memory ties the two together.
"""

from math import inf

from jackpot import (
    Called,
    Dealt,
    Event,
    Fire,
    Fired,
    Observation,
    SignChanged,
    Suspected,
    Tell,
    partners,
    team_of,
)

_PAUSE = 4.5
_BURST = 2.0  # Seconds after the pause in which a partner's tell is taken for an answer.
_TRIES = 2  # The cues that a bot gives in a game while nobody has answered one.


class CueTell:
    """Follows the team's cue tells, and who answers them."""

    def __init__(self) -> None:
        self.answerers: set[int] = set()
        """The partners who have fired in a burst."""
        self._tell: Tell | None = None
        self._giver: int | None = None
        self._burst_at = -inf
        self.owed = False
        """Whether this seat has yet to fire in the burst that was last cued."""
        self._tries = 0

    def hear(self, view: Observation, event: Event) -> None:
        """Take in the next event. Passes may be left out."""
        if type(event) is Fired:
            if team_of(event.seat) is view.team:
                self._fired(view.seat, event)
        elif type(event) is Called or (type(event) is Suspected and event.target == self._giver):
            self._drop()
        elif type(event) is SignChanged and event.team is view.team:
            self._drop()
            self._tell = _cue_tell(view, event.sign)
        elif type(event) is Dealt:
            self._drop()
            self._tell = _cue_tell(view, event.signs[view.team])

    def _drop(self) -> None:
        self._giver, self._burst_at, self.owed = None, -inf, False

    def _fired(self, own_seat: int, event: Fired) -> None:
        if event.at > self._burst_at + _BURST:
            self._drop()
            if event.tell is self._tell:
                self._giver, self._burst_at, self.owed = event.seat, event.at + _PAUSE, True
                self._tries += event.seat == own_seat
        elif event.at >= self._burst_at:
            if event.seat == own_seat:
                self.owed = False
            else:
                self.answerers.add(event.seat)

    def until_burst(self, view: Observation) -> float | None:
        """The seconds until this seat's tell is due, which may be 0, or ``None`` if none is."""
        if not self.owed:
            return None
        if view.clock > self._burst_at + _BURST and self._giver != view.seat:
            return None
        return max(self._burst_at - view.clock, 0)

    def give(self, view: Observation) -> Fire | None:
        """The cue tell, if it leaves enough to sign with, and a partner may answer it."""
        if self._tell is None or view.tells_left[view.seat] <= len(view.sign):
            return None
        if view.clock <= self._burst_at + _BURST:
            return None
        hopeful = self._tries < _TRIES
        hearers = partners(view.seat, view.rules.players) if hopeful else self.answerers
        return Fire(view.seat, self._tell) if any(view.tells_left[s] for s in hearers) else None


def _cue_tell(view: Observation, sign: tuple[Tell, ...] | None) -> Tell | None:
    """The first tell after the sign's last one, going round the table's, that is not in it."""
    if sign is None or view.rules.players == 4:  # A lone partner says hello, or is not a bot.
        return None
    place = view.tells.index(sign[-1])
    others = view.tells[place:] + view.tells[:place]
    return next((tell for tell in others if tell not in sign), None)
