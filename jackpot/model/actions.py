"""What players and the host can do. Constructors check form; `apply` checks the rules."""

from typing import Literal, SupportsIndex, TypeAlias, final

import attrs

from jackpot.model.cards import Card
from jackpot.model.pickling import may_gain_fields
from jackpot.model.seats import Seat, Team
from jackpot.model.tells import Sign, Tell, as_tell, as_tells
from jackpot.model.values import as_int


def _seat(seat: SupportsIndex) -> int:
    return as_int(seat, "seat")


def _target(target: SupportsIndex) -> int:
    return as_int(target, "target")


def _optional_target(target: SupportsIndex | None) -> int | None:
    return None if target is None else _target(target)


def _optional_team(team: Team | str | None) -> Team | None:
    return None if team is None else Team(team)


def _card(card: Card | str) -> Card:
    return Card.parse(card)


@final
@may_gain_fields
@attrs.frozen
class Pass:
    """The holder passes a card to the next seat (P1).

    >>> Pass(0, "qh")
    Pass(seat=0, card=QH)
    """

    seat: Seat = attrs.field(converter=_seat)
    card: Card = attrs.field(converter=_card)


@final
@may_gain_fields
@attrs.frozen
class Fire:
    """A player fires a tell for all to see (S1).

    >>> Fire(1, "Yawn").tell is Tell.YAWN
    True
    """

    seat: Seat = attrs.field(converter=_seat)
    tell: Tell = attrs.field(converter=as_tell)


@final
@may_gain_fields
@attrs.frozen
class SetSign:
    """A player changes their team's sign (S4).

    >>> SetSign(0, ["cap", "yawn"]) == SetSign(0, "cap, yawn")
    True
    """

    seat: Seat = attrs.field(converter=_seat)
    sign: Sign = attrs.field(converter=as_tells)


@final
@may_gain_fields
@attrs.frozen
class Call:
    """A player calls Jackpot for a teammate. At a table of four the target is optional (C1)."""

    seat: Seat = attrs.field(converter=_seat)
    target: Seat | None = attrs.field(default=None, converter=_optional_target)


@final
@may_gain_fields
@attrs.frozen
class Suspect:
    """A player makes an opponent show their hand (X1)."""

    seat: Seat = attrs.field(converter=_seat)
    target: Seat = attrs.field(converter=_target)


@final
@may_gain_fields
@attrs.frozen
class Deal:
    """The host starts a round (D4)."""


@final
@may_gain_fields
@attrs.frozen
class Tick:
    """The host lets time pass, which settles a beat that is over (K3)."""


@final
@may_gain_fields
@attrs.frozen
class Concede:
    """The host ends the game for a team that gives up (E4). ``None`` abandons it unwon (E5).

    >>> Concede("b")
    Concede(team=<Team.B: 'B'>)
    """

    team: Team | None = attrs.field(converter=_optional_team)


PlayerAction: TypeAlias = Pass | Fire | SetSign | Call | Suspect
"""Anything that a player can do."""

Action: TypeAlias = PlayerAction | Deal | Tick | Concede
"""Anything that a player or the host can do."""

Source: TypeAlias = Literal["person", "bot", "stand_in", "idle", "host"]
"""Who made an action: see `Record.sources`."""
