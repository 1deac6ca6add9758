"""The games that a host is tried on. Between them, each secret differs in each phase.

They are the same in every run, so a host that passes once passes always.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import count, permutations
from random import Random

import attrs

from jackpot.model.actions import Call, Deal, Fire, Pass, SetSign, Suspect
from jackpot.model.pace import Pace
from jackpot.model.phases import OVER
from jackpot.model.seats import partners, seats_of, team_of
from jackpot.testing.hosts.openings import TELLS, Opening, new_games
from jackpot.testing.hosts.reference import Trial
from jackpot.testing.hosts.twins import Twins

Scenario = Callable[[Twins], None]


@lru_cache(maxsize=4)
def trials(pace: Pace, *, in_room: bool) -> tuple[Trial, ...]:
    """Every scenario, for observers in every seat and at every size of table."""
    rng, tried = Random(0), Counter[object]()

    def trial(scenario: Scenario, players: int, observer: int) -> Trial:
        scenario(twins := Twins(rng, pace, players, observer, tried))
        return twins.trial

    plan = (*_PLAN, *_ROOM_PLAN) if in_room else _PLAN
    pairs = [trial(scenario, *place) for scenario, places in plan for place in places]
    # A pair stops short of a game's end, after which a host may tell all.
    return (*pairs, trial(whole_game, 4, 2).only(0))


def dealt_round(twins: Twins, letters: int = 0) -> None:
    """A round as the seed deals it, which ends in a misfire on the observer's hand.

    :param letters: How many the observer's team has won before it.
    """
    twins.open(new_games(twins.rng, twins.rules(), twins.observer, letters))
    twins.chatter()
    twins.change_signs()
    twins.sign(twins.rival_of(twins.observer))
    twins.chatter()
    twins.do(Call(twins.mate_of(twins.observer), twins.observer))
    twins.chatter()
    twins.wait_for_timer()
    twins.chatter()


def dead_deal(twins: Twins) -> None:
    """The cards go round once, and are dealt again."""
    ahead = twins.rng.choice((0, 1, 2))
    twins.open(twins.rounds({}, ahead, passes_per_player=1))
    for _ in range(twins.players):
        if twins.states[0].holder == twins.observer:
            twins.chatter()
            twins.chatter()
        twins.pass_on()
    _next_round(twins)


def catch(twins: Twins, target: int) -> None:
    """A seat is caught and draws, and a call that was meant for its four comes too late."""
    twins.open(twins.rounds({target: True}, ahead=0), target)
    twins.do(Suspect(twins.rival_of(target), target))
    twins.do(Call(twins.mate_of(target), target), seen=0)
    twins.chatter()
    if target != twins.observer:
        twins.do(Suspect(twins.rival_of(twins.observer), twins.observer))
        twins.chatter()


def open_call(twins: Twins, team_of_seat: int) -> None:
    """A call by and for different seats, with a sign in one game, as far as the end of its beat."""
    observer, rng = twins.observer, twins.rng
    team = seats_of(team_of(team_of_seat), twins.players)
    calls = [Call(seat, target) for seat, target in permutations(team, 2) if seat != observer]
    first = rng.choice([call for call in calls if call.target == observer] or calls)
    second = rng.choice([c for c in calls if c.seat != first.seat and c.target != first.target])
    target = first.target or 0
    twins.open(twins.rounds({target: True}), target)
    twins.sign(target)
    twins.do(first, second)
    twins.chatter()
    if observer not in team:
        twins.do(Fire(target, TELLS[0]))
    twins.chatter()
    twins.wait(1)
    twins.chatter()
    twins.wait_for_timer()


def cancelled_call(twins: Twins, target: int) -> None:
    """The named player is caught, so who called stays unknown."""
    twins.open(twins.rounds({target: True}), target)
    callers = [seat for seat in partners(target, twins.players) if seat != twins.observer]
    twins.do(*(Call(seat, target) for seat in twins.rng.sample(callers, 2)))
    twins.chatter()
    twins.do(Suspect(twins.rival_of(target), target))
    twins.chatter()


def own_call(twins: Twins) -> None:
    """The observer calls, knowing nothing of the hand, and the other team's suspect misses."""
    observer = twins.observer
    twins.open(twins.rounds({}))
    twins.sign(target := twins.mate_of(observer))
    twins.do(Call(observer, target))
    twins.do(Suspect(twins.rival_of(observer), observer))
    twins.chatter()
    twins.wait_for_timer()


def misfire(twins: Twins) -> None:
    """The other team calls on a four, late in one game and with no sign in the other."""
    target = twins.rival_of(twins.observer)
    openings = twins.rounds({target: True}, word="GO")
    tell = Fire(target, openings[0].signs[team_of(target)][0])
    twins.open([attrs.evolve(opening, past=(tell,)) for opening in openings], target)
    twins.do(Call(twins.mate_of(target), target))
    twins.wait_for_timer(overtaken=twins.observer % 2 == 0)
    _next_round(twins)


def jackpot(twins: Twins, target: int) -> None:
    """A good call. If it is the other team's, the same tells make two different signs."""
    caller = twins.mate_of(target)
    twins.open(twins.rounds({target: True}, word="GO"), target)
    hidden = team_of(target) is not team_of(twins.observer)
    twins.do(SetSign(caller, TELLS[:2]), *[SetSign(target, TELLS[1:2])] * hidden)
    twins.sign(target)
    twins.do(Call(caller, target))
    twins.chatter()
    twins.wait_for_timer()
    _next_round(twins)


def long_round(twins: Twins) -> None:
    """Many passes and a long silence, for a host that sends more now and then."""
    twins.open(twins.rounds({}))
    for passes in range(1, 17 * twins.players + 1):
        twins.pass_on()
        if passes % 10 == 0:
            twins.chatter()
    twins.wait(90)
    twins.wait_for_timer()  # For an idle pass, if the pace has them.
    twins.chatter()


def whole_game(twins: Twins) -> None:
    """Round after round to the end. Only one seed can keep so many deals alike."""
    opening = Opening(twins.rules(word="WIN"), seed=twins.rng.getrandbits(32))
    twins.open([opening, opening])
    twins.change_signs()
    for _ in opening.rules.letters:
        twins.pass_on()
        twins.do(Call(twins.mate_of(twins.observer), twins.observer))
        twins.wait_for_timer()
        if twins.states[0].phase is not OVER:
            _next_round(twins)


def _next_round(twins: Twins) -> None:
    """Between rounds, the deal, and messages that were meant for the round before."""
    twins.chatter()
    twins.wait_for_timer(overtaken=twins.rng.random() < 0.3)
    twins.send_stale()
    twins.chatter()


def late_pass(twins: Twins, seat: int) -> None:
    """A pass that comes when the turn has gone round again, and one that comes after a catch."""
    twins.open(twins.rounds({seat: True}, ahead=seat - twins.observer), seat)
    twins.do(Suspect(twins.rival_of(seat), seat))
    twins.pass_on(seen=0)
    caught = twins.cursor
    for _ in range(twins.players):
        twins.pass_on(seen=caught)
    twins.pass_on(seen=caught)
    twins.chatter()


def own_hand(twins: Twins) -> None:
    """Two deals that give the teams the same signs."""
    deals = (Opening(twins.rules(), seed) for seed in count())
    first = next(deals)
    twins.open([first, next(deal for deal in deals if _signs(deal) == _signs(first))])
    twins.owe("the hand that it was dealt")


def _signs(opening: Opening) -> object:
    return attrs.evolve(opening, past=(Deal(),)).state().signs


def passed_card(twins: Twins) -> None:
    """The seat before the observer passes it one card or another."""
    opening, seat = twins.rounds({}, ahead=-1)[0], (twins.observer - 1) % twins.players
    twins.open([opening, opening])
    twins.do(*(Pass(seat, card) for card in opening.hands[seat][:2]))
    twins.owe("the card that was passed to it")


def own_sign(twins: Twins) -> None:
    """A partner sets one sign or another."""
    opening, mate = twins.rounds({})[0], twins.mate_of(twins.observer)
    twins.open([opening, opening])
    twins.do(SetSign(mate, TELLS[:2]), SetSign(mate, TELLS[1:]))
    twins.owe("the sign that its partner set")


def request_to_concede(twins: Twins) -> None:
    """One game twice, so that idle passes are alike, but for the other team's asking."""
    opening = twins.rounds({})[0]
    twins.open([opening, opening])
    twins.ask_to_concede()


def _with(scenario: Callable[[Twins, int], None], ahead: int) -> Scenario:
    """A scenario about the seat that is so many after the observer's."""
    return lambda twins: scenario(twins, (twins.observer + ahead) % twins.players)


# Each scenario, with the sizes of table and the observers' seats for which it is played.
_PLAN: tuple[tuple[Scenario, Sequence[tuple[int, int]]], ...] = (
    (own_hand, [(4, 0)]),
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
    (_with(late_pass, 0), [(4, 2)]),
    (_with(late_pass, 1), [(4, 0)]),
    (own_hand, [(4, 1), (4, 2), (4, 3), (8, 7)]),
    (passed_card, [(4, 0), (4, 3)]),
    (own_sign, [(4, 1), (4, 2)]),
)
_ROOM_PLAN = ((request_to_concede, [(4, 0), (4, 3)]),)
