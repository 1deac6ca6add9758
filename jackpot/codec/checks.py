"""What the schema cannot say of a view or a state: that it fits its own table."""

import attrs

from jackpot.codec.problems import Malformed
from jackpot.engine.dealing import hand_size
from jackpot.model.cards import DECK
from jackpot.model.phases import Phase
from jackpot.model.seats import team_of
from jackpot.views.view import Observation, PublicView

SEAT_FIELDS = frozenset({"seat", "target", "to", "dealer", "holder", "named"})
"""Wherever these names appear, they hold a seat."""

_BY_SEAT = frozenset({"hands", "tells_left", "suspects_left"})


def check_seats(value: attrs.AttrsInstance, players: int, path: str = "") -> None:
    """Every seat is at the table, and every list by seat has an entry for each."""
    for field in attrs.fields(type(value)):
        item, name = getattr(value, field.name), path + field.name
        if field.name in SEAT_FIELDS:
            if item is not None and item >= players:
                raise Malformed(f"expected a seat from 0 to {players - 1}", field=name)
        elif isinstance(item, tuple):
            if field.name in _BY_SEAT and len(item) != players:
                raise Malformed(f"expected {players} entries, one a seat", len(item), field=name)
            if item and attrs.has(type(item[0])):
                for index, entry in enumerate(item):
                    check_seats(entry, players, f"{name}[{index}].")
        elif attrs.has(type(item)):
            check_seats(item, players, f"{name}.")


def check_view(view: PublicView) -> None:
    """A view's parts agree well enough for `legal_actions` and `imagine` to work from it."""
    players, dealt = view.rules.players, view.holder is not None
    check_seats(view, players)
    hand = view.hand if isinstance(view, Observation) else ()
    in_hands = sum(hand_size(seat, view.holder) for seat in range(players))
    fits = {
        "tells": len(view.tells) == len(set(view.tells)) == view.rules.table_tells,
        "holder": dealt == (view.deals > 0) and (dealt or view.phase is Phase.BETWEEN_ROUNDS),
        "discard": len({*view.discard, *hand}) == len(view.discard) + len(hand),
        "stock_size": in_hands + len(view.discard) + view.stock_size == len(DECK) * dealt,
        "beat": (view.beat is not None) == (view.phase is Phase.BEAT),
    }
    if isinstance(view, Observation):
        fits = {
            "team": view.team is team_of(view.seat),
            "hand": len(hand) == len(set(hand)) == hand_size(view.seat, view.holder),
            "sign": bool(view.sign) == dealt,
        } | fits
    for field, holds in fits.items():
        if not holds:
            raise Malformed("an impossible view: this does not fit the rest", field=field)
