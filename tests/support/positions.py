"""Arranged positions, and a small driver that lets a test read like the rulebook."""

from fractions import Fraction

import pytest

import jackpot as jp

FOUR_HEARTS = "2H 5H 9H KH"
HANDS = [f"{FOUR_HEARTS} 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
"""Seat 0 is the holder, and has the only four."""
MORE_HANDS = ["7D 7H 7S 8D", "8H 8S 9C 9D", "9S TC TD TH", "TS JC JD JH"]
SIGNS = ("cap yawn", "sip")
TELLS = "sip yawn shrug tap phone cap wink cough nod stretch sniff smile"

ORIGINS = [0, 0.001, -1234.567, 1_798_000_000.123, 999_999_000_000, -(10**12)]
"""Small, huge and negative origins of time."""


def cards(text):
    return tuple(map(jp.Card.parse, text.split()))


def position(hands=None, *, signs=SIGNS, stock=None, seed=0, clock=0, **options):
    """A round in play, at a table of four unless the options say otherwise."""
    rules = jp.Rules(**{"players": 4, **options})
    hands = hands or (HANDS + MORE_HANDS)[: rules.players]
    return jp.arrange(rules, hands, signs=signs, stock=stock, tells=TELLS, seed=seed, clock=clock)


class Game:
    """Applies actions at times counted from an origin. It reads as its state does."""

    def __init__(self, hands=None, *, origin=0, state=None, **options):
        self.origin, self.now = origin, 0
        self.state = state or position(hands, clock=origin, **options)

    def __getattr__(self, name):
        return getattr(self.state, name)

    def time(self, seconds):
        """The float nearest to so many seconds after the origin."""
        return float(Fraction(str(self.origin)) + Fraction(str(seconds)))

    def do(self, *actions, at=None):
        self.now = self.now if at is None else at
        for action in actions:
            self.state = jp.apply(self.state, action, self.time(self.now))
        return self

    def fire(self, seat, tells, at=None):
        return self.do(*(jp.Fire(seat, tell) for tell in tells.split()), at=at)

    def pass_on(self, times=1):
        for _ in range(times):
            self.do(jp.Pass(self.holder, self.hands[self.holder][0]))
        return self

    def settle(self):
        """Tick at the end of the beat, and give the settlement."""
        return self.do(jp.Tick(), at=round(self.beat.ends_at - self.origin, 3)).events[0]

    def misfire(self, caller):
        """End the round with a call for which no sign was fired."""
        self.do(jp.Call(caller, jp.partners(caller, self.rules.players)[0])).settle()
        return self

    def refuses(self, action, at=None):
        """Why an action is refused. `apply` and `refusal` must say the same."""
        clock = self.time(self.now if at is None else at)
        with pytest.raises(jp.IllegalAction) as caught:
            jp.apply(self.state, action, clock)
        assert jp.refusal(self.state, action, clock) is caught.value.reason
        return caught.value.reason

    def view(self, seat):
        return jp.observe(self.state, seat)

    def news(self, seat):
        return jp.news(self.state, seat)

    def signed(self, seat=0):
        return [entry.seat for entry in self.view(seat).signed]

    def kinds(self):
        return [type(event) for event in self.events]


def player_actions(game, seat=0):
    """One action of each kind that would be legal for the holder in open play."""
    return [
        jp.Pass(seat, (game.hands[seat] or jp.DECK)[0]),
        jp.Fire(seat, game.tells[0]),
        jp.SetSign(seat, [game.tells[0]]),
        jp.Call(seat, (seat + 2) % game.rules.players),
        jp.Suspect(seat, (seat + 1) % game.rules.players),
    ]
