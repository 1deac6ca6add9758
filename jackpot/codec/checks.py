"""What the schema cannot say of a view, a frame or a state: that it fits its own table."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, get_args, get_type_hints

import attrs

from jackpot.codec.errors import Malformed
from jackpot.codec.messages import ClientMessage, check_message
from jackpot.engine.dealing import hand_size
from jackpot.model.cards import DECK
from jackpot.model.events import EarlyEnd
from jackpot.model.phases import BEAT, BETWEEN_ROUNDS, OVER
from jackpot.model.seats import BySeat, Seat, team_of
from jackpot.views.frame import Frame
from jackpot.views.reply import Reply
from jackpot.views.view import Observation, PublicView, RevealedView

_BY_SEAT = get_args(BySeat)[1]


def check_seats(value: Any, players: int) -> None:
    """Every `Seat` is at the table, and every `BySeat` has an entry for each."""
    cls: type = type(value)
    for name, by_seat, holds_seats in _seated_fields(cls):
        item = getattr(value, name)
        if by_seat and len(item) != players:
            raise Malformed(f"expected {players} entries, one a seat", len(item), field=name)
        if not holds_seats or item is None or (type(item) is int and item < players):
            continue
        many = isinstance(item, (tuple, frozenset))
        for index, entry in enumerate(item if many else [item]):
            try:
                if type(entry) is int and entry >= players:
                    raise Malformed(f"expected a seat from 0 to {players - 1}")
                if type(entry) is not int and entry is not None:
                    check_seats(entry, players)
            except Malformed as error:
                error.path[:0] = [name, index] if many else [name]
                raise


@cache
def _seated_fields(cls: type) -> list[tuple[str, bool, bool]]:
    """Each field to check: its name, whether it is by seat, and whether it holds any seat."""
    found = []
    for name, kind in get_type_hints(cls, include_extras=True).items():
        by_seat = _BY_SEAT in get_args(kind)
        holds_seats = any(
            p == Seat or (isinstance(p, type) and attrs.has(p) and _seated_fields(p))
            for p in _parts(kind)
        )
        if by_seat or holds_seats:
            found.append((name, by_seat, holds_seats))
    return found


def _parts(kind: Any) -> Iterator[Any]:
    """A type, and all the types that it is made of."""
    yield kind
    for part in get_args(kind):
        yield from _parts(part)


def check_view(view: PublicView) -> PublicView:
    """A view's parts agree well enough for `legal_actions` and `imagine` to work from it."""
    players, dealt = view.rules.players, view.holder is not None
    check_seats(view, players)
    changes, most = view.sign_changes_left, view.rules.sign_changes_per_round
    hand = view.hand if isinstance(view, Observation) else ()
    sizes = [hand_size(seat, view.holder) for seat in range(players)]
    fits = {
        "tells": len(view.tells) == len(set(view.tells)) == view.rules.table_tells,
        "holder": dealt == (view.deals > 0)
        and (dealt or view.phase is BETWEEN_ROUNDS or view.early_end is not None),
        "early_end": view.early_end is None
        or (view.phase is OVER and (view.winner is None) == (view.early_end is EarlyEnd.ABANDONED)),
        "discard": len({*view.discard, *hand}) == len(view.discard) + len(hand),
        "stock_size": sum(sizes) + len(view.discard) + view.stock_size == len(DECK) * dealt,
        "beat": (view.beat is not None) == (view.phase is BEAT),
        "sign_changes_left": (changes is None) == (most is None)
        and max(changes or [0]) <= (most or 0),
    }
    if isinstance(view, Observation):
        fits = {
            "team": view.team is team_of(view.seat),
            "hand": len(hand) == len(set(hand)) == sizes[view.seat],
            "sign": bool(view.sign) == dealt,
        } | fits
    if isinstance(view, RevealedView):
        cards = [card for pile in (*view.hands, view.discard) for card in pile]
        fits |= {
            "hands": list(map(len, view.hands)) == sizes and len(cards) == len(set(cards)),
            "signs": all(bool(sign) == dealt for sign in view.signs),
            "call": (view.call is None) == (view.beat is None),
        }
    for field, holds in fits.items():
        if not holds:
            raise Malformed("an impossible view: this does not fit the rest", field=field)
    return view


def check_frame(frame: Frame) -> Frame:
    """A frame's other parts fit its view."""
    check_seats(frame, frame.view.rules.players)
    if frame.letters != frame.view.rules.letters:
        raise Malformed("an impossible frame: these are not the word's letters", field="letters")
    return frame


def check_reply(reply: Reply) -> Reply:
    """Those who are conceding sit at the frame's table."""
    if max(reply.conceding, default=0) >= (players := reply.frame.view.rules.players):
        raise Malformed(f"expected seats from 0 to {players - 1}", field="conceding")
    return reply


BY_CLASS: dict[type, Callable[[Any], Any]] = {
    PublicView: check_view,
    Observation: check_view,
    RevealedView: check_view,
    Frame: check_frame,
    Reply: check_reply,
    ClientMessage: check_message,
}
"""What a value must pass once it is read. Each gives the value back."""
