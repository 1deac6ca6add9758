"""What can go wrong: the library's errors, and the reasons for refusing an action."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """Why an action is refused: a stable code, one per cause. Later releases may add members.

    >>> Reason.NOT_HOLDER.value, Reason.NOT_HOLDER.message
    ('not_holder', 'Only the player with five cards can pass.')
    """

    EARLIER_TIME = auto()
    NO_SUCH_SEAT = auto()
    BETWEEN_ROUNDS = auto()
    GAME_OVER = auto()
    ROUND_IN_PLAY = auto()
    NOT_HOLDER = auto()
    CARD_NOT_HELD = auto()
    PASS_IN_BEAT = auto()
    TELL_NOT_ON_TABLE = auto()
    NO_TELLS_LEFT = auto()
    SIGN_LENGTH = auto()
    SIGN_IN_BEAT = auto()
    CALL_IN_BEAT = auto()
    TARGET_NEEDED = auto()
    TARGET_IS_SELF = auto()
    NOT_A_TEAMMATE = auto()
    NOT_AN_OPPONENT = auto()
    NO_SUSPECTS_LEFT = auto()
    OWN_BEAT = auto()
    NO_BEAT_SUSPECTS_LEFT = auto()
    HOST_ACTION = auto()
    WRONG_SEAT = auto()
    BOT_SEAT = auto()
    PAUSED = auto()
    STALE_CALL = auto()
    NO_SIGN_CHANGES_LEFT = auto()
    STALE_ACTION = auto()

    @property
    def message(self) -> str:
        """A sentence that a frontend can show to the player as it is."""
        return _MESSAGES[self]


_MESSAGES = {
    Reason.EARLIER_TIME: "The clock cannot go back.",
    Reason.NO_SUCH_SEAT: "There is no such seat at this table.",
    Reason.BETWEEN_ROUNDS: "No round is in play. Wait for the deal.",
    Reason.GAME_OVER: "The game is over.",
    Reason.ROUND_IN_PLAY: "A round is in play, so the cards cannot be dealt.",
    Reason.NOT_HOLDER: "Only the player with five cards can pass.",
    Reason.CARD_NOT_HELD: "You do not hold that card.",
    Reason.PASS_IN_BEAT: "Nobody passes while a call is on the table.",
    Reason.TELL_NOT_ON_TABLE: "That tell is not one of this table's.",
    Reason.NO_TELLS_LEFT: "You have no tells left this round.",
    Reason.SIGN_LENGTH: "That sign has too few or too many tells.",
    Reason.SIGN_IN_BEAT: "The sign cannot change while a call is on the table.",
    Reason.CALL_IN_BEAT: "A call is already on the table.",
    Reason.TARGET_NEEDED: "Name the teammate that you are calling for.",
    Reason.TARGET_IS_SELF: "You cannot call for yourself.",
    Reason.NOT_A_TEAMMATE: "You can only call for a teammate.",
    Reason.NOT_AN_OPPONENT: "You can only suspect an opponent.",
    Reason.NO_SUSPECTS_LEFT: "You have no suspects left this round.",
    Reason.OWN_BEAT: "Your team cannot suspect while its own call is on the table.",
    Reason.NO_BEAT_SUSPECTS_LEFT: "Your team has no suspects left for this call.",
    Reason.HOST_ACTION: "Only the host can deal or tick.",
    Reason.WRONG_SEAT: "You can only act for your own seat.",
    Reason.BOT_SEAT: "A bot is playing this seat.",
    Reason.PAUSED: "The game is paused.",
    Reason.STALE_CALL: "Your call came too late: your teammate's cards have changed.",
    Reason.NO_SIGN_CHANGES_LEFT: "Your team has no sign changes left this round.",
    Reason.STALE_ACTION: "That came too late: a new round has begun.",
}


class JackpotError(Exception):
    """The base of every error that this library raises. No message holds a secret."""


class InvalidValue(JackpotError, ValueError):
    """A malformed option, card, tell, seat or clock. The message names it."""


class DecodeError(JackpotError):
    """Text or data that is not what it was read as. The message says where."""


class IllegalAction(JackpotError):
    """A well-formed action that is not allowed now. The message is fit to show to the player."""

    reason: Reason
    """The cause, for programs."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason

    def __str__(self) -> str:
        detail = self.args[1]
        return f"{self.reason.message[:-1]} ({detail})." if detail else self.reason.message


def missing_extra(user: str, extra: str) -> ImportError:
    """The one-line error for a part of the package whose optional dependencies are missing."""
    return ImportError(
        f'{user} needs the "{extra}" extra: in a checkout of jackpot, run pip install ".[{extra}]"'
    )
