"""How the server says no."""


class Refused(Exception):
    """A request that is turned down: a code for programs, and a message to show as it is."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    @property
    def data(self) -> dict[str, str]:
        """It in the form of a `jackpot.Refusal`."""
        return {"code": self.code, "message": str(self)}
