"""A story's lines: their colours, their margins, and how they wrap.

Sentences are built with ``{3}`` for a seat and ``{A}`` for a team, as the replay page's are. The
names go in last, as text, so a stranger's name is never read as markup, a card or another name.
"""

import re
from collections.abc import Mapping

from rich.console import Console
from rich.text import Text

from jackpot.model.seats import TEAMS, Team, team_of
from jackpot.review.names import names_in
from jackpot.review.wording import name

_SUIT_COLOURS = {"♣": "green", "♦": "bright_yellow", "♥": "bright_red", "♠": "bright_blue"}
_TEAM_COLOURS = {Team.A: "cyan", Team.B: "magenta"}
_NAME_OR_CARD = re.compile(r"(\{\w\}|\w+[♣♦♥♠])")
_UNLIMITED = 100_000
_NARROWEST = 12


class Printer:
    """Prints one game's sentences. A terminal gets them wrapped, and a pipe or a file whole."""

    def __init__(self, tags: Mapping[str, str], players: int) -> None:
        self.console = Console()
        if not self.console.file.isatty():
            self.console.size = (_UNLIMITED, _UNLIMITED)
        given, plain = names_in(tags, players), names_in({}, players)
        self.title = None if given.event == plain.event else given.event
        self.teams_are_named = given.teams != plain.teams
        self._names = {name(team): Text(given.teams[team], _TEAM_COLOURS[team]) for team in TEAMS}
        for seat, called in enumerate(given.seats):
            team = team_of(seat)
            label = f"{called} ({team})" if called == plain.seats[seat] else called
            self._names[name(seat)] = Text(label, _TEAM_COLOURS[team])

    def text(self, sentence: str, style: str = "") -> Text:
        """A sentence with its names put in, and its cards in their suits' colours."""
        text = Text(style=style)
        for piece in _NAME_OR_CARD.split(sentence):
            if piece in self._names:
                text.append_text(self._names[piece])
            else:
                colour = _SUIT_COLOURS.get(piece[-1:])
                text.append(piece, colour and f"bold {colour}")
        return text

    def say(self, words: str | Text = "", style: str = "", *, margin: str = "") -> None:
        """Print a line. If it must wrap, the rest goes under its start, clear of the margin."""
        text = self.text(words, style) if isinstance(words, str) else words
        room = max(self.console.width - len(margin), _NARROWEST)
        for line in (
            text.split(allow_blank=True) if text.cell_len <= room else text.wrap(self.console, room)
        ):
            line.rstrip()
            self.console.print(Text.assemble((margin, "dim"), line), soft_wrap=True)
            margin = re.sub("[^│]", " ", margin.replace("┌", "│"))

    def fits(self, text: Text, margin: str) -> bool:
        return len(margin) + text.cell_len <= self.console.width


def clock(seconds: float) -> str:
    """A time as minutes, seconds and tenths."""
    minutes, tenths = divmod(round(abs(seconds) * 10), 600)
    return f"{'-' if seconds < 0 else ''}{minutes}:{tenths / 10:04.1f}"
