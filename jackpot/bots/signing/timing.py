"""Keeping secrets from someone with a stopwatch."""

from collections.abc import Sequence
from math import inf
from typing import final

from jackpot import (
    Call,
    Called,
    Dealt,
    Event,
    Fire,
    Fired,
    Observation,
    Pass,
    Passed,
    PlayerAction,
    SetSign,
    SignChanged,
    Suspected,
    Wait,
    four_in,
    team_of,
)
from jackpot.bots.legal import pass_of
from jackpot.bots.signing.cover import time_to_spare

_STILLNESS = 0.55  # Seconds in which the team must not have been seen to act, before it calls.
_ANSWER_COMES_WITHIN = 2.5


@final
class Timing:
    """Stops the timing of a bot's answers from giving its secrets away.

    No bot acts twice within the shortest reaction time. So in a team of two, one who acts just
    before a call did not make it, and must be the player named. And a holder who stops to sign
    passes late, which shows a four. Call `update` on every wake, and give each answer to `hide`.

    >>> import jackpot as jp
    >>> hands = ["2H 5H 9H KH", "AS 4D 7C 8C 3C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    >>> state = jp.arrange(jp.Rules(players=4), hands, signs=(["cap"], ["sip"]))
    >>> state = jp.apply(state, jp.Fire(0, "cap"), 1)
    >>> timing, view = Timing(), jp.observe(state, 2)
    >>> timing.update(view, jp.news(state, 2))
    >>> timing.hide(view, jp.Call(2))
    Wait(seconds=0.55)
    """

    def __init__(self) -> None:
        self._seen_at = -inf  # When anyone could last see one of this team act.
        self._fired_at = -inf
        self._prompted_at = -inf  # When the team last changed its sign, or a partner fired.

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act <jackpot.Bot.act>`."""
        in_pairs = view.rules.players == 4
        for event in news:
            if type(event) is Passed or type(event) is Suspected:
                if in_pairs and team_of(event.seat) is view.team:
                    self._seen_at = event.at
            elif type(event) is Fired:
                if event.seat == view.seat:
                    self._seen_at = self._fired_at = event.at
                elif team_of(event.seat) is view.team:
                    self._seen_at = self._prompted_at = event.at
            elif type(event) is SignChanged:
                if event.team is view.team:
                    self._prompted_at = event.at
            elif type(event) is Called or type(event) is Dealt:
                self._fired_at = self._prompted_at = -inf

    def hide(
        self, view: Observation, answer: PlayerAction | Wait | None
    ) -> PlayerAction | Wait | None:
        """The answer, or what must come first. The bot is woken again, and can repeat it then.

        - A holder with a four passes its spare card before it fires or changes the sign. Just
          after a partner's tell or a sign change it need not, as any hand might answer those.
        - At four players, a call becomes a `~jackpot.Wait` until the team has been still for over
          half a second, unless that might make it late. So does a pass, for a few seconds after
          both have fired, or the one who played on would be the one who is not about to call.
        """
        if type(answer) is Fire or type(answer) is SetSign:
            prompted = view.clock - self._prompted_at <= _ANSWER_COMES_WITHIN
            return answer if prompted else _spare_card(view) or answer
        if view.rules.players > 4:  # With more partners, ruling one out names nobody.
            return answer
        if type(answer) is Call:
            return self._before_call(view) or answer
        if type(answer) is Pass and abs(self._fired_at - self._prompted_at) <= _ANSWER_COMES_WITHIN:
            last = max(self._fired_at, self._prompted_at)
            return _wait_until(last + _ANSWER_COMES_WITHIN, view) or answer
        return answer

    def _before_call(self, view: Observation) -> Wait | None:
        wait = _wait_until(self._seen_at + _STILLNESS, view)
        partner = next((signed.seat for signed in view.signed if signed.seat != view.seat), None)
        if wait is None or partner is None or view.rules.in_the_room:
            return wait
        return wait if wait.seconds < time_to_spare(view, partner) else None


def _wait_until(time: float, view: Observation) -> Wait | None:
    seconds = round(time - view.clock, 3) if time > view.clock else 0
    return Wait(seconds) if seconds else None


def _spare_card(view: Observation) -> Pass | None:
    """The pass that keeps a four, if this seat has one and may pass."""
    suit = four_in(view.hand) if view.holder == view.seat else None
    if suit is None:
        return None
    return pass_of(view, min(view.hand, key=lambda card: card.suit is suit))
