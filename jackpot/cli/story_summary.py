"""The summary at the end of a story."""

from collections.abc import Callable
from operator import attrgetter

from rich.table import Table
from rich.text import Text

from jackpot.cli.story_text import Printer, clock
from jackpot.model.events import Fault, Outcome
from jackpot.model.seats import TEAMS, seats_of
from jackpot.review import Counts, PlayerSummary, RoundSummary, Summary
from jackpot.review.wording import count, name

_FAULTS = {
    None: "",
    Fault.NO_FOUR: " (no four)",
    Fault.NO_SIGN: " (no sign)",
    Fault.LATE: " (late)",
}
_COLUMNS: dict[str, Callable[[Counts], object]] = {
    "passes": attrgetter("passes"),
    "tells": attrgetter("tells"),
    "calls": attrgetter("calls"),
    "jackpots": attrgetter("jackpots"),
    "misfires": attrgetter("misfires"),
    "catches": attrgetter("catches"),
    "wasted suspects": attrgetter("wasted_suspects"),
    "times caught": attrgetter("times_caught"),
}


def tell_summary(game: Summary, out: Printer) -> None:
    """Print each round, each player's counts, and the result."""
    out.say()
    out.say("Summary", "bold underline")
    for each in game.rounds:
        out.say(_round(each), margin=f"{each.number:>3}  ")
    out.say()
    _counts(game, out)
    out.say()
    out.say(_result(game), "bold")


def _round(played: RoundSummary) -> str:
    if played.ended_at is None:
        return "Not finished."
    length = clock(played.ended_at - played.started_at)
    if played.winner is None:
        how = "Dead deal" if played.outcome is Outcome.DEAD_DEAL else "Cut short"
        return f"{how} after {length}."
    call = played.calls[-1]
    assert call.caller is not None  # Everyone learns both when a call is settled (B6).
    assert call.target is not None
    how = "a jackpot" if played.outcome is Outcome.JACKPOT else f"a misfire{_FAULTS[call.fault]}"
    called = f"{name(call.caller)} called for {name(call.target)}"
    return f"{name(played.winner)} in {length}, by {how}: {called}."


def _counts(game: Summary, out: Printer) -> None:
    """A table, or in a narrow terminal a line for each player."""
    seats = [seat for team in TEAMS for seat in seats_of(team, len(game.players))]
    rows = [row for seat in seats for row in _rows(game.players[seat])]
    table = Table(box=None, pad_edge=False, padding=(0, 1))
    table.add_column()
    for heading in _COLUMNS:
        table.add_column(heading.replace(" ", "\n"), justify="right", header_style="dim")
    for label, counts in rows:
        table.add_row(out.text(label), *(Text(str(read(counts))) for read in _COLUMNS.values()))
    unlimited = out.console.options.update_width(out.console.width + 1)
    if out.console.measure(table, options=unlimited).maximum <= out.console.width:
        out.console.print(table)
    else:
        for label, counts in rows:
            pairs = [
                f"{heading} {read(counts)}" for heading, read in _COLUMNS.items() if read(counts)
            ]
            out.say(label)
            out.say(", ".join(pairs) or "nothing yet", margin="  ")
    for player in game.players:
        if player.idle_passes:
            out.say(
                f"The table passed {count(player.idle_passes, 'card')} for {name(player.seat)}."
            )


def _rows(player: PlayerSummary) -> list[tuple[str, Counts]]:
    rows: list[tuple[str, Counts]] = [(name(player.seat), player)]
    if any(read(player.stand_in) for read in _COLUMNS.values()):
        rows.append((f"A bot for {name(player.seat)}", player.stand_in))
    return rows


def _result(game: Summary) -> str:
    score = ", ".join(f"{name(team)} {game.score[team]}" for team in TEAMS)
    if game.early_end and game.winner is None:
        return f"Final score: {score}. The game was abandoned."
    if game.early_end and game.winner is not None:
        return f"Final score: {score}. The game goes to {name(game.winner)}, by concession."
    if game.winner is not None:
        return f"Final score: {score}. The game goes to {name(game.winner)}!"
    return f"Final score: {score}. The game is a draw." if game.over else f"Score so far: {score}."
