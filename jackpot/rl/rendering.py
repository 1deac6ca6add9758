"""What ``render`` does in each mode."""

from collections.abc import Iterable
from typing import Any

from jackpot.errors import InvalidValue
from jackpot.model.events import Event
from jackpot.model.seats import SEAT_TEAMS
from jackpot.model.values import show
from jackpot.views.narration import describe
from jackpot.views.view import Observation, PublicView

MODES = ["ansi", "human", "rgb_array"]


def as_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        choices = ", ".join(f'"{name}"' for name in MODES)
        raise InvalidValue(f"render_mode must be {choices} or None, not {show(mode)}")
    return mode


def render(mode: str | None, view: PublicView, news: Iterable[Event]) -> Any:
    if mode == "rgb_array":
        from jackpot.rl.pixels import pixels  # On first use, since most training draws nothing.

        return pixels(view)
    if mode == "human":
        print(_text(view, news), end="\n\n")
        return None
    return _text(view, news)


def _text(view: PublicView, news: Iterable[Event]) -> str:
    """A view and the news that led to it."""
    a, b = view.score
    lines = [f"{view.clock:.2f} s, deal {view.deals}, score {a}-{b}, {view.phase}"]
    for seat in range(view.rules.players):
        left = f"tells {view.tells_left[seat]}, suspects {view.suspects_left[seat]}"
        holder = ", holder" if seat == view.holder else ""
        lines.append(f"Seat {seat} ({SEAT_TEAMS[seat]}): {left}{holder}")
    if isinstance(view, Observation) and view.hand:
        hand, sign = " ".join(map(str, view.hand)), ", ".join(view.sign)
        lines.append(f"Seat {view.seat} holds {hand}. Its sign is {sign}.")
    return "\n".join([*lines, *map(describe, news)])
