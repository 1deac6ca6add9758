"""A record, told in a terminal."""

import time
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import attrs
from rich.text import Text

from jackpot.cli.story_summary import tell_summary
from jackpot.cli.story_text import Printer, clock
from jackpot.engine.passing import four_in
from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.model import events
from jackpot.model.phases import Phase
from jackpot.model.seats import TEAMS, seats_of
from jackpot.model.values import int_between
from jackpot.record import Record
from jackpot.review import ALL, summary
from jackpot.review.viewers import Viewer, as_viewer, news_for
from jackpot.review.wording import name
from jackpot.views.narration import Narrator, spell
from jackpot.views.view import observe

_STYLES: dict[type, str] = {
    events.Fired: "italic",
    events.SignChanged: "dim",
    events.Called: "bold",
    events.CallCancelled: "yellow",
    events.Suspected: "yellow",
    events.RoundEnded: "bold",
    events.GameEnded: "bold",
}
_MARGIN = " " * 10
_HAND_COLUMN = 28
_LONGEST_SLEEP = 86_400  # A record's times may be further apart than the system can sleep.


class Happening(NamedTuple):
    """An event as the viewer saw it, and the step that it came from."""

    event: events.Event
    round: int
    before: GameState
    after: GameState
    steps: int
    """How many of the record's actions lead to ``after``."""


def tell_story(record: Record, seat: int | None) -> None:
    """Print a game as one seat saw it, or with every secret if there is no seat."""
    Story(record, ALL if seat is None else seat).tell()


class Story:
    """One game, as one viewer saw it."""

    def __init__(self, record: Record, viewer: Viewer) -> None:
        players = record.start.rules.players
        self._record, self._viewer = record, as_viewer(viewer, players)
        self._out = Printer(record.tags, players)
        self._you = viewer if isinstance(viewer, int) else None
        self._narrator = Narrator(
            names=[name(seat) for seat in range(players)],
            you=self._you,
            teams=[name(team) for team in TEAMS] if self._out.teams_are_named else None,
        )
        self._same_sign_explained = False

    def tell(self, *, round: int | None = None, live: bool = False) -> None:
        """Print one round, or the whole game and its summary.

        :param live: Wait for each event's time. On Ctrl-C, sum up what was told, and raise it.
        """
        happenings = self._happenings()
        if round is not None:
            number = self._checked_round(round)
            happenings = (each for each in happenings if each.round == number)
        told, steps = self._record, 0
        try:
            self._heading()
            for happening in _at_their_pace(happenings) if live else happenings:
                steps = happening.steps
                self._tell(happening)
        except KeyboardInterrupt:
            if live and round is None:
                told = attrs.evolve(told, actions=told.actions[:steps])
                self._out.say("\nStopped here.", "bold")
                tell_summary(summary(told, self._viewer), self._out)
            raise
        if told.final.phase is not Phase.OVER and round in (None, told.final.deals):
            self._out.say("The record stops here, before the end of the game.", "bold")
        if round is None:
            tell_summary(summary(told, self._viewer), self._out)

    def _checked_round(self, number: int) -> int:
        rounds = summary(self._record, None).rounds
        if not rounds:
            raise InvalidValue("round cannot be chosen, as the record has no rounds")
        return int_between(number, "round", rounds[0].number, rounds[-1].number)

    def _happenings(self) -> Iterator[Happening]:
        start = self._record.start
        states = chain([start, start], (state for _, _, state in self._record.steps()))
        for steps, (before, after) in enumerate(pairwise(states)):
            news = news_for(after, self._viewer)
            for place, event in enumerate(news):
                # One step can end a round and deal the next.
                deal_to_come = any(isinstance(each, events.Dealt) for each in news[place + 1 :])
                yield Happening(event, after.deals - deal_to_come, before, after, steps)

    def _heading(self) -> None:
        out, start = self._out, self._record.start
        rules = start.rules
        out.say(Text(f"Jackpot for {rules.players}{f': {out.title}' if out.title else ''}", "bold"))
        sign = "" if rules.in_the_room else " and make your team's secret sign"
        out.say(
            f"Cards go round the table. Gather four of a suit{sign}, so that a partner can call "
            f"Jackpot before the other team catches you. Each round wins a letter of {rules.word}."
        )
        out.say()
        for team in TEAMS:
            seats = ", ".join(map(name, seats_of(team, rules.players)))
            out.say(f"{name(team)}: {seats}")
        out.say(f"A sign is made of these gestures, or tells: {', '.join(start.tells)}.")
        if self._viewer is ALL:
            out.say("Every secret is shown.")
        elif self._you is None:
            out.say("You see what a spectator sees.")
        else:
            out.say(f"You are {name(self._you)}, and see what seat {self._you} sees.")

    def _tell(self, happening: Happening) -> None:
        event, out = happening.event, self._out
        if isinstance(event, events.Dealt):
            out.say()
            out.say(f"Round {happening.round}", "bold underline")
        # A record may begin in a beat. A call's own line comes before its beat's.
        settles = isinstance(event, events.CallCancelled | events.CallSettled)
        in_play = isinstance(event, events.Fired | events.Suspected | events.Reshuffled)
        bar = "│ " if settles or (in_play and happening.before.phase is Phase.BEAT) else ""
        margin = f"{clock(event.at):>8}  {bar}"
        for line in self._lines(happening, margin):
            out.say(line, margin=margin)
            margin = _MARGIN + bar
        if _sets_the_same_sign(happening) and not self._same_sign_explained:
            out.say("(To the other team, that looks like a new sign.)", "dim", margin=_MARGIN)
            self._same_sign_explained = True
        if isinstance(event, events.Called):
            out.say(f"The beat runs until {clock(event.ends_at)}.", margin=f"{_MARGIN}┌ ")
        elif isinstance(event, events.RoundEnded):
            out.say(self._letters(happening.after), margin=_MARGIN)

    def _lines(self, happening: Happening, margin: str) -> list[Text]:
        event = happening.event
        sentences = [message.text() for message in self._narrator.messages(event)]
        if _sets_the_same_sign(happening):
            sentences = [sentences[0].removesuffix(".") + " again, unchanged."]
        lines = [self._out.text(sentence, _STYLES.get(type(event), "")) for sentence in sentences]
        if isinstance(event, events.Passed) and event.card is not None:
            hand = self._hand(happening.after, event.to if self._you is None else self._you)
            gap = " " * max(_HAND_COLUMN - lines[0].cell_len, 1)
            beside = Text.assemble(lines[0], gap, hand)
            return [beside] if self._out.fits(beside, margin) else [lines[0], Text("  ") + hand]
        return lines

    def _hand(self, state: GameState, seat: int) -> Text:
        hand = observe(state, seat).hand
        holds = "You hold" if seat == self._you else f"{name(seat)} holds"
        return self._out.text(f"{holds} {spell(hand)}{': a four!' if four_in(hand) else '.'}")

    def _letters(self, state: GameState) -> Text:
        word, scores = state.rules.letters, []
        for team in TEAMS:
            won = state.score[team]
            letters = ("".join(word[:won]), "bold green"), ("·" * (len(word) - won), "dim")
            scores.append(Text.assemble(self._out.text(name(team)), " ", *letters))
        beside = Text("   ").join(scores)
        return beside if self._out.fits(beside, _MARGIN) else Text("\n").join(scores)


def _sets_the_same_sign(happening: Happening) -> bool:
    """The sign is in the event only for those who may know it, and they knew the last one too."""
    event = happening.event
    if not isinstance(event, events.SignChanged) or not happening.steps:
        return False
    return event.sign == happening.before.signs[event.team]


def _at_their_pace(happenings: Iterator[Happening]) -> Iterator[Happening]:
    """Each when it is due. Times count from the first, so the printing adds no drift."""
    offset = None
    for happening in happenings:
        if offset is None:
            offset = time.monotonic() - happening.event.at
        time.sleep(min(max(happening.event.at + offset - time.monotonic(), 0), _LONGEST_SLEEP))
        yield happening
