"""The games that a host is tried on. Between them, each secret differs in each phase.

They are the same in every run, so a host that passes once passes always.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import permutations
from random import Random
from typing import Any

import attrs

from jackpot.model.actions import Call, Fire, SetSign, Suspect
from jackpot.model.pace import Pace
from jackpot.model.phases import OVER
from jackpot.model.rules import Rules
from jackpot.model.seats import opponents, partners, seats_of, team_of
from jackpot.testing.hosts.openings import TELLS, Opening, new_games, rounds_in_play
from jackpot.testing.hosts.reference import Trial
from jackpot.testing.hosts.twins import Twins


@lru_cache(maxsize=4)
def trials(pace: Pace) -> tuple[Trial, ...]:
    """Every story, for observers in every seat and at every size of table."""
    rng, tried = Random(0), Counter[object]()
    pairs = [
        story(Cast(rng, pace, players, observer, tried)).trial
        for story, places in _PLAN
        for players, observer in places
    ]
    # A pair stops short of a game's end, after which a host may tell all.
    return (*pairs, whole_game(Cast(rng, pace, 4, 2, tried)).trial.only(0))


@attrs.frozen
class Cast:
    """Who is at the table, and how to open two games there."""

    rng: Random
    pace: Pace
    players: int
    observer: int
    tried: Counter[object]

    def mate_of(self, seat: int) -> int:
        return self.rng.choice(partners(seat, self.players))

    def rival_of(self, seat: int) -> int:
        return self.rng.choice(opponents(seat, self.players))

    def rules(self, **options: Any) -> Rules:
        return Rules(players=self.players, table_tells=len(TELLS), **options)

    def rounds(self, shown: Mapping[int, bool], ahead: int = 1, **options: Any) -> list[Opening]:
        """Rounds in which the dealer sits so many seats after the observer."""
        dealer = (self.observer + ahead) % self.players
        return rounds_in_play(self.rng, self.rules(**options), self.observer, dealer, shown)

    def twins(self, openings: Sequence[Opening], *shown: int) -> Twins:
        return Twins(self.rng, self.pace, openings, self.observer, shown, self.tried)


def dealt_round(cast: Cast, letters: int = 0) -> Twins:
    """A round as the seed deals it, which ends in a misfire on the observer's hand.

    :param letters: How many the observer's team has won before it.
    """
    twins = cast.twins(new_games(cast.rng, cast.rules(), cast.observer, letters))
    twins.chatter()
    twins.change_signs()
    twins.sign(cast.rival_of(cast.observer))
    twins.chatter()
    twins.do(Call(cast.mate_of(cast.observer), cast.observer))
    twins.chatter()
    twins.wait_for_timer()
    twins.chatter()
    return twins


def dead_deal(cast: Cast) -> Twins:
    """The cards go round once, and are dealt again."""
    ahead = cast.rng.choice((0, 1, 2))
    twins = cast.twins(cast.rounds({}, ahead, passes_per_player=1))
    for _ in range(cast.players):
        if twins.states[0].holder == cast.observer:
            twins.chatter()
            twins.chatter()
        twins.pass_on()
    _next_round(twins)
    return twins


def catch(cast: Cast, target: int) -> Twins:
    """A seat is caught and draws, and a call that was meant for its four comes too late."""
    twins = cast.twins(cast.rounds({target: True}, ahead=0), target)
    twins.do(Suspect(cast.rival_of(target), target))
    twins.do(Call(cast.mate_of(target), target), seen=0)
    twins.chatter()
    if target != cast.observer:
        twins.do(Suspect(cast.rival_of(cast.observer), cast.observer))
        twins.chatter()
    return twins


def open_call(cast: Cast, team_of_seat: int) -> Twins:
    """A call by and for different seats, with a sign in one game, as far as the end of its beat."""
    observer, rng = cast.observer, cast.rng
    team = seats_of(team_of(team_of_seat), cast.players)
    calls = [Call(seat, target) for seat, target in permutations(team, 2) if seat != observer]
    first = rng.choice([call for call in calls if call.target == observer] or calls)
    second = rng.choice([c for c in calls if c.seat != first.seat and c.target != first.target])
    target = first.target or 0
    twins = cast.twins(cast.rounds({target: True}), target)
    twins.sign(target)
    twins.do(first, second)
    twins.chatter()
    if observer not in team:
        twins.do(Fire(target, TELLS[0]))
    twins.chatter()
    twins.wait(1)
    twins.chatter()
    twins.wait_for_timer()
    return twins


def cancelled_call(cast: Cast, target: int) -> Twins:
    """The named player is caught, so who called stays unknown."""
    twins = cast.twins(cast.rounds({target: True}), target)
    callers = [seat for seat in partners(target, cast.players) if seat != cast.observer]
    twins.do(*(Call(seat, target) for seat in cast.rng.sample(callers, 2)))
    twins.chatter()
    twins.do(Suspect(cast.rival_of(target), target))
    twins.chatter()
    return twins


def own_call(cast: Cast) -> Twins:
    """The observer calls, knowing nothing of the hand, and the other team's suspect misses."""
    observer = cast.observer
    twins = cast.twins(cast.rounds({}))
    twins.sign(target := cast.mate_of(observer))
    twins.do(Call(observer, target))
    twins.do(Suspect(cast.rival_of(observer), observer))
    twins.chatter()
    twins.wait_for_timer()
    return twins


def misfire(cast: Cast) -> Twins:
    """The other team calls on a four, late in one game and with no sign in the other."""
    target = cast.rival_of(cast.observer)
    openings = cast.rounds({target: True}, word="GO")
    tell = Fire(target, openings[0].signs[team_of(target)][0])
    twins = cast.twins([attrs.evolve(opening, past=(tell,)) for opening in openings], target)
    twins.do(Call(cast.mate_of(target), target))
    twins.wait_for_timer(overtaken=cast.observer % 2 == 0)
    _next_round(twins)
    return twins


def jackpot(cast: Cast, target: int) -> Twins:
    """A good call. If it is the other team's, the same tells make two different signs."""
    caller = cast.mate_of(target)
    twins = cast.twins(cast.rounds({target: True}, word="GO"), target)
    hidden = team_of(target) is not team_of(cast.observer)
    twins.do(SetSign(caller, TELLS[:2]), *[SetSign(target, TELLS[1:2])] * hidden)
    twins.sign(target)
    twins.do(Call(caller, target))
    twins.chatter()
    twins.wait_for_timer()
    _next_round(twins)
    return twins


def long_round(cast: Cast) -> Twins:
    """Many passes and a long silence, for a host that sends more now and then."""
    twins = cast.twins(cast.rounds({}))
    for count in range(1, 17 * cast.players + 1):
        twins.pass_on()
        if count % 10 == 0:
            twins.chatter()
    twins.wait(90)
    twins.wait_for_timer()  # For an idle pass, if the pace has them.
    twins.chatter()
    return twins


def whole_game(cast: Cast) -> Twins:
    """Round after round to the end. Only one seed can keep so many deals alike."""
    opening = Opening(cast.rules(word="WIN"), seed=cast.rng.getrandbits(32))
    twins = cast.twins([opening, opening])
    twins.change_signs()
    for _ in opening.rules.letters:
        twins.pass_on()
        twins.do(Call(cast.mate_of(cast.observer), cast.observer))
        twins.wait_for_timer()
        if twins.states[0].phase is not OVER:
            _next_round(twins)
    return twins


def _next_round(twins: Twins) -> None:
    """Between rounds, the deal, and messages that were meant for the round before."""
    twins.chatter()
    twins.wait_for_timer(overtaken=twins.rng.random() < 0.3)
    twins.send_stale()
    twins.chatter()


def _with(story: Callable[[Cast, int], Twins], ahead: int) -> Callable[[Cast], Twins]:
    """A story about the seat that is so many after the observer's."""
    return lambda cast: story(cast, (cast.observer + ahead) % cast.players)


# Each story, with the tables and the observers' seats for which it is played.
_PLAN: tuple[tuple[Callable[[Cast], Twins], Sequence[tuple[int, int]]], ...] = (
    (dealt_round, [(4, 1), (4, 0), (4, 2), (4, 3), (8, 6)]),
    (_with(catch, 1), [(4, 2), (4, 1), (8, 5)]),
    (_with(catch, 2), [(4, 3), (4, 0)]),
    (_with(catch, 3), [(4, 0), (4, 3)]),
    (_with(catch, 0), [(4, 0), (4, 1)]),
    (_with(open_call, 1), [(4, 0), (4, 3), (6, 2), (8, 7)]),
    (_with(open_call, 2), [(6, 1), (6, 0), (8, 4)]),
    (_with(cancelled_call, 1), [(6, 2), (6, 3)]),
    (_with(cancelled_call, 0), [(6, 5), (6, 4)]),
    (_with(cancelled_call, 2), [(8, 0), (8, 3)]),
    (own_call, [(4, 1), (4, 2), (6, 0)]),
    (misfire, [(4, 0), (4, 3), (4, 2), (4, 1)]),
    (_with(jackpot, 1), [(4, 1), (4, 0)]),
    (_with(jackpot, 2), [(4, 2)]),
    (_with(jackpot, 0), [(4, 3)]),
    (dead_deal, [(4, 2), (4, 3), (4, 0), (6, 1)]),
    (partial(dealt_round, letters=6), [(4, 0), (4, 3)]),
    (whole_game, [(4, 1)]),
    (long_round, [(4, 0)]),
)
