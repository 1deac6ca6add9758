"""Events and errors in words, for one reader and in that reader's language."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex

import attrs

from jackpot.errors import InvalidValue, JackpotError, Reason, for_a_player
from jackpot.messages import Message, Translations, Value
from jackpot.model import events
from jackpot.model.cards import Card
from jackpot.model.events import Event
from jackpot.model.seats import TABLE_SIZES, TEAMS, Team
from jackpot.model.tells import tell_names
from jackpot.model.values import int_between, show
from jackpot.views import sentences


def describe(
    event: Event | Reason | JackpotError,
    names: Sequence[str] | None = None,
    *,
    you: SupportsIndex | None = None,
    teams: Sequence[str] | None = None,
    translations: Translations | None = None,
) -> str:
    """An event as plain text, which says only what the event holds. See :doc:`/languages`.

    Give it events from `news`, since a state's own events hold secrets. It also takes a `Reason`
    or an error, and gives what to show the player. Names go in as they are, so escape the result
    as you would any text. The wording may improve in later releases.

    :param names: The players' names, by seat. The default is "Seat 0", "Seat 1" and so on.
    :param you: The reader's seat, which is then called "you". It hides nothing: `news` does that.
    :param teams: Two names, in place of "Team A" and "Team B".
    :param translations: A `gettext` translations object. The default is English.

    >>> passed = events.Passed(1.2, 0, 1, Card.parse("QH"))
    >>> describe(passed, ["Ada", "Bisi", "Chidi", "Dayo"])
    'Ada passes Q♥ to Bisi.'
    >>> describe(passed, you=1)
    'Seat 0 passes Q♥ to you.'
    >>> describe(events.GameEnded(90, Team.B), teams=["Eagles", "Lions"])
    'The game goes to Lions!'
    """
    check_translations(translations)
    if teams is not None and (isinstance(teams, str) or not _is_pair(teams)):
        raise InvalidValue(f"teams must be a list of two names, not {show(teams)}")
    reader = None if you is None else int_between(you, "you", 0, max(TABLE_SIZES) - 1)
    if isinstance(event, (Reason, JackpotError)):
        return for_a_player(event, translations)
    told = Narrator(names=names, you=reader, teams=teams).messages(event)
    return " ".join([message.text(translations) for message in told])


def check_translations(translations: Translations | None) -> None:
    """Refuse a language's name, or anything else, in place of a catalogue."""
    if translations is not None and not callable(getattr(translations, "gettext", None)):
        raise InvalidValue(
            f"translations must be a gettext translations object, not {show(translations)}"
        )


def _is_pair(teams: object) -> bool:
    return isinstance(teams, Sequence) and len(teams) == len(TEAMS)


def spell(cards: Iterable[Card]) -> str:
    """Cards as players read them: ``10♥ Q♥``."""
    return " ".join([card.symbol for card in cards])


@attrs.define
class Narrator:
    """Chooses an event's sentences, by who is reading and what everyone is called."""

    names: Sequence[str] | None
    you: int | None
    teams: Sequence[str] | None

    def messages(self, event: Event) -> list[Message]:
        """The event, a sentence at a time."""
        match event:
            case events.Passed():
                if event.card is None:
                    return [self._two(sentences.PASSES_UNSEEN, event.seat, event.to)]
                return [self._two(sentences.PASSES, event.seat, event.to, card=event.card.symbol)]
            case events.Fired(seat=seat, tell=tell):
                return [self._one(sentences.GESTURES[tell], seat)]
            case events.Dealt():
                return self._dealt(event)
            case events.SignChanged():
                return [self._sign_changed(event)]
            case events.Called(seat=int(seat), target=int(target)):
                return [self._two(sentences.CALLS, seat, target)]
            case events.Called(team=team):
                return [self._team(sentences.TEAM_CALLS, team)]
            case events.Suspected():
                return self._suspected(event)
            case events.Reshuffled():
                return [Message(sentences.RESHUFFLED)]
            case events.CallCancelled(team=team, target=target) if target == self.you:
                return [self._team(sentences.CANCELLED_FOR_YOU, team)]
            case events.CallCancelled(team=team, target=target):
                return [self._team(sentences.CANCELLED, team, target=self._name(target))]
            case events.CallSettled(seat=seat, target=target, hand=hand, fault=fault):
                return [self._two(sentences.SETTLED[fault], seat, target, cards=spell(hand))]
            case events.RoundEnded(outcome=outcome, winner=winner):
                won = sentences.WINS_ROUND.get(outcome)
                return [self._team(won, winner) if won and winner else Message(sentences.DEAD_DEAL)]
            case events.GameEnded():
                return self._game_ended(event)
        raise InvalidValue(f"event must be an event, not a {type(event).__name__}")

    def _dealt(self, event: events.Dealt) -> list[Message]:
        hands = [
            self._one(sentences.GETS, seat, cards=spell(hand))
            for seat, hand in enumerate(event.hands)
            if hand
        ]
        signs = [
            self._team(sentences.SIGN_IS, team, sign=tell_names(sign))
            for team, sign in zip(TEAMS, event.signs, strict=True)
            if sign
        ]
        return [self._one(sentences.DEALS, event.dealer), *hands, *signs]

    def _sign_changed(self, event: events.SignChanged) -> Message:
        if event.seat is None or event.sign is None:
            return self._team(sentences.SIGN_CHANGES, event.team)
        sign = tell_names(event.sign)
        if event.seat == self.you:
            return Message(sentences.YOU_SET_SIGN, sign=sign)
        return self._team(sentences.SETS_SIGN, event.team, name=self._name(event.seat), sign=sign)

    def _suspected(self, event: events.Suspected) -> list[Message]:
        seat, target, hand = event.seat, event.target, spell(event.hand)
        if not event.caught:
            return [self._two(sentences.SUSPECTS_IN_VAIN, seat, target, cards=hand)]
        loses = sentences.LOSES_AND_DRAWS if event.drawn else sentences.LOSES
        return [
            self._two(sentences.CATCHES, seat, target, cards=hand),
            self._one(loses, target, cards=spell(event.lost), drawn=spell(event.drawn or ())),
        ]

    def _game_ended(self, event: events.GameEnded) -> list[Message]:
        if event.winner is None:
            return [Message(sentences.ABANDONED if event.early_end else sentences.DRAW)]
        won = self._team(sentences.WINS_GAME, event.winner)
        if event.early_end:
            return [self._team(sentences.CONCEDES, event.winner.other), won]
        return [won]

    def _one(self, forms: sentences.OnePlayer, seat: int, **values: Value) -> Message:
        return Message(
            forms.you if seat == self.you else forms.other, name=self._name(seat), **values
        )

    def _two(self, forms: sentences.TwoPlayers, seat: int, target: int, **values: Value) -> Message:
        about_target = forms.to_you if target == self.you else forms.others
        english = forms.by_you if seat == self.you else about_target
        return Message(english, name=self._name(seat), target=self._name(target), **values)

    def _team(self, forms: sentences.OneTeam, team: Team, **values: Value) -> Message:
        if self.teams is None:
            return Message(forms.lettered, letter=team, **values)
        return Message(forms.named, team=self.teams[TEAMS.index(team)], **values)

    def _name(self, seat: int) -> Value:
        if self.names is None:
            # Translators: What a player with no name is called. It may begin a sentence.
            return Message("Seat {seat}", seat=seat)
        if seat >= len(self.names):
            raise InvalidValue(f"names has no entry for seat {seat}")
        return self.names[seat]
