"""Events in words."""

from collections.abc import Callable, Iterable, Sequence

from jackpot.errors import InvalidValue
from jackpot.model import events
from jackpot.model.cards import Card
from jackpot.model.events import Event, Fault, Outcome
from jackpot.model.seats import TEAMS
from jackpot.model.tells import Tell

_GESTURES = {
    Tell.SIP: "sips a drink",
    Tell.TAP: "taps the table",
    Tell.PHONE: "checks a phone",
    Tell.CAP: "adjusts a cap",
    Tell.STRETCH: "stretches",
    Tell.SCRATCH: "scratches an ear",
    Tell.LEAN: "leans back",
}
_FAULTS = {Fault.NO_FOUR: "no four", Fault.NO_SIGN: "no sign", Fault.LATE: "the call was late"}


def describe(event: Event, names: Sequence[str] | None = None) -> str:
    """An event as plain English text, which says only what the event holds.

    Give it events from `news`, since a state's own events hold secrets. Names go in as they are,
    so escape the result as you would any text. The wording may improve in later releases.

    :param names: The players' names, by seat. The default is "Seat 0", "Seat 1" and so on.

    >>> describe(events.Passed(1.2, 0, 1, Card.parse("QH")), ["Ada", "Bisi", "Chidi", "Dayo"])
    'Ada passes Q♥ to Bisi.'
    """

    def who(seat: int) -> str:
        if names is not None and seat >= len(names):
            raise InvalidValue(f"names has no entry for seat {seat}")
        return f"Seat {seat}" if names is None else names[seat]

    match event:
        case events.Dealt():
            return _dealt(event, who)
        case events.Passed(seat=seat, to=to, card=card):
            return f"{who(seat)} passes {_cards([card]) if card else 'a card'} to {who(to)}."
        case events.Fired(seat=seat, tell=tell):
            return f"{who(seat)} {_GESTURES.get(tell, f'{tell}s')}."
        case events.SignChanged(team=team, seat=int(seat), sign=tuple(sign)):
            return f"{who(seat)} sets team {team}'s sign to {', '.join(sign)}."
        case events.SignChanged(team=team):
            return f"Team {team} changes its sign."
        case events.Called(seat=int(seat), target=int(target)):
            return f"{who(seat)} calls Jackpot for {who(target)}!"
        case events.Called(team=team):
            return f"Team {team} calls Jackpot!"
        case events.Suspected():
            return _suspected(event, who)
        case events.Reshuffled():
            return "The discards are shuffled and go under the stock."
        case events.CallCancelled(team=team, target=target):
            return f"Team {team}'s call was for {who(target)}, so it is cancelled."
        case events.CallSettled():
            return _settled(event, who)
        case events.RoundEnded(outcome=Outcome.DEAD_DEAL):
            return "Dead deal: nobody scores."
        case events.RoundEnded(outcome=outcome, winner=winner):
            return f"{outcome.capitalize()}! Team {winner} wins the round."
        case events.GameEnded(winner=winner):
            return f"Team {winner} wins the game!" if winner else "The game is a draw."
    raise InvalidValue(f"event must be an event, not a {type(event).__name__}")


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(str(card)[0].replace("T", "10") + card.suit.symbol for card in cards)


def _dealt(event: events.Dealt, who: Callable[[int], str]) -> str:
    hands = [f"{who(seat)} gets {_cards(hand)}." for seat, hand in enumerate(event.hands) if hand]
    signs = [
        f"Team {team}'s sign is {', '.join(sign)}."
        for team, sign in zip(TEAMS, event.signs, strict=True)
        if sign
    ]
    return " ".join([f"{who(event.dealer)} deals.", *hands, *signs])


def _suspected(event: events.Suspected, who: Callable[[int], str]) -> str:
    shown = f"{who(event.seat)} suspects {who(event.target)}, who shows {_cards(event.hand)}"
    if not event.caught:
        return f"{shown}: no four."
    drawn = f" and draws {_cards(event.drawn)}" if event.drawn else ""
    return f"{shown}: caught! {who(event.target)} loses {_cards(event.lost)}{drawn}."


def _settled(event: events.CallSettled, who: Callable[[int], str]) -> str:
    fault = f": {_FAULTS[event.fault]}" if event.fault else ""
    shown = _cards(event.hand)
    return f"{who(event.seat)} called for {who(event.target)}, who shows {shown}{fault}."
