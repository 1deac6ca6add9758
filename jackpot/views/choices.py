"""The actions that a seat can choose from."""

from jackpot.engine import calling, signing
from jackpot.engine.legality import (
    CLOSED,
    why_not_call,
    why_not_fire,
    why_not_pass,
    why_not_suspect,
)
from jackpot.model.actions import PlayerAction
from jackpot.model.phases import Signed
from jackpot.model.tells import Tell
from jackpot.views.speedups import all_but_passes, passes_of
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
    tells = () if why_not_fire(view.tells_left[seat]) else view.tells
    call, suspect = why_not_call(beat), why_not_suspect(seat, view.suspects_left[seat], beat)
    actions = all_but_passes(seat, view.rules.players, tells, call is None, suspect is None)
    if why_not_pass(seat, view.holder, beat):
        return actions
    return passes_of(seat, view.hand) + actions


def tells_to_sign(view: Observation) -> tuple[Tell, ...]:
    """What this seat must still fire, in order, to have a good sign. Nothing, if it has one.

    It does not ask whether the seat has that many tells left, or holds a four.

    >>> import jackpot as jp
    >>> hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    >>> state = jp.arrange(jp.Rules(players=4), hands, signs=["cap yawn", "sip"])
    >>> tells_to_sign(jp.observe(jp.apply(state, jp.Fire(0, "cap"), 1), 0))
    (<Tell.YAWN: 'yawn'>,)
    """
    if type(view) is not Observation:
        raise not_an_observation(view)
    if calling.sign_fault(view.signed, view.seat, view.clock) is None:
        return ()
    return signing.rest_of_sign(view.tell_log[view.sign_since :], view.seat, view.sign)


def signed_in_time(view: Observation) -> tuple[Signed, ...]:
    """Those of ``view.signed`` for whom a call now is not late. It says nothing of their cards.

    >>> import jackpot as jp
    >>> hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    >>> state = jp.arrange(jp.Rules(players=4), hands, signs=["cap", "sip"])
    >>> state = jp.apply(state, jp.Fire(0, "cap"), 1)
    >>> [signed_in_time(jp.observe(jp.apply(state, jp.Tick(), at), 2)) for at in (16, 16.001)]
    [(Signed(seat=0, until=16.0),), ()]
    """
    if type(view) is not Observation:
        raise not_an_observation(view)
    return tuple([entry for entry in view.signed if calling.in_time(entry, view.clock)])
