"""A record, told in a terminal."""

from collections.abc import Iterator
from itertools import chain

from rich.console import Console
from rich.text import Text

from jackpot.engine.state import GameState
from jackpot.model import events
from jackpot.model.phases import Phase
from jackpot.model.seats import Team, as_seat, team_of
from jackpot.record import Record
from jackpot.views.narration import describe
from jackpot.views.redaction import news

_SUIT_COLOURS = {"♣": "green", "♦": "bright_yellow", "♥": "bright_red", "♠": "bright_blue"}
_STYLES: dict[type, str] = {
    events.Fired: "cyan",
    events.SignChanged: "italic",
    events.Called: "bold magenta",
    events.CallCancelled: "magenta",
    events.Suspected: "yellow",
    events.RoundEnded: "bold",
    events.GameEnded: "bold",
}
_MARGIN = " " * 10


def tell_story(record: Record, seat: int | None) -> None:
    """Print a game as one seat saw it, or with every secret if there is no seat."""
    if seat is not None:
        as_seat(seat, record.start.rules.players)
    console = Console(soft_wrap=True)
    for line in _lines(record, seat):
        console.print(line)


def _lines(record: Record, seat: int | None) -> Iterator[Text]:
    start = record.start
    names = [f"Seat {n} ({team_of(n)})" for n in range(start.rules.players)]
    whose = "Every secret is shown." if seat is None else f"You see what seat {seat} sees."
    yield Text(f"Jackpot for {start.rules.players}. {whose}", "bold")
    yield Text(f"The tells are {', '.join(start.tells)}.")
    in_beat = start.phase is Phase.BEAT
    for state in chain([start], (state for _, _, state in record.steps())):
        for event in state.events if seat is None else news(state, seat):
            if isinstance(event, events.Dealt):
                yield Text(f"\nRound {state.deals}", "bold underline")
            yield from _event_lines(event, names, in_beat)
            if isinstance(event, events.Called):
                yield Text(f"{_MARGIN}┌ The beat runs until {_time(event.ends_at)}.", "magenta")
                in_beat = True
            elif isinstance(event, events.CallCancelled | events.CallSettled):
                in_beat = False
            elif isinstance(event, events.RoundEnded):
                yield _letters(state)
    if record.final.phase is not Phase.OVER:
        yield Text("The record stops here, before the end of the game.", "bold")


def _event_lines(event: events.Event, names: list[str], in_beat: bool) -> Iterator[Text]:
    margin = f"{_time(event.at):>8}  "
    words = describe(event, names)
    # A deal of eight hands is too long for one line.
    for sentence in words.replace(". ", ".\n").splitlines():
        text = Text(sentence, _STYLES.get(type(event), ""))
        for symbol, colour in _SUIT_COLOURS.items():
            text.highlight_regex(rf"\w+{symbol}", f"bold {colour}")
        yield Text.assemble((margin, "dim"), ("│ " if in_beat else "", "magenta"), text)
        margin = _MARGIN


def _letters(state: GameState) -> Text:
    word, line = state.rules.letters, Text(_MARGIN)
    for team in Team:
        won = state.score[team]
        line.append(f"Team {team} ").append("".join(word[:won]), "bold green")
        line.append("·" * (len(word) - won) + "   ", "dim")
    line.rstrip()
    return line


def _time(seconds: float) -> str:
    minutes, tenths = divmod(round(abs(seconds) * 10), 600)
    return f"{'-' if seconds < 0 else ''}{minutes}:{tenths / 10:04.1f}"
