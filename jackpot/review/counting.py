"""From a game's news to its summary.

The count reads events and views, and never a state. So a summary that is made from one seat's news
cannot hold more than that seat saw. An action's source is used only once an event names its player,
since "a stand-in called" would point at a seat.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

import attrs

from jackpot.model import events
from jackpot.model.events import Event, Fault, Outcome
from jackpot.model.phases import BEAT, OVER, PLAYING
from jackpot.model.seats import TEAMS, Team, partners, seats_of
from jackpot.model.time import later
from jackpot.record import Record
from jackpot.review.missed_calls import MissedCalls
from jackpot.review.moments import Moment, moments_of
from jackpot.review.results import (
    CallResult,
    CallSummary,
    Counts,
    Highlight,
    HighlightKind,
    PlayerSummary,
    RoundSummary,
    Summary,
    TeamSummary,
)
from jackpot.review.viewers import ALL_IF_OVER, SeatChoice, news_for, seats_seen_by, viewer_of
from jackpot.views.view import Observation, PublicView, observe, spectate

_COUNTED = [field.name for field in attrs.fields(Counts) if field.name != "faults"]
_COUNTED_AS = {
    CallResult.JACKPOT: "jackpots",
    CallResult.MISFIRE: "misfires",
    CallResult.CANCELLED: "cancelled",
}


def summary(record: Record, seat: SeatChoice = ALL_IF_OVER) -> Summary:
    """Each round of a game, and each seat's and team's counts.

    :param seat: With a seat, or ``None`` for a spectator, the summary is made from what that seat
        saw, and is safe to send to it. A cancelled call then counts for its team and, unless it was
        that seat's own, for no player: its caller stays secret (B5). `ALL` counts every secret, and
        is the default once the game is over.
    :raises InvalidValue: If the game is unfinished, and no ``seat`` is given.

    >>> import jackpot as jp
    >>> from jackpot.bots import Collector, RandomBot
    >>> game = summary(jp.play(jp.Rules(players=4), [Collector, RandomBot] * 2, seed=7))
    >>> game.winner, game.teams[jp.Team.A].rounds_won, game.rounds[0].number
    (<Team.A: 'A'>, 7, 1)
    """
    viewer = viewer_of(record, seat)
    scorer, seats = (
        Scorer(spectate(record.start), record.taken_over),
        seats_seen_by(viewer, record.start),
    )
    for moment in moments_of(record):
        views = [observe(moment.state, seat) for seat in seats]
        scorer.see(moment, news_for(moment.state, viewer)[moment.told :], views)
    scorer.wait_until(record.final.clock)
    return scorer.summary()


def summary_of_events(start: PublicView, happened: Iterable[Event]) -> Summary:
    """The rounds and `Counts` of a game whose events are at hand, which saves replaying it.

    It has no highlights and no missed calls, which take a replay to find.

    :param start: The view before the first of the events.
    """
    scorer = Scorer(start)
    for event in happened:
        scorer.hear(event, None)
    return scorer.summary()


class Scorer:
    """A summary so far."""

    def __init__(self, start: PublicView, taken_over: frozenset[int] = frozenset()) -> None:
        self._taken_over = taken_over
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
        self._highlights: list[Highlight] = []
        self._missed = MissedCalls()
        self._playing: dict[int, str | None] = {}  # The source last seen to act in each seat.
        # By who acted (a seat, or only its team if the seat is secret) and by source.
        self._done: dict[tuple[int | Team, str | None], Counter[str]] = defaultdict(Counter)
        if start.phase in (PLAYING, BEAT):
            self._open_round(start.clock, start.dealer)
        if start.beat:
            self._open_call(
                events.Called(start.clock, start.beat.team, start.beat.ends_at, None, None), None
            )

    def see(self, moment: Moment, news: Sequence[Event], views: Iterable[Observation]) -> None:
        """Take in one moment: a viewer's news of it, and the views of the seats that it sees."""
        self.wait_until(moment.state.clock)
        self._missed.see(moment, news, views)
        for event in () if moment.is_start else news:  # The start's view has said it all.
            self.hear(event, moment.source)
            if isinstance(event, events.Suspected) and event.caught:
                self._highlights.append(_catch(event, moment))

    def wait_until(self, clock: float) -> None:
        """Let time pass with no news, in which signs may run out."""
        for missed in self._missed.run_out_by(clock):
            self._highlights.append(missed)
            for partner in partners(missed.seat, self._rules.players):
                self._counts_at(partner)["missed_calls"] += 1

    def hear(self, event: Event, source: str | None) -> None:
        """Count one event, given the source of the action that caused it."""
        match event:
            case events.Passed():
                self._passes += 1
                self._counts_for(event.seat, source)["passes"] += 1
            case events.Fired():
                self._last_tell[event.seat] = event.at
                self._counts_for(event.seat, source)["tells"] += 1
            case events.SignChanged(seat=int(seat)):
                self._counts_for(seat, source)["sign_changes"] += 1
            case events.SignChanged():
                self._done[event.team, None]["sign_changes"] += 1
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
                self._counts_at(event.target)["winning_fours"] += event.won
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
            highlights=tuple(sorted(self._highlights, key=attrgetter("round", "at"))),
            dead_deals=sum(each.outcome is Outcome.DEAD_DEAL for each in self._rounds),
            score=self._score,
            over=self._over,
            winner=self._winner,
            early_end=self._early_end,
        )

    def _counts_for(self, seat: int, source: str | None) -> Counter[str]:
        """Where an action counts. Whoever made it is playing the seat from now on."""
        if source != "idle":
            self._playing[seat] = source
        return self._done[seat, source]

    def _counts_at(self, seat: int) -> Counter[str]:
        """Where something that happens to a seat counts."""
        return self._done[seat, self._playing.get(seat)]

    def _in_round(self) -> bool:
        return bool(self._rounds) and self._rounds[-1].ended_at is None

    def _in_beat(self) -> bool:
        return bool(self._calls) and self._calls[-1].result is CallResult.OPEN

    def _suspected(self, event: events.Suspected, source: str | None) -> None:
        counts = self._counts_for(event.seat, source)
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
        self._counts_at(event.target)["times_caught"] += 1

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
            who = call.team if call.caller is None else call.caller
            self._done[who, call.source].update(counted)
        self._calls = []
        self._rounds[-1] = attrs.evolve(
            self._rounds[-1], score=self._score, passes=self._passes, calls=calls, **ending
        )

    def _player(self, seat: int) -> PlayerSummary:
        by_source = {source: counts for (who, source), counts in self._done.items() if who == seat}
        had_a_person = seat in self._taken_over or by_source.keys() & {"person", "stand_in"}
        bots = ("bot", "stand_in") if had_a_person else ()
        stand_in = [by_source.pop(source, Counter()) for source in bots]
        idle = by_source.pop("idle", Counter())
        return PlayerSummary(
            seat=seat,
            missed_calls=sum(counts["missed_calls"] for counts in by_source.values()),
            idle_passes=idle["passes"],
            stand_in=Counts(**_added(stand_in)),
            **_added(by_source.values()),
        )

    def _team(self, team: Team) -> TeamSummary:
        seats = seats_of(team, self._rules.players)
        return TeamSummary(
            team=team,
            rounds_won=sum(each.winner is team for each in self._rounds),
            **_added(counts for (who, _), counts in self._done.items() if who in (team, *seats)),
        )


def _catch(event: events.Suspected, moment: Moment) -> Highlight:
    return Highlight(
        kind=HighlightKind.CATCH,
        round=moment.state.deals,
        at=event.at,
        seat=event.target,
        by=event.seat,
        link=moment.link,
    )


def _added(counters: Iterable[Counter[str]]) -> dict[str, Any]:
    """The fields of `Counts`, summed."""
    total: Counter[str] = Counter()
    for counts in counters:
        total.update(counts)
    return {name: total[name] for name in _COUNTED} | {"faults": {f: total[f] for f in Fault}}
