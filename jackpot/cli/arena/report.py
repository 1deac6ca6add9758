"""The report for a person."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs
from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from jackpot.arena import MatchResult, Tally, Verdict
from jackpot.arena.shell import command_line
from jackpot.cli.arena.run import Run
from jackpot.cli.flags import table_flags
from jackpot.cli.text import printable
from jackpot.model.events import Fault
from jackpot.model.rules import Rules

_COLOURS = {Verdict.BETTER: "green", Verdict.WORSE: "red", Verdict.EVEN: "", Verdict.UNCLEAR: ""}
_FAULTS = {Fault.NO_FOUR: "no four", Fault.NO_SIGN: "no sign", Fault.LATE: "late"}
_UNREPEATABLE = (
    "A game went differently when it was played again. A bot that keeps anything\n"
    "between games makes a verdict worthless, since each deal is played twice.\n"
    "One that reads a clock, or chance other than its rng, cannot be replayed."
)


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def as_text(run: Run) -> Iterator[RenderableType]:
    """The report for a person."""
    if not run.results:
        yield "Interrupted before any pair of games had finished."
        return
    room = ", in the room" if run.rules.in_the_room else ""
    unsaid = attrs.evolve(run.rules, players=Rules().players, in_the_room=False)
    flags = command_line(table_flags(unsaid, run.pace))
    yield _text(
        f"{run.rules.players} players{room}, seed {run.seed}{flags and f', with {flags}'}.", "dim"
    )
    if run.interrupted:
        yield _text("Interrupted: these are the games so far.", "yellow")
    if run.error:
        yield _text("Stopped by an error: these are the pairings that had finished.", "yellow")
    if len(run.names) == 2:
        yield from _one_match(run, run.results[0, 1])
    else:
        yield _cross_table(run)
        yield "Each cell is the row's score in percent, over its 95% interval."
        yield _pairings(run)
    if run.unrepeatable:
        pairings = (f"{run.names[a]} against {run.names[b]}" for a, b in sorted(run.unrepeatable))
        yield _text(f"Do not trust {', or '.join(pairings)}.", "bold yellow")
        yield _text(_UNREPEATABLE, "yellow")
    if run.saved:
        yield from _saved(run.saved, run.pages)


def _saved(records: Sequence[Path], pages: Sequence[Path]) -> Iterator[RenderableType]:
    count, first = len(records), records[0]
    yield _text(f"Saved {count:,} lost game{'s' * (count != 1)} in {first.parent}")
    if pages:
        yield _text(f"To see the first, open this in a browser: {pages[0]}")
    else:
        path = f"./{first}" if str(first).startswith("-") else first
        yield _text(f"To see the first: {command_line(['jackpot', 'replay', path])}")


def _one_match(run: Run, result: MatchResult) -> Iterator[RenderableType]:
    verdict, _, figures = str(result).partition("\n")
    yield _text(verdict, f"bold {_COLOURS[result.verdict]}")
    yield _text(figures)
    low, high = result.round_interval
    yield (f"Rounds won {result.round_share:.1%}, with a 95% interval of {low:.1%} to {high:.1%}.")
    if result.stopped_early:
        yield "Stopped early, which may overstate a gap. The score's interval allows for that."
    yield _why_table(result.a, result.b)
    yield f"Dead deals: {result.dead_deals:,} of {result.rounds:,} rounds."
    lost = next((game for game in result.games if game.score == 0), None)
    if lost is not None and not run.saved:
        command = run.replay_command(result.a.name, result.b.name, lost.number)
        yield _text(f"To see the first lost game: {command}")


def _table(left: Sequence[str], right: Sequence[str]) -> Table:
    # Folded, since a cropped number is a wrong number.
    columns = [Column(_text(name), overflow="fold") for name in left]
    columns += [Column(_text(name), overflow="fold", justify="right") for name in right]
    return Table(*columns, box=box.SIMPLE_HEAD)


def _why_table(a: Tally, b: Tally) -> Table:
    table = _table([""], [a.name, b.name])
    for label, *counts in (
        ("Rounds won", a.rounds_won, b.rounds_won),
        ("Calls", a.calls, b.calls),
        ("  jackpots", a.jackpots, b.jackpots),
        ("  cancelled by a catch", a.cancelled, b.cancelled),
        *((f"  misfires: {why}", a.misfires[f], b.misfires[f]) for f, why in _FAULTS.items()),
        ("Suspects that caught a four", a.catches, b.catches),
        ("  quiet", a.quiet_catches, b.quiet_catches),
        ("  after a tell", a.catches_after_tell, b.catches_after_tell),
        ("  in the beat", a.catches_in_beat, b.catches_in_beat),
        ("Suspects wasted", a.wasted_suspects, b.wasted_suspects),
    ):
        table.add_row(label, *(f"{count:,}" for count in counts))
    return table


def _cross_table(run: Run) -> Table:
    places = range(len(run.names))
    table = _table(["", ""], [f"vs {place + 1}" for place in places])
    for row, name in enumerate(run.names):
        cells = (_cell(run, row, column) for column in places)
        table.add_row(str(row + 1), _text(name), *cells)
    return table


def _cell(run: Run, row: int, column: int) -> Text:
    result = run.results.get((min(row, column), max(row, column)))
    if result is None:
        return Text("·", "dim")
    score, (low, high) = result.score, result.interval
    if row > column:
        score, low, high = 1 - score, 1 - high, 1 - low
    colour = "green" if low > 0.5 else "red" if high < 0.5 else ""
    return Text.assemble(
        (f"{100 * score:.1f}", colour), (f"\n{100 * low:.0f}–{100 * high:.0f}", "dim")
    )


def _pairings(run: Run) -> Table:
    table = _table(["Bot", "Against", "Verdict"], ["Won", "Lost", "Drew", "Rounds won"])
    for result in run.results.values():
        low, high = result.round_interval
        table.add_row(
            _text(result.a.name),
            _text(result.b.name),
            _text(result.verdict, _COLOURS[result.verdict]),
            *(f"{count:,}" for count in (result.wins, result.losses, result.draws)),
            Text.assemble(
                f"{result.round_share:.0%}", (f" ({100 * low:.0f}–{100 * high:.0f})", "dim")
            ),
        )
    return table
