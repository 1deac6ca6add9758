"""The table as pixels, for videos. It is drawn from a view, so it shows no more than that does."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jackpot.model.cards import Card, Suit
from jackpot.model.phases import OVER, PLAYING
from jackpot.model.seats import SEAT_TEAMS, Team
from jackpot.rl.glyphs import dots
from jackpot.views.view import Observation, PublicView

Pixels: TypeAlias = NDArray[np.uint8]
Colour: TypeAlias = tuple[int, int, int]

_WIDTH, _HEIGHT, _ZOOM = 320, 240, 2
_NIGHT, _FELT, _INK = (27, 34, 71), (11, 107, 53), (28, 26, 38)
_PAPER, _RED, _GOLD, _BACK = (245, 242, 233), (200, 32, 44), (255, 197, 61), (57, 69, 138)
_TEAMS = {Team.A: (111, 208, 255), Team.B: (255, 163, 92)}

# The middles of the seats, clockwise from the bottom.
_BOTTOM, _TOP = (160, 208), (160, 32)
_SEATS = {
    4: [_BOTTOM, (48, 120), _TOP, (272, 120)],
    6: [_BOTTOM, (48, 162), (48, 78), _TOP, (272, 78), (272, 162)],
    8: [_BOTTOM, (62, 188), (48, 120), (62, 52), _TOP, (258, 52), (272, 120), (258, 188)],
}


def draw(view: PublicView) -> Pixels:
    """480 rows of 640 pixels. The view's own seat, or else seat 0, is at the bottom."""
    canvas, players = _bare_table().copy(), view.rules.players
    first = view.seat if isinstance(view, Observation) else 0
    for place, (x, y) in enumerate(_SEATS[players]):
        _seat(canvas, view, (first + place) % players, x, y)
    _middle(canvas, view)
    return canvas.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)


@cache
def _bare_table() -> Pixels:
    y, x = np.ogrid[-1 : 1 : _HEIGHT * 1j, -1 : 1 : _WIDTH * 1j]
    return np.where(np.hypot(x, y)[..., None] < 0.85, _FELT, _NIGHT).astype(np.uint8)


def _seat(canvas: Pixels, view: PublicView, seat: int, x: int, y: int) -> None:
    team, holds = SEAT_TEAMS[seat], seat == view.holder
    _box(canvas, x, y, 90, 58, _GOLD if holds else _TEAMS[team])
    _box(canvas, x, y, *((86, 54) if holds else (88, 56)), _INK)
    _write(canvas, x, y - 21, f"seat {seat}, team {team}", _TEAMS[team])
    cards: list[Card | None] = [None] * (4 + holds) if view.deals else []
    if isinstance(view, Observation) and seat == view.seat:
        cards = [*view.hand]
    for place, card in enumerate(cards):
        _card(canvas, x + 16 * place - 8 * (len(cards) - 1), y - 6, card)
    _write(canvas, x, y + 9, f"tells: {view.tells_left[seat]}", _PAPER)
    _write(canvas, x, y + 16, f"suspects: {view.suspects_left[seat]}", _PAPER)
    if fired := [event.tell for event in view.tell_log if event.seat == seat]:
        _write(canvas, x, y + 23, fired[-1], _GOLD)


def _card(canvas: Pixels, x: int, y: int, card: Card | None) -> None:
    _box(canvas, x, y, 14, 20, _PAPER)
    if card is None:
        _box(canvas, x, y, 12, 18, _BACK)
        return
    colour = _RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else _INK
    _write(canvas, x, y - 6, card.symbol[:-1], colour)
    _write(canvas, x, y + 4, card.suit.symbol, colour)


def _middle(canvas: Pixels, view: PublicView) -> None:
    x, (a, b) = _WIDTH // 2, view.score
    _write(canvas, x, 84, f"A {a} - {b} B", _PAPER, size=2)
    _write(canvas, x, 100, f"deal {view.deals}", _PAPER)
    _write(canvas, x, 108, f"{view.clock:.2f} s", _PAPER)
    if headline := _headline(view):
        _box(canvas, x, 124, 124, 14, _GOLD)
        _write(canvas, x, 124, headline, _INK)
    if isinstance(view, Observation) and view.sign:
        for line, text in enumerate(["your sign:", *view.sign]):
            _write(canvas, x, 138 + 7 * line, text, _GOLD if line else _PAPER)


def _headline(view: PublicView) -> str:
    if view.beat:
        return f"{view.beat.team} calls: {view.beat.ends_at - view.clock:.1f} s left"
    if view.phase is OVER:
        return f"{view.winner} wins the game" if view.winner else "the game is drawn"
    if view.phase is PLAYING or view.last_round is None:
        return ""
    return f"{view.last_round.winner} wins the round" if view.last_round.winner else "dead deal"


def _area(canvas: Pixels, x: int, y: int, width: int, height: int) -> Pixels:
    left, top = x - width // 2, y - height // 2
    return canvas[top : top + height, left : left + width]


def _box(canvas: Pixels, x: int, y: int, width: int, height: int, colour: Colour) -> None:
    _area(canvas, x, y, width, height)[:] = colour


def _write(canvas: Pixels, x: int, y: int, text: str, colour: Colour, size: int = 1) -> None:
    ink = dots(text).repeat(size, axis=0).repeat(size, axis=1)
    _area(canvas, x, y, width=ink.shape[1], height=ink.shape[0])[ink] = colour
