"""What a summary holds."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import final

import attrs

from jackpot.model.events import EarlyEnd, Fault, Outcome
from jackpot.model.seats import Team


class CallResult(StrEnum):
    """How a call fared."""

    JACKPOT = auto()
    """It won the round."""
    MISFIRE = auto()
    """It gave the round to the other team."""
    CANCELLED = auto()
    """The named player was caught in the beat (B5)."""
    LAPSED = auto()
    """The game ended in the beat (E3 to E5)."""
    OPEN = auto()
    """The record ends in the beat."""


@final
@attrs.frozen(kw_only=True)
class CallSummary:
    """One call. What the summary's seat never learnt is ``None``."""

    at: float
    """When it was made, or the record's start if that was in its beat."""
    team: Team
    """The team that called."""
    caller: int | None
    """Who called. The table learns it only if the call is settled."""
    target: int | None
    """Whom it named."""
    result: CallResult
    """How it fared."""
    fault: Fault | None
    """Why it misfired. Only the calling team learns that."""
    source: str | None
    """Who acted for the caller, as in `Record.sources <jackpot.Record.sources>`."""


@final
@attrs.frozen(kw_only=True)
class RoundSummary:
    """One deal and what came of it."""

    number: int
    """Which deal of the game this is, from 1."""
    dealer: int
    """The seat that dealt."""
    started_at: float
    """The time of the deal, or the record's start if that was later."""
    ended_at: float | None
    """When it ended, or ``None`` if it is still in play."""
    outcome: Outcome | None
    """How it ended. ``None`` if it is in play, or was cut short by the game's end."""
    winner: Team | None
    """The team that won it."""
    score: tuple[int, int]
    """Each team's letters after it."""
    passes: int
    """How many passes it had."""
    calls: tuple[CallSummary, ...]
    """Its calls, in order. All but the last were cancelled."""

    @property
    def caller(self) -> int | None:
        """Who made the call that decided the round, if one did."""
        return None if self.winner is None else self.calls[-1].caller


class HighlightKind(StrEnum):
    """What became of a four that did not score."""

    CATCH = auto()
    """An opponent suspected its owner."""
    MISSED_CALL = auto()
    """Its owner still held it when a good sign ran out, and the team had not called."""


@final
@attrs.frozen(kw_only=True)
class Highlight:
    """A moment that is worth seeing again."""

    kind: HighlightKind
    """What happened."""
    round: int
    """In which round, from 1."""
    at: float
    """The time of the catch, or from which the missed call would have been good."""
    seat: int
    """Who held the four."""
    by: int | None
    """Who made the catch. ``None`` for a missed call."""
    link: str
    """Put this after the address of the game's `html` page, to open it at this moment."""


@attrs.frozen(kw_only=True)
class Counts:
    """What a player, a stand-in or a team did. What the summary's seat never learnt is left out."""

    passes: int
    """Cards passed."""
    tells: int
    """Tells fired."""
    sign_changes: int
    """Times that the sign was set."""
    calls: int
    """Calls made."""
    jackpots: int
    """Calls that won the round."""
    misfires: int
    """Calls that lost the round."""
    faults: Mapping[Fault, int] = attrs.field(hash=False)
    """The misfires by `~jackpot.Fault`. Every fault has an entry."""
    cancelled: int
    """Calls that a catch cancelled."""
    catches: int
    """Suspects that found a four. The next three counts add up to this one."""
    catches_in_beat: int
    """Catches while a call was on the table."""
    catches_after_tell: int
    """Other catches of a player who had fired a tell within the last ``call_window`` seconds, and
    had not been caught since."""
    quiet_catches: int
    """The rest: catches with no call or recent tell to go by."""
    wasted_suspects: int
    """Suspects that found no four."""
    times_caught: int
    """Fours that an opponent found."""
    winning_fours: int
    """Fours that won a round, when a partner called for them."""


@final
@attrs.frozen(kw_only=True)
class PlayerSummary(Counts):
    """One seat. If a person ever played it, its `Counts` are that person's alone.

    What happens to a hand counts for whoever was last seen to act in the seat.
    """

    seat: int
    """Which seat this is."""
    missed_calls: int
    """Times that a partner held a four under a good sign until it ran out, and nobody called.

    A summary for one seat knows only of that seat's fours, and so only of its partners' misses.
    """
    idle_passes: int
    """Passes that the table made for this seat."""
    stand_in: Counts
    """What bots did in this seat before its person came, or while they were away."""


@final
@attrs.frozen(kw_only=True)
class TeamSummary(Counts):
    """One team. Its `Counts` have all that was done in its seats, whoever did it."""

    team: Team
    """Which team this is."""
    rounds_won: int
    """Rounds won, by its own jackpots and by the other team's misfires."""


@final
@attrs.frozen(kw_only=True)
class Summary:
    """A game in brief. Get one from `summary`."""

    rounds: tuple[RoundSummary, ...]
    """Each round, in order. The last may be unfinished."""
    players: tuple[PlayerSummary, ...]
    """Each seat's counts."""
    teams: tuple[TeamSummary, TeamSummary]
    """Team A's counts and team B's."""
    highlights: tuple[Highlight, ...]
    """Each catch and each missed call, in order of time."""
    dead_deals: int
    """How many rounds ran out of passes."""
    score: tuple[int, int]
    """Each team's letters at the end of the record."""
    over: bool
    """Whether the game has ended."""
    winner: Team | None
    """The team that won the game. ``None`` until it is over, and if nobody did."""
    early_end: EarlyEnd | None
    """Whether the game was conceded or abandoned, and ``None`` if it was neither."""
