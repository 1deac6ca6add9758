"""What the schema cannot say of a view or a state: that it fits the size of its own table."""

import attrs

from jackpot.codec.problems import Malformed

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
