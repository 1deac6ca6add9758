"""The report for a person."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import attrs
from rich.console import RenderableType
from rich.table import Table

from jackpot.arena import MatchResult, Tally, Verdict
from jackpot.arena.report.wording import think_text
from jackpot.cli.arena.session import Session
from jackpot.cli.flags import table_flags
from jackpot.cli.shell import command_line
from jackpot.cli.tables import CROSS_TABLE_KEY, drawn_cross_table, table, text
from jackpot.model.events import Fault
from jackpot.model.rules import Rules

_COLOURS = {Verdict.BETTER: "green", Verdict.WORSE: "red"}
_FAULTS = {Fault.NO_FOUR: "no four", Fault.NO_SIGN: "no sign", Fault.LATE: "late"}


def as_text(session: Session) -> Iterator[RenderableType]:
    """The report for a person."""
    if not session.results:
        yield "Interrupted before any pair of games had finished."
        return
    rules = session.terms.rules
    room = ", in the room" if rules.in_the_room else ""
    unsaid = attrs.evolve(rules, players=Rules().players, in_the_room=False)
    flags = command_line(table_flags(unsaid, session.terms.pace, contest=session.contest))
    options = f", with {flags}" if flags else ""
    yield text(f"{rules.players} players{room}, seed {session.seed}{options}.", "dim")
    if session.interrupted:
        yield text("Interrupted: these are the games so far.", "yellow")
    if session.error:
        yield text("Stopped by an error: these are the pairings that had finished.", "yellow")
    if len(session.names) == 2:
        yield from _one_match(session, session.results[0, 1])
    else:
        yield drawn_cross_table(session.names, session.cross_table)
        yield CROSS_TABLE_KEY
        yield _pairings(session)
        yield "In brackets, the 95% interval."
        yield text(f"Time for a wake: {', '.join(_times(session))}.")
    if session.saved:
        yield from _saved(session.saved, session.pages)


def _saved(records: Sequence[Path], pages: Sequence[Path]) -> Iterator[RenderableType]:
    count, first = len(records), records[0]
    yield text(f"Saved {count:,} lost or drawn game{'s' * (count != 1)} in {first.parent}")
    if pages:
        yield text(f"To see the first, open this in a browser: {pages[0]}")
    else:
        path = f"./{first}" if str(first).startswith("-") else first
        yield text(f"To see the first: {command_line(['jackpot', 'replay', path])}")


def _one_match(session: Session, result: MatchResult) -> Iterator[RenderableType]:
    verdict, _, figures = str(result).partition("\n")
    yield text(verdict, f"bold {_COLOURS.get(result.verdict, '')}")
    yield text(figures)
    if result.rounds == result.dead_deals:
        yield "Neither side won a round."
    else:
        low, high = result.round_interval
        share = f"{result.round_share:.1%}"
        yield f"Rounds won {share}, with a 95% interval of {low:.1%} to {high:.1%}."
    if result.stopped_early:
        yield "Stopped early, which may overstate a gap. The score's interval allows for that."
    yield _why_table(result.a, result.b)
    yield f"Dead deals: {result.dead_deals:,} of {result.rounds:,} rounds."
    for score, word in (0, "lost"), (0.5, "drawn"):
        first = next((game for game in result.games if game.score == score), None)
        if first is not None and not session.saved:
            yield text(
                f"To see the first {word} game: {session.replay_command(0, 1, first.number)}"
            )


def _why_table(a: Tally, b: Tally) -> Table:
    why = table([""], [a.name, b.name])
    for label, *counts in (
        ("Rounds won", a.rounds_won, b.rounds_won),
        ("Calls", a.calls, b.calls),
        ("  jackpots", a.jackpots, b.jackpots),
        ("  cancelled by a catch", a.cancelled, b.cancelled),
        *((f"  misfires: {fault}", a.faults[f], b.faults[f]) for f, fault in _FAULTS.items()),
        ("Suspects that caught a four", a.catches, b.catches),
        ("  quiet", a.quiet_catches, b.quiet_catches),
        ("  after a tell", a.catches_after_tell, b.catches_after_tell),
        ("  in the beat", a.catches_in_beat, b.catches_in_beat),
        ("Suspects wasted", a.wasted_suspects, b.wasted_suspects),
    ):
        why.add_row(label, *(f"{count:,}" for count in counts))
    why.add_row("Time for a wake", think_text(a.think), think_text(b.think))
    return why


def _pairings(session: Session) -> Table:
    pairings = table(["Bot", "Against", "Verdict"], ["Score", "Rounds won"])
    for result in session.results.values():
        any_won = result.rounds > result.dead_deals
        pairings.add_row(
            text(result.a.name),
            text(result.b.name),
            text(result.verdict, _COLOURS.get(result.verdict, "")),
            _share(result.score, result.interval),
            _share(result.round_share, result.round_interval) if any_won else "none",
        )
    return pairings


def _share(share: float, interval: tuple[float, float]) -> str:
    return f"{share:.0%} ({100 * interval[0]:.0f}–{100 * interval[1]:.0f})"


def _times(session: Session) -> Iterator[str]:
    """Each side's time, as the mean of its pairings'."""
    tallies = [tally for result in session.results.values() for tally in (result.a, result.b)]
    for name in dict.fromkeys(tally.name for tally in tallies):
        if times := [each.think for each in tallies if each.name == name and each.think]:
            yield f"{name} {think_text(fmean(times))}"
