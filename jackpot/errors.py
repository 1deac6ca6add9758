"""What can go wrong: the library's errors, and the reasons for refusing an action."""

from enum import StrEnum, auto

from jackpot.messages import N_, Message, Translations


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
    KEY_REUSED = auto()
    BAD_MESSAGE = auto()
    NO_SEAT = auto()
    GAME_NOT_OVER = auto()

    @property
    def message(self) -> str:
        """A sentence that a frontend can show to the player as it is. `describe` translates it."""
        return _MESSAGES[self]


_MESSAGES = {
    Reason.EARLIER_TIME: N_("The clock cannot go back."),
    Reason.NO_SUCH_SEAT: N_("There is no such seat at this table."),
    Reason.BETWEEN_ROUNDS: N_("No round is in play. Wait for the deal."),
    Reason.GAME_OVER: N_("The game is over."),
    Reason.ROUND_IN_PLAY: N_("A round is in play, so the cards cannot be dealt."),
    Reason.NOT_HOLDER: N_("Only the player with five cards can pass."),
    Reason.CARD_NOT_HELD: N_("You do not hold that card."),
    Reason.PASS_IN_BEAT: N_("Nobody passes while a call is on the table."),
    Reason.TELL_NOT_ON_TABLE: N_("That tell is not one of this table's."),
    Reason.NO_TELLS_LEFT: N_("You have no tells left this round."),
    Reason.SIGN_LENGTH: N_("That sign has too few or too many tells."),
    Reason.SIGN_IN_BEAT: N_("The sign cannot change while a call is on the table."),
    Reason.CALL_IN_BEAT: N_("A call is already on the table."),
    Reason.TARGET_NEEDED: N_("Name the teammate that you are calling for."),
    Reason.TARGET_IS_SELF: N_("You cannot call for yourself."),
    Reason.NOT_A_TEAMMATE: N_("You can only call for a teammate."),
    Reason.NOT_AN_OPPONENT: N_("You can only suspect an opponent."),
    Reason.NO_SUSPECTS_LEFT: N_("You have no suspects left this round."),
    Reason.OWN_BEAT: N_("Your team cannot suspect while its own call is on the table."),
    Reason.NO_BEAT_SUSPECTS_LEFT: N_("Your team has no suspects left for this call."),
    Reason.HOST_ACTION: N_("Only the host can do that."),
    Reason.WRONG_SEAT: N_("You can only act for your own seat."),
    Reason.BOT_SEAT: N_("A bot is playing this seat."),
    Reason.PAUSED: N_("The game is paused."),
    Reason.STALE_CALL: N_("Your call came too late: your teammate's cards have changed."),
    Reason.NO_SIGN_CHANGES_LEFT: N_("Your team has no sign changes left this round."),
    Reason.STALE_ACTION: N_("That came too late: the game has moved on."),
    Reason.KEY_REUSED: N_("That message has the key of an earlier, different action."),
    # Translators: The player's app sent something that the game does not understand.
    Reason.BAD_MESSAGE: N_("That message could not be read."),
    Reason.NO_SEAT: N_("You have no seat at this table."),
    Reason.GAME_NOT_OVER: N_("The game is not over yet."),
}


class JackpotError(Exception):
    """The base of every error that this library raises. No message holds a secret."""

    code: str = "other"
    """What went wrong, for programs. It is stable, but later releases may add codes."""

    # What to tell a player, where that is known. Like all of an error's attributes, it is pickled.
    _sentence: Message | None = None

    def __init__(self, *args: object) -> None:
        # Gymnasium raises a worker's error again as type(error)(error), which must make a copy.
        if len(args) == 1 and isinstance(original := args[0], type(self)):
            args = original.args
            vars(self).update(vars(original))
        super().__init__(*args)


class InvalidValue(JackpotError, ValueError):
    """A malformed option, card, tell, seat or clock. The message names it.

    >>> import jackpot as jp
    >>> try:
    ...     jp.Rules(players=5)
    ... except InvalidValue as error:
    ...     error.code, error.field
    ('out_of_range', 'players')
    """

    code: str = "other"
    """The kind of mistake, for programs. It is stable, but later releases may add codes.

    What a player can get wrong is ``not_a_card``, ``not_a_suit``, ``not_a_tell``, ``not_a_team``,
    ``not_a_word``, ``not_a_whole_number``, ``not_a_number``, ``not_true_or_false``,
    ``out_of_range``, ``wrong_count`` or ``repeated``. The rest is ``other``.
    """
    field: str | None = None
    """The option or argument at fault, where that is known, so that a form can mark it."""


class DecodeError(JackpotError, ValueError):
    """Text or data that is not what it was read as. The message says where."""

    code: str = "other"
    """As `InvalidValue.code`, if a card, a tell or an option is at fault."""
    field: str | None = None
    """The key that holds that card, tell or option."""


class IllegalAction(JackpotError):
    """A well-formed action that is not allowed now. The message is fit to show to the player."""

    reason: Reason
    """The cause, for programs. It is the error's ``code`` too."""

    def __init__(self, reason: "Reason | IllegalAction", detail: str = "") -> None:
        if isinstance(reason, IllegalAction):
            super().__init__(reason)
        else:
            super().__init__(reason, detail)
            self.code = self.reason = reason

    def __str__(self) -> str:
        detail = self.args[1]
        return f"{self.reason.message[:-1]} ({detail})." if detail else self.reason.message


def invalid(code: str, sentence: Message, field: str | None = None) -> InvalidValue:
    """The error for a value that a player can get wrong."""
    error = InvalidValue(sentence.text())
    error.code, error.field, error._sentence = code, field, sentence
    return error


def illegal(reason: Reason, detail: str, sentence: Message) -> IllegalAction:
    """A refusal with a detail, and the whole sentence that tells a player both."""
    error = IllegalAction(reason, detail)
    error._sentence = sentence
    return error


def undecodable(problem: str, mistake: InvalidValue | None, field: str) -> DecodeError:
    """The error for bad data. If a player's mistake is behind it, that is what they are told."""
    error = DecodeError(problem)
    if mistake is not None and mistake._sentence is not None:
        error.code, error.field = mistake.code, mistake.field or field
        error._sentence = mistake._sentence
    return error


def for_a_player(problem: Reason | JackpotError, translations: Translations | None) -> str:
    """What to show a player. An error that only a program can cause stays in English."""
    if isinstance(problem, Reason):
        return Message(problem.message).text(translations)
    if problem._sentence is not None:
        return problem._sentence.text(translations)
    if isinstance(problem, IllegalAction):  # A host may have made it, with a detail of its own.
        sentence, detail = for_a_player(problem.reason, translations), problem.args[1]
        return f"{sentence.removesuffix('.')} ({detail})." if detail else sentence
    if isinstance(problem, DecodeError):
        return for_a_player(Reason.BAD_MESSAGE, translations)
    return str(problem)


def missing_extra(user: str, extra: str) -> ImportError:
    """The one-line error for a part of the package whose optional dependencies are missing."""
    return ImportError(
        f'{user} needs the "{extra}" extra: in a checkout of jackpot, run pip install ".[{extra}]"'
    )
