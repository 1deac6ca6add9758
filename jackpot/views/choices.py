"""The actions that a seat can choose from."""

from functools import cache, lru_cache
from operator import itemgetter

from jackpot.engine import calling, legality, signing
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, Suspect
from jackpot.model.cards import DECK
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
    if view.phase in legality.CLOSED:
        return ()
    seat = view.seat
    passes, fires, calls, suspects = _menu(seat, view.rules.players, view.tells)
    actions: tuple[PlayerAction, ...] = ()
    if legality.why_not_pass(view, seat) is None:
        a, b, c, d, e = view.hand
        actions = itemgetter(a._place, b._place, c._place, d._place, e._place)(passes)
    if legality.why_not_fire(view, seat) is None:
        actions += fires
    if legality.why_not_call(view) is None:
        actions += calls
    if legality.why_not_suspect(view, seat) is None:
        actions += suspects
    return actions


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


# Building actions would cost far more than choosing them, so each seat's are built once.
@lru_cache(maxsize=4096)
def _menu(
    seat: int, players: int, tells: tuple[Tell, ...]
) -> tuple[tuple[Pass, ...], tuple[Fire, ...], tuple[Call, ...], tuple[Suspect, ...]]:
    seats = range(players)
    return (
        _passes(seat),
        tuple(Fire(seat, tell) for tell in tells),
        tuple(Call(seat, s) for s in seats if not legality.why_not_call_for(seat, s, players)),
        tuple(Suspect(seat, s) for s in seats if not legality.why_not_suspect_of(seat, s, players)),
    )


@cache
def _passes(seat: int) -> tuple[Pass, ...]:
    return tuple(Pass(seat, card) for card in DECK)
