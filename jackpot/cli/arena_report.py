"""Matches as text for people, and as JSON for programs."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs
from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from jackpot.arena import BotCrash, MatchResult, Tally, Verdict
from jackpot.arena.matchup import name_of
from jackpot.model.events import Fault
from jackpot.model.rules import Rules
from jackpot.model.values import show

_COLOURS = {Verdict.BETTER: "green", Verdict.WORSE: "red", Verdict.EVEN: "", Verdict.UNCLEAR: ""}
_FAULTS = {Fault.NO_FOUR: "no four", Fault.NO_SIGN: "no sign", Fault.LATE: "late"}


@attrs.define
class Contest:
    """What the command was asked for, and what has come of it so far."""

    names: list[str]
    rules: Rules
    seed: int
    games: int
    stop_early: bool
    results: dict[tuple[int, int], MatchResult] = attrs.Factory(dict)
    """By the two sides' places in ``names``."""
    saved: list[Path] = attrs.Factory(list)
    interrupted: bool = False

    def replay_command(self, a: str, b: str, number: int) -> str:
        words = ["jackpot", "arena", a, b, "--players", str(self.rules.players)]
        words += ["--in-the-room"] * self.rules.in_the_room
        return shlex.join([*words, "--seed", str(self.seed), "--replay", str(number)])


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that none can drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def crash_message(crash: BotCrash, command: str) -> str:
    """What went wrong, where, and how to see it again."""
    lines = [f"{name_of([crash.bots[crash.seat]])} failed. {crash}"]
    if crash.trace:
        lines.append(crash.trace)
    if crash.trace.startswith("TypeError"):  # No frames, so the call itself did not fit.
        lines.append("A bot has __init__(self, rng) and act(self, view, news).")
    if crash.answer is not None:
        answer = repr(crash.answer) if attrs.has(type(crash.answer)) else show(crash.answer)
        lines.append(f"It answered {answer}, holding {' '.join(map(str, crash.view.hand))}.")
    if command:
        lines.append(f"To see it again: {command}")
    return "\n".join(lines)


def as_data(contest: Contest) -> dict[str, object]:
    """The JSON report. Its keys are a promise, so each is spelt out here."""
    return {
        "bots": contest.names,
        "players": contest.rules.players,
        "in_the_room": contest.rules.in_the_room,
        "seed": contest.seed,
        "stop_early": contest.stop_early,
        "interrupted": contest.interrupted,
        "saved": [str(path) for path in contest.saved],
        "matches": [_match_data(result) for result in contest.results.values()],
    }


def _match_data(result: MatchResult) -> dict[str, object]:
    return {
        "a": _tally_data(result.a),
        "b": _tally_data(result.b),
        "wins": result.wins,
        "losses": result.losses,
        "draws": result.draws,
        "score": result.score,
        "interval": result.interval,
        "verdict": result.verdict,
        "stopped_early": result.stopped_early,
        "pairs": result.pairs,
        "rounds": result.rounds,
        "dead_deals": result.dead_deals,
        "games": [
            {
                "number": game.number,
                "seed": game.seed,
                "team": game.team,
                "score": game.score,
                "letters": game.letters,
                "moves": game.moves,
            }
            for game in result.games
        ],
    }


def _tally_data(tally: Tally) -> dict[str, object]:
    return {
        "name": tally.name,
        "calls": tally.calls,
        "jackpots": tally.jackpots,
        "misfires": tally.misfires,
        "cancelled": tally.cancelled,
        "catches": tally.catches,
        "wasted_suspects": tally.wasted_suspects,
    }


def as_text(contest: Contest) -> Iterator[RenderableType]:
    """The report for a person."""
    if not contest.results:
        yield "Interrupted before any pair of games had finished."
        return
    room = ", in the room" if contest.rules.in_the_room else ""
    yield _text(f"{contest.rules.players} players{room}, seed {contest.seed}.", "dim")
    if contest.interrupted:
        yield _text("Interrupted: these are the games so far.", "yellow")
    if len(contest.names) == 2:
        yield from _one_match(contest, contest.results[0, 1])
    else:
        yield _cross_table(contest)
        yield "Each cell is the row's score in percent, over its 95% interval."
        yield _pairings(contest)
    if contest.saved:
        count, first = len(contest.saved), contest.saved[0]
        yield _text(f"Saved {count:,} lost game{'s' * (count != 1)} in {first.parent}")
        path = f"./{first}" if str(first).startswith("-") else str(first)
        yield _text(f"To see the first: {shlex.join(['jackpot', 'replay', path])}")


def _one_match(contest: Contest, result: MatchResult) -> Iterator[RenderableType]:
    verdict, _, figures = str(result).partition("\n")
    yield _text(verdict, f"bold {_COLOURS[result.verdict]}")
    yield _text(figures)
    if result.stopped_early:
        yield "Stopped early. The interval allows for that, but the score may overstate a gap."
    yield _why_table(result.a, result.b)
    yield f"Dead deals: {result.dead_deals:,} of {result.rounds:,} rounds."
    lost = next((game for game in result.games if game.score == 0), None)
    if lost is not None and not contest.saved:
        command = contest.replay_command(result.a.name, result.b.name, lost.number)
        yield _text(f"To see the first lost game: {command}")


def _table(left: Sequence[str], right: Sequence[str]) -> Table:
    # Folded, since a cropped number is a wrong number.
    columns = [Column(_text(name), overflow="fold") for name in left]
    columns += [Column(_text(name), overflow="fold", justify="right") for name in right]
    return Table(*columns, box=box.SIMPLE_HEAD)


def _why_table(a: Tally, b: Tally) -> Table:
    table = _table([""], [a.name, b.name])
    for label, *counts in (
        ("Calls", a.calls, b.calls),
        ("  jackpots", a.jackpots, b.jackpots),
        ("  cancelled by a catch", a.cancelled, b.cancelled),
        *((f"  misfires: {why}", a.misfires[f], b.misfires[f]) for f, why in _FAULTS.items()),
        ("Suspects that caught a four", a.catches, b.catches),
        ("Suspects wasted", a.wasted_suspects, b.wasted_suspects),
    ):
        table.add_row(label, *(f"{count:,}" for count in counts))
    return table


def _cross_table(contest: Contest) -> Table:
    places = range(len(contest.names))
    table = _table(["", ""], [f"vs {place + 1}" for place in places])
    for row, name in enumerate(contest.names):
        cells = (_cell(contest, row, column) for column in places)
        table.add_row(str(row + 1), _text(name), *cells)
    return table


def _cell(contest: Contest, row: int, column: int) -> Text:
    result = contest.results.get((min(row, column), max(row, column)))
    if result is None:
        return Text("·", "dim")
    score, (low, high) = result.score, result.interval
    if row > column:
        score, low, high = 1 - score, 1 - high, 1 - low
    colour = "green" if low > 0.5 else "red" if high < 0.5 else ""
    return Text.assemble(
        (f"{100 * score:.1f}", colour), (f"\n{100 * low:.0f}–{100 * high:.0f}", "dim")
    )


def _pairings(contest: Contest) -> Table:
    table = _table(["Bot", "Against", "Verdict"], ["Won", "Lost", "Drew"])
    for result in contest.results.values():
        table.add_row(
            _text(result.a.name),
            _text(result.b.name),
            _text(result.verdict, _COLOURS[result.verdict]),
            *(f"{count:,}" for count in (result.wins, result.losses, result.draws)),
        )
    return table
