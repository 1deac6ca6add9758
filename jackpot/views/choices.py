"""The actions that a seat can choose from."""

from functools import cache, lru_cache

from jackpot.engine import calling, signing
from jackpot.engine.legality import (
    CLOSED,
    why_not_call,
    why_not_call_for,
    why_not_fire,
    why_not_pass,
    why_not_suspect,
    why_not_suspect_of,
)
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, Suspect
from jackpot.model.cards import DECK
from jackpot.model.seats import TABLE_SIZES
from jackpot.model.tells import Tell
from jackpot.views.view import Observation, not_an_observation


def legal_actions(view: Observation) -> tuple[PlayerAction, ...]:
    """Every legal `Pass`, `Fire`, `Call` (with its target) and `Suspect`, in that order.

    Signs are too many to list: see `Observation.may_set_sign`.

    >>> import jackpot as jp
    >>> state = jp.apply(jp.new_game(jp.Rules(players=4), seed=7), jp.Deal(), 0)
    >>> legal_actions(jp.observe(state, 1))[-3:]
    (Call(seat=1, target=3), Suspect(seat=1, target=0), Suspect(seat=1, target=2))
    """
    if type(view) is not Observation:
        raise not_an_observation(view)
    if view.phase in CLOSED:
        return ()
    seat, beat = view.seat, view.beat
    actions = _all_but_passes(
        seat,
        view.rules.players,
        view.tells,
        why_not_fire(view.tells_left[seat]) is None,
        why_not_call(beat) is None,
        why_not_suspect(seat, view.suspects_left[seat], beat) is None,
    )
    if why_not_pass(seat, view.holder, beat):
        return actions
    a, b, c, d, e = view.hand
    of = _PASSES[seat]
    return (of[a._place], of[b._place], of[c._place], of[d._place], of[e._place]) + actions  # noqa: RUF005


def tells_to_sign(view: Observation) -> tuple[Tell, ...]:
    """What this seat must still fire, in order, to have a good sign. Nothing, if it has one.

    It does not ask whether the seat has that many tells left, or holds a four.

    >>> import jackpot as jp
    >>> hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    >>> state = jp.arrange(jp.Rules(players=4), hands, signs=["cap yawn", "sip"])
    >>> tells_to_sign(jp.observe(jp.apply(state, Fire(0, "cap"), 1), 0))
    (<Tell.YAWN: 'yawn'>,)
    """
    if type(view) is not Observation:
        raise not_an_observation(view)
    if calling.sign_fault(view.signed, view.seat, view.clock) is None:
        return ()
    return signing.rest_of_sign(view.tell_log[view.sign_since :], view.seat, view.sign)


# Building actions would cost far more than choosing them, so they are built once.
_PASSES = [[Pass(seat, card) for card in DECK] for seat in range(max(TABLE_SIZES))]


@lru_cache(maxsize=8192)
def _all_but_passes(
    seat: int, players: int, tells: tuple[Tell, ...], fire: bool, call: bool, suspect: bool
) -> tuple[PlayerAction, ...]:
    seats = range(players)
    return (
        *(_fire(seat, tell) for tell in tells if fire),
        *(_call(seat, s) for s in seats if call and not why_not_call_for(seat, s, players)),
        *(_suspect(seat, s) for s in seats if suspect and not why_not_suspect_of(seat, s, players)),
    )


_fire, _call, _suspect = cache(Fire), cache(Call), cache(Suspect)
