"""From a game's news to its summary.

The count reads events and the opening public view, and never a state. So a summary that is made
from one seat's news cannot hold more than that seat saw. An action's source is used only once an
event names its player, since "a stand-in called" would point at a seat.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import repeat
from typing import Any, SupportsIndex, TypeAlias

import attrs

from jackpot.model import events
from jackpot.model.events import Event, Fault, Outcome
from jackpot.model.phases import BEAT, OVER, PLAYING
from jackpot.model.seats import SEAT_TEAMS, TEAMS, Team, seats_of
from jackpot.model.time import later
from jackpot.record import Record
from jackpot.review.results import (
    CallResult,
    CallSummary,
    Counts,
    PlayerSummary,
    RoundSummary,
    Summary,
    TeamSummary,
)
from jackpot.review.viewers import ALL, Everything, as_record, as_viewer, news_for
from jackpot.views.view import PublicView, spectate

SourcedNews: TypeAlias = Iterable[tuple[Event, str | None]]
"""Each event, with the source of the action that caused it."""

_COUNTED = [field.name for field in attrs.fields(Counts) if field.name != "faults"]
_COUNTED_AS = {
    CallResult.JACKPOT: "jackpots",
    CallResult.MISFIRE: "misfires",
    CallResult.CANCELLED: "cancelled",
}


def summary(record: Record, seat: SupportsIndex | Everything | None = ALL) -> Summary:
    """Each round of a game, and each seat's and team's counts. The game may be unfinished.

    :param seat: With a seat, or ``None`` for a spectator, the summary is made from that seat's
        news alone, and is safe to send to it. A cancelled call then counts for its team and, unless
        it was that seat's own, for no player: its caller stays secret (B5).

    >>> import jackpot as jp
    >>> from jackpot.bots import Collector, RandomBot
    >>> game = summary(jp.play(jp.Rules(players=4), [Collector, RandomBot] * 2, seed=7))
    >>> game.winner, game.teams[jp.Team.A].rounds_won, game.rounds[0].number
    (<Team.A: 'A'>, 7, 1)
    """
    viewer = as_viewer(seat, as_record(record).start.rules.players)
    sourced = (
        (event, source)
        for (_, _, state), source in zip(record.steps(), record.sources, strict=True)
        for event in news_for(state, viewer)
    )
    return summary_of_news(spectate(record.start), sourced)


def summary_of_events(start: PublicView, happened: Iterable[Event]) -> Summary:
    """The summary of a game whose events are at hand, which saves replaying it.

    :param start: The view before the first of the events.
    """
    return summary_of_news(start, zip(happened, repeat(None)))


def summary_of_news(start: PublicView, sourced: SourcedNews) -> Summary:
    """The summary of what one viewer saw after this view."""
    scorer = _Scorer(start)
    for event, source in sourced:
        scorer.hear(event, source)
    return scorer.summary()


class _Scorer:
    """A summary so far."""

    def __init__(self, start: PublicView) -> None:
        self._rules = start.rules
        self._deals = start.deals
        self._score = start.score
        self._over = start.phase is OVER
        self._winner = start.winner
        self._early_end = start.early_end
        self._rounds: list[RoundSummary] = []
        self._calls: list[CallSummary] = []
        self._passes = start.passes
        self._last_tell = {fired.seat: fired.at for fired in start.tell_log}
        self._caught: Counter[int] = Counter()
        # By who acted (a seat, or only its team if the seat is secret) and by source.
        self._done: dict[tuple[int | Team, str | None], Counter[str]] = defaultdict(Counter)
        if start.phase in (PLAYING, BEAT):
            self._open_round(start.clock, start.dealer)
        if start.beat:
            self._open_call(
                events.Called(start.clock, start.beat.team, start.beat.ends_at, None, None), None
            )

    def hear(self, event: Event, source: str | None) -> None:
        match event:
            case events.Passed():
                self._passes += 1
                self._done[event.seat, source]["passes"] += 1
            case events.Fired():
                self._last_tell[event.seat] = event.at
                self._done[event.seat, source]["tells"] += 1
            case events.SignChanged():
                self._counts_of(event.seat, event.team, source)["sign_changes"] += 1
            case events.Suspected():
                self._suspected(event, source)
            case events.Called():
                self._open_call(event, source)
            case events.CallCancelled():
                self._amend_call(result=CallResult.CANCELLED, target=event.target)
            case events.CallSettled():
                self._amend_call(
                    result=CallResult.JACKPOT if event.won else CallResult.MISFIRE,
                    caller=event.seat,
                    target=event.target,
                    fault=event.fault,
                )
            case events.Dealt():
                self._deals, self._passes, self._last_tell = self._deals + 1, 0, {}
                self._open_round(event.at, event.dealer)
            case events.RoundEnded():
                a, b = self._score
                self._score = a + (event.winner is Team.A), b + (event.winner is Team.B)
                self._close_round(ended_at=event.at, outcome=event.outcome, winner=event.winner)
            case events.GameEnded():
                self._over, self._winner, self._early_end = True, event.winner, event.early_end
                if self._in_beat():
                    self._amend_call(result=CallResult.LAPSED)
                if self._in_round():
                    self._close_round(ended_at=event.at)

    def summary(self) -> Summary:
        if self._in_round():
            self._close_round()
        a, b = map(self._team, TEAMS)
        return Summary(
            rounds=tuple(self._rounds),
            players=tuple(map(self._player, range(self._rules.players))),
            teams=(a, b),
            dead_deals=sum(each.outcome is Outcome.DEAD_DEAL for each in self._rounds),
            score=self._score,
            over=self._over,
            winner=self._winner,
            early_end=self._early_end,
        )

    def _counts_of(self, seat: int | None, team: Team, source: str | None) -> Counter[str]:
        return self._done[team, None] if seat is None else self._done[seat, source]

    def _in_round(self) -> bool:
        return bool(self._rounds) and self._rounds[-1].ended_at is None

    def _in_beat(self) -> bool:
        return bool(self._calls) and self._calls[-1].result is CallResult.OPEN

    def _suspected(self, event: events.Suspected, source: str | None) -> None:
        counts = self._done[event.seat, source]
        if not event.caught:
            counts["wasted_suspects"] += 1
            return
        told_at = self._last_tell.pop(event.target, None)
        if self._in_beat():
            kind = "catches_in_beat"
        elif told_at is not None and event.at <= later(told_at, self._rules.call_window):
            kind = "catches_after_tell"
        else:
            kind = "quiet_catches"
        counts.update(["catches", kind])
        self._caught[event.target] += 1

    def _open_call(self, event: events.Called, source: str | None) -> None:
        self._calls.append(
            CallSummary(
                at=event.at,
                team=event.team,
                caller=event.seat,
                target=event.target,
                result=CallResult.OPEN,
                fault=None,
                source=source,
            )
        )

    def _amend_call(self, **changes: Any) -> None:
        self._calls[-1] = attrs.evolve(self._calls[-1], **changes)

    def _open_round(self, at: float, dealer: int) -> None:
        self._rounds.append(
            RoundSummary(
                number=self._deals,
                dealer=dealer,
                started_at=at,
                ended_at=None,
                outcome=None,
                winner=None,
                score=self._score,
                passes=0,
                calls=(),
            )
        )

    def _close_round(self, **ending: Any) -> None:
        """Count the round's calls, now that all is known of them that ever will be."""
        calls = tuple(
            attrs.evolve(call, source=None) if call.caller is None else call for call in self._calls
        )
        for call in calls:
            counted = filter(None, ["calls", _COUNTED_AS.get(call.result), call.fault])
            self._counts_of(call.caller, call.team, call.source).update(counted)
        self._calls = []
        self._rounds[-1] = attrs.evolve(
            self._rounds[-1], score=self._score, passes=self._passes, calls=calls, **ending
        )

    def _player(self, seat: int) -> PlayerSummary:
        by_source = {source: counts for (who, source), counts in self._done.items() if who == seat}
        idle, stand_in = by_source.pop("idle", Counter()), by_source.pop("stand_in", Counter())
        return PlayerSummary(
            seat=seat,
            times_caught=self._caught[seat],
            idle_passes=idle["passes"],
            stand_in=Counts(**_added([stand_in])),
            **_added(by_source.values()),
        )

    def _team(self, team: Team) -> TeamSummary:
        seats = seats_of(team, self._rules.players)
        return TeamSummary(
            team=team,
            times_caught=sum(n for seat, n in self._caught.items() if SEAT_TEAMS[seat] is team),
            rounds_won=sum(each.winner is team for each in self._rounds),
            **_added(counts for (who, _), counts in self._done.items() if who in (team, *seats)),
        )


def _added(counters: Iterable[Counter[str]]) -> dict[str, Any]:
    """The fields of `Counts`, summed."""
    total: Counter[str] = Counter()
    for counts in counters:
        total.update(counts)
    return {name: total[name] for name in _COUNTED} | {"faults": {f: total[f] for f in Fault}}
