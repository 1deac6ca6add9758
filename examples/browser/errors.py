"""How the server says no."""


class Refused(Exception):
    """A request that is turned down: a code for programs, and a message to show as it is."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def malformed(message: str) -> Refused:
    return Refused("malformed", message)


def too_fast() -> Refused:
    return Refused("too_fast", "That was too many messages at once.")
