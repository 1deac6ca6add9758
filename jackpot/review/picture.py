"""A position as SVG.

The picture has no id, class, style sheet or script, so any number of them can share a page, and it
brings its own background, so it reads on a light page and a dark one. Seats stand in two rows,
clockwise from the top left, with the table's middle between them.
"""

from collections.abc import Iterator, Sequence
from html import escape

from jackpot.engine.dealing import hand_size
from jackpot.engine.passing import four_in
from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.messages import isolated
from jackpot.model.cards import Card, Suit
from jackpot.model.phases import OVER, PLAYING
from jackpot.model.seats import SEAT_TEAMS, TEAMS, Team
from jackpot.review.names import one_line
from jackpot.review.position import Position, position_of
from jackpot.review.wording import count
from jackpot.views.choices import signed_in_time
from jackpot.views.narration import describe, spell
from jackpot.views.view import PublicView

_FELT, _PANEL, _BACK = "#14563c", "#1b2247", "#39458a"
_TEXT, _DIM, _GOLD, _INK = "#f5f2e9", "#c3c9e6", "#ffc53d", "#1c1a26"
_TEAM_COLOURS = ("#ffa35c", "#6fd0ff")
_SUIT_COLOURS = dict(zip(Suit, ("#0b6b35", "#1456c8", "#c8202c", _INK), strict=True))
# Outlines from the top middle. Many fonts have no suits, and a phone's would draw emoji.
_SUIT_SHAPES = {
    Suit.CLUBS: "a3.6 3.6 0 0 1 2.6 6a3.6 3.6 0 1 1-1.8 4.6l1.7 4.4h-5"
    "l1.7-4.4a3.6 3.6 0 1 1-1.8-4.6a3.6 3.6 0 0 1 2.6-6",
    Suit.DIAMONDS: "l6 7.5-6 7.5-6-7.5",
    Suit.HEARTS: "m0 4c1-5 7-4.5 7 0c0 4-5 7-7 11c-2-4-7-7-7-11c0-4.5 6-5 7 0",
    Suit.SPADES: "c2 4 7 5 7 9c0 3-4 4-6 2l1.5 4h-5l1.5-4c-2 2-6 1-6-2c0-4 5-5 7-9",
}

_SEAT_WIDTH, _SEAT_HEIGHT, _MIDDLE_HEIGHT, _GAP = 200, 122, 104, 20
_CARD_WIDTH, _CARD_HEIGHT, _PADDING = 32, 44, 12
_NAME_LENGTH, _TELLS_LENGTH = 12, 28


def svg(view_or_state: GameState | PublicView, names: Sequence[str] | None = None) -> str:
    """A position, as the text of an SVG picture.

    A view draws only what it holds, so its picture is as safe to send as it is. A state's picture
    shows every hand and both signs.

    :param names: The players' names, by seat. They stay text, and long ones are cut short.

    >>> import jackpot as jp
    >>> state = jp.apply(jp.new_game(jp.Rules(players=4), seed=7), jp.Deal(), 0)
    >>> svg(state).count("sign:"), svg(jp.observe(state, 0)).count("sign:")
    (2, 1)
    """
    position = position_of(view_or_state)
    players = position.public.rules.players
    called = _checked(names, players)
    columns = players // 2
    width = _GAP + columns * (_SEAT_WIDTH + _GAP)
    lower_row = _GAP + _SEAT_HEIGHT + _MIDDLE_HEIGHT
    height = lower_row + _SEAT_HEIGHT + _GAP
    parts = [
        f"<title>{escape(_description(position, called))}</title>",
        _box(0, 0, width, height, _FELT, radius=18),
        _placed(_GAP, _GAP + _SEAT_HEIGHT, width - 2 * _GAP, _middle(position, called, width)),
    ]
    for seat in range(players):
        on_top = seat < columns
        x = _GAP + (seat if on_top else players - 1 - seat) * (_SEAT_WIDTH + _GAP)
        y = _GAP if on_top else lower_row
        parts.append(_placed(x, y, _SEAT_WIDTH, _seat(position, seat, called[seat])))
        if seat % columns < columns - 1:
            parts.append(_arrow(x + _SEAT_WIDTH + 7 if on_top else x - 7, y + 54, right=on_top))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="system-ui, sans-serif" direction="ltr">\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _checked(names: Sequence[str] | None, players: int) -> list[str]:
    if names is None:
        return [f"Seat {seat}" for seat in range(players)]
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) < players:
        raise InvalidValue(f"names must be a list with a name for each of the {players} seats")
    # The marks keep a name that is written from right to left from turning the words beside it.
    return [isolated(one_line(str(name), _NAME_LENGTH)) for name in names[:players]]


def _status(position: Position, names: Sequence[str]) -> str:
    view = position.public
    if view.early_end:
        return f"Team {view.winner.other} has conceded" if view.winner else "The game was abandoned"
    if view.phase is OVER:
        return f"Team {view.winner} has won the game" if view.winner else "The game is a draw"
    if view.beat:
        left = f"{view.beat.ends_at - view.clock:.1f} s left"
        for seat, own in position.seats.items():
            if own.named is not None:
                return f"{names[seat]} calls for {names[own.named]}: {left}"
        return f"Team {view.beat.team} calls Jackpot: {left}"
    if view.phase is PLAYING and view.holder is not None:
        return f"{names[view.holder]} to pass"
    return describe(view.last_round) if view.last_round else "Waiting for the deal"


def _description(position: Position, names: Sequence[str]) -> str:
    """For a screen reader."""
    hands = (
        f"{names[seat]} holds {spell(view.hand)}"
        for seat, view in position.seats.items()
        if view.hand
    )
    return ". ".join([_status(position, names).rstrip("."), *hands])


def _middle(position: Position, names: Sequence[str], width: int) -> Iterator[str]:
    view, right = position.public, width - 2 * _GAP
    for team, x, anchor in zip(TEAMS, (0, right), ("start", "end"), strict=True):
        yield from _team(position, team, x, anchor)
    counts = f"round {view.deals} · stock {view.stock_size} · discard {len(view.discard)}"
    colour = _GOLD if view.beat else _TEXT
    yield _text(right // 2, 70, _status(position, names), 15, colour, "middle", bold=True)
    if view.deals:
        yield _text(right // 2, 89, counts, 12, _DIM, "middle")


def _team(position: Position, team: Team, x: int, anchor: str) -> Iterator[str]:
    score, letters = position.public.score[team], position.public.rules.letters
    heading = f"Team {team}: {score} of {len(letters)}"
    yield _text(x, 24, heading, 14, _TEAM_COLOURS[team], anchor, bold=True)
    own = position.of_team(team)
    if own and own.sign:
        yield _text(
            x, 42, f"sign: {', '.join(own.sign)}", 12 if len(own.sign) < 4 else 9, _TEXT, anchor
        )


def _seat(position: Position, seat: int, name: str) -> Iterator[str]:
    view, team, own = position.public, SEAT_TEAMS[seat], position.seats.get(seat)
    four = four_in(own.hand) if own else None
    yield _box(0, 0, _SEAT_WIDTH, _SEAT_HEIGHT, _PANEL, radius=10)
    yield _text(_PADDING, 22, f"{name} ({team})", 14, _TEAM_COLOURS[team], bold=True)
    for place in range(hand_size(seat, view.holder)):
        x = _PADDING + place * (_CARD_WIDTH + 4)
        if own is None:
            yield _box(x, 32, _CARD_WIDTH, _CARD_HEIGHT, _BACK)
        else:
            yield from _card(x, 32, own.hand[place], of_four=own.hand[place].suit is four)
    tells = ", ".join(position.tells_of(seat))
    if len(tells) > _TELLS_LENGTH:
        tells = "… " + tells[-_TELLS_LENGTH:].partition(" ")[2]
    yield _text(_PADDING, 94, tells, 12, _TEXT)
    left = count(view.tells_left[seat], "tell"), count(view.suspects_left[seat], "suspect")
    yield _text(_PADDING, 111, f"{', '.join(left)} left", 11, _DIM)
    teammate = position.of_team(team)
    if teammate and any(entry.seat == seat for entry in teammate.signed):
        in_time = any(entry.seat == seat for entry in signed_in_time(teammate))
        yield _box(140, 7, 54, 19, _GOLD if in_time else _BACK, radius=9)
        label, colour = ("signed", _INK) if in_time else ("too late", _TEXT)
        yield _text(167, 20, label, 11, colour, "middle", bold=True)


def _card(x: int, y: int, card: Card, *, of_four: bool) -> Iterator[str]:
    if of_four:
        yield _box(x - 2, y - 3, _CARD_WIDTH + 4, _CARD_HEIGHT + 6, _GOLD, radius=6)
    yield _box(x, y, _CARD_WIDTH, _CARD_HEIGHT, "#fff")
    middle, colour = x + _CARD_WIDTH // 2, _SUIT_COLOURS[card.suit]
    yield _text(middle, y + 18, card.symbol[:-1], 15, colour, "middle", bold=True)
    yield f'<path d="M{middle} {y + 24}{_SUIT_SHAPES[card.suit]}z" fill="{colour}"/>'


def _arrow(x: int, y: int, *, right: bool) -> str:
    return f'<path d="M{x} {y - 6}l{7 if right else -7} 6L{x} {y + 6}z" fill="{_DIM}"/>'


def _placed(x: int, y: int, width: int, parts: Iterator[str]) -> str:
    """An inner picture, which also cuts off whatever overflows it."""
    return f'<svg x="{x}" y="{y}" width="{width}" height="{_SEAT_HEIGHT}">{"".join(parts)}</svg>'


def _box(x: int, y: int, width: int, height: int, fill: str, *, radius: int = 4) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"/>'


def _text(
    x: int, y: int, text: str, size: int, fill: str, anchor: str = "start", *, bold: bool = False
) -> str:
    weight = ' font-weight="bold"' if bold else ""
    look = f'font-size="{size}" fill="{fill}" text-anchor="{anchor}"{weight}'
    return f'<text x="{x}" y="{y}" {look}>{escape(text)}</text>'
