"""Events and views in words. Nothing here sees a state, so nothing here can tell a secret."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias, assert_never

from . import events as ev
from . import jass, jig, joker_hearts
from .joker import AnyCard, suit_and_rank

AnyView: TypeAlias = jass.View | jig.View | joker_hearts.View


def cards_text(cards: Iterable[AnyCard], between: str = " ") -> str:
    return between.join(card.symbol for card in sorted(cards, key=suit_and_rank))


def describe(event: ev.Event, *, you: int | None = None) -> str:
    """One event, as told to the seat ``you`` or to a spectator."""
    match event:
        case ev.Dealt(dealer=dealer, trump_card=card):
            return f"{_who(dealer, you)} dealt" + (
                f", and turned up {card.symbol}." if card else "."
            )
        case ev.Played(seat=seat, card=played):
            return f"  {_who(seat, you)} played {played.symbol}."
        case ev.TookTrick(seat=seat, points=points):
            return f"{_who(seat, you)} took the trick, for {points}."
        case ev.TookSpare(seat=seat):
            return f"{_who(seat, you)} took the spare hand."
        case ev.TookTrumpCard(seat=seat, card=card, for_dix=for_dix):
            how = "for the dix" if for_dix else "as the last of the stock"
            return f"{_who(seat, you)} took {card.symbol} {how}."
        case ev.Melded(seat=seat, cards=cards):
            return f"{_who(seat, you)} melded {cards_text(cards)}."
        case ev.MeldsScored(seat=seat, points=points):
            return f"{_who(seat, you)} scored {points} in melds."
        case ev.RunEnded():
            return "The run ended."
        case ev.DealEnded(scores=scores):
            return f"The deal ended. Scores: {_by_seat(scores, you)}.\n"
        case ev.GameEnded(winners=winners, scores=scores):
            names = " and ".join(_who(seat, you).lower() for seat in winners).capitalize()
            result = "won" if len(winners) == 1 else "shared the win"
            return f"Final scores: {_by_seat(scores, you)}.\n{names} {result}."
    assert_never(event)


def position(view: AnyView) -> Iterator[str]:
    """The lines that a player needs in order to choose."""
    if isinstance(view, jig.View):
        yield f"Cards left: {_by_seat(view.hand_sizes, view.seat)}"
        yield f"Gone: {cards_text(view.gone) or 'none'}"
    else:
        yield f"Scores: {_by_seat(view.scores, view.seat)}"
        if isinstance(view, jass.View):
            stock = f", {view.trump_card.symbol} under a stock of {view.stock_size}"
            yield f"Trumps: {view.trump_card.suit}{stock if view.stock_size else ''}"
        if view.trick:
            yield "Trick: " + " ".join(card.symbol for card in view.trick)
    yield f"Your hand: {cards_text(view.hand)}"


def _who(seat: int, you: int | None) -> str:
    return "You" if seat == you else f"Seat {seat}"


def _by_seat(numbers: tuple[int, ...], you: int | None) -> str:
    return ", ".join(f"{n} for {_who(seat, you).lower()}" for seat, n in enumerate(numbers))
