"""A record, told in a terminal."""

import time
from collections.abc import Iterator
from itertools import groupby

import attrs
from rich.text import Text

from jackpot.cli.story_moments import (
    StoryMoment,
    completes_a_sign,
    highlights,
    moments_of,
    sets_the_same_sign,
)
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
from jackpot.review.viewers import Viewer, as_viewer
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
_WHY_THE_SAME_SIGN = "(Bots do that to signal to partners. The other team sees a new sign.)"
_LONGEST_SLEEP = 86_400  # A record's times may be further apart than the system can sleep.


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

    def tell(self, *, round: int | None = None, live: bool = False, brief: bool = False) -> None:
        """Print one round, or the whole game and its summary.

        :param live: Wait for each event's time. On Ctrl-C, sum up what was told, and raise it.
        :param brief: Leave out a sign that is set again unchanged. For a whole game that is not
            live, also leave out all but its `highlights`.
        """
        moments = moments_of(self._record, self._viewer)
        if round is not None:
            number = self._checked_round(round)
            moments = (each for each in moments if each.round == number)
        if brief:
            moments = (each for each in moments if not sets_the_same_sign(each))
        told, steps = self._record, 0
        try:
            self._heading()
            if brief and round is None and not live:
                self._tell_highlights(moments)
            else:
                for moment in _at_their_pace(moments) if live else moments:
                    steps = moment.steps
                    self._tell(moment, self._lines(moment))
        except KeyboardInterrupt:
            if live and round is None:
                actions, sources = told.actions[:steps], told.sources[:steps]
                told = Record(told.start, actions, tags=told.tags, sources=sources)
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

    def _heading(self) -> None:
        out, start = self._out, self._record.start
        rules = start.rules
        out.say(Text(f"Jackpot for {rules.players}{f': {out.title}' if out.title else ''}", "bold"))
        sign = "" if rules.in_the_room else " and make your team's secret sign"
        out.say(
            f"Cards go round the table. Gather four of a suit{sign}, so that a partner can call "
            f"Jackpot on your hand. Each round wins a letter of {rules.word}."
        )
        out.say(
            "The other team may suspect a player, who must show their hand, and a four that is "
            "caught is broken up. Their last chance is the beat, a short pause after the call."
        )
        out.say()
        for team in TEAMS:
            seats = ", ".join(map(name, seats_of(team, rules.players)))
            out.say(f"{name(team)}: {seats}")
        tells = ", ".join(start.tells)
        out.say(f"A sign is made of these gestures, or tells, and the rest are decoys: {tells}.")
        if self._viewer is ALL:
            out.say("Every secret is shown.")
        elif self._you is None:
            out.say("You see what a spectator sees.")
        else:
            out.say(f"You are {name(self._you)}, and see what seat {self._you} sees.")

    def _tell_highlights(self, moments: Iterator[StoryMoment]) -> None:
        """A line for each highlight, or for each run of tells."""
        self._out.say("These are the highlights. To see every pass and tell, add --every-move")
        chosen = highlights(moments, self._viewer)
        for are_tells, run in groupby(chosen, lambda each: isinstance(each.event, events.Fired)):
            for together in [list(run)] if are_tells else ([each] for each in run):
                lines = [line for each in together for line in self._lines(each, every_hand=False)]
                self._tell(together[0], [Text(" ").join(lines)])

    def _tell(self, moment: StoryMoment, lines: list[Text]) -> None:
        event, out = moment.event, self._out
        if isinstance(event, events.Dealt):
            out.say()
            out.say(f"Round {moment.round}", "bold underline")
        # A record may begin in a beat, so the bar does not wait for a call to be told.
        settles = isinstance(event, events.CallCancelled | events.CallSettled)
        in_play = isinstance(event, events.Fired | events.Suspected | events.Reshuffled)
        bar = "│ " if settles or (in_play and moment.before.phase is Phase.BEAT) else ""
        margin = f"{clock(event.at):>8}  {'┌ ' if isinstance(event, events.Called) else bar}"
        for line in lines:
            out.say(line, margin=margin)
            margin = _MARGIN + bar
        if sets_the_same_sign(moment) and not self._same_sign_explained:
            out.say(_WHY_THE_SAME_SIGN, "dim", margin=_MARGIN)
            self._same_sign_explained = True
        if isinstance(event, events.RoundEnded):
            out.say(self._letters(moment.after), margin=_MARGIN)

    def _lines(self, moment: StoryMoment, *, every_hand: bool = True) -> list[Text]:
        event = moment.event
        if isinstance(event, events.Dealt) and not every_hand and self._you is None:
            event = attrs.evolve(event, hands=(None,) * len(event.hands))
        sentences = [message.text() for message in self._narrator.messages(event)]
        if sets_the_same_sign(moment):
            sentences = [sentences[0].removesuffix(".") + " again, unchanged."]
        elif completes_a_sign(moment, self._viewer):
            sentences = [sentences[0].removesuffix(".") + ": the sign!"]
        elif isinstance(event, events.Called):
            sentences = [f"{sentences[0]} The beat runs until {clock(event.ends_at)}."]
        lines = [self._out.text(sentence, _STYLES.get(type(event), "")) for sentence in sentences]
        if isinstance(event, events.Passed) and event.card is not None:
            hand = self._hand(moment.after, event.to if self._you is None else self._you)
            gap = " " * max(_HAND_COLUMN - lines[0].cell_len, 1)
            beside = Text.assemble(lines[0], gap, hand)
            if every_hand and self._out.fits(beside, _MARGIN):
                return [beside]
            return [lines[0], Text("  " * every_hand) + hand]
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


def _at_their_pace(moments: Iterator[StoryMoment]) -> Iterator[StoryMoment]:
    """Each when it is due. Times count from the first, so the printing adds no drift."""
    offset = None
    for moment in moments:
        if offset is None:
            offset = time.monotonic() - moment.event.at
        time.sleep(min(max(moment.event.at + offset - time.monotonic(), 0), _LONGEST_SLEEP))
        yield moment
