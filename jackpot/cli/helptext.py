"""Commands whose ``--help`` shows no type beside a switch.

Typer 0.29 prints the type of every option that has no metavar, so a switch gets ``<bool>``, as if
it took a value. An empty metavar hides that. It is set here, since ``--help`` is typer's own.
"""

from typing import Any

from typer.core import TyperCommand, TyperGroup


class TidyCommand(TyperCommand):
    """For ``app.command(cls=TidyCommand)``."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


class TidyGroup(TyperGroup):
    """For ``typer.Typer(cls=TidyGroup)``."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


def _with_bare_switches(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters
