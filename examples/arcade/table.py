"""What the three games share: their shape, seats, the deal and refusals."""

from collections.abc import Iterable, Sequence
from enum import Enum
from random import Random
from typing import Protocol, TypeVar

from jackpot import InvalidValue, JackpotError

from .events import Event

T = TypeVar("T")
State = TypeVar("State")
View = TypeVar("View")
Action = TypeVar("Action")


class Reason(Enum):
    """Why an action is refused. The name is a stable code, and the value is for the player."""

    GAME_OVER = "The game is over."
    NOT_YOUR_TURN = "It is not your turn."
    NOT_NOW = "You cannot do that now."
    CARD_NOT_HELD = "You do not hold that card."
    MUST_FOLLOW = "You must follow suit."
    MUST_TRUMP = "You cannot follow suit, so you must play a trump."
    MUST_BEAT = "You must beat the trump that was led."
    NO_SUCH_MELD = "You hold no such meld."
    ALREADY_MELDED = "A card counts once in each kind of meld."


class Refused(JackpotError):
    """An action that is not allowed. Jackpot's `IllegalAction` has only that game's reasons."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason.value


class Game(Protocol[State, View, Action]):
    """The shape of a game. Each of the three modules has it, and mypy checks that it does."""

    def new_game(self, players: int, seed: int) -> tuple[State, list[Event]]: ...
    def observe(self, state: State, seat: int) -> View: ...
    def refusal(self, view: View, action: Action, /) -> Reason | None: ...
    def legal_actions(self, view: View) -> list[Action]: ...
    def apply(self, state: State, seat: int, action: Action, /) -> tuple[State, list[Event]]: ...


def check(name: str, number: int, allowed: range) -> None:
    """Raise `InvalidValue` unless the number is one of those allowed."""
    if number not in allowed:
        wanted = f"from {allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
        raise InvalidValue(f"{name} must be {wanted}, not {number!r}")


def out_of_turn(seat: int, turn: int | None) -> Reason | None:
    """Why this seat cannot act at all, if it cannot. A finished game has no turn."""
    if turn is None:
        return Reason.GAME_OVER
    return None if seat == turn else Reason.NOT_YOUR_TURN


def shuffled(deck: Iterable[T], *, seed: int, deal: int) -> tuple[T, ...]:
    """The deck for one deal of one game. The same arguments always give the same order."""
    cards = list(deck)
    Random(f"{seed}/{deal}").shuffle(cards)
    return tuple(cards)


def deal_out(cards: Sequence[T], *, players: int, dealer: int) -> tuple[frozenset[T], ...]:
    """Each seat's hand, dealt a card at a time from the dealer's left (AR1)."""
    return tuple(
        frozenset(cards[(seat - dealer - 1) % players :: players]) for seat in range(players)
    )


def put(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """A copy with a new value for one seat."""
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
