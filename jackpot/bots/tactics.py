"""What a bot that counts cards does beyond passing: early suspects, and bluffs that convince."""

from random import Random

from jackpot import Fire, Observation, SetSign, Suspect, opponents
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.counting.hand_odds import shape_of
from jackpot.bots.counting.passing import neighbours
from jackpot.bots.reading.suspecting import likeliest
from jackpot.bots.reading.tell_reader import TellReader
from jackpot.bots.signing.cover import last_tell_at, opposed
from jackpot.bots.signing.cued_signing import CuedSigning
from jackpot.bots.signing.false_tells import FalseTells, can_spare_a_tell

# The odds of a four that are worth a suspect, with all quiet and with a call on its way. The second
# is divided by the square of the team's size: the more seats, the less hope there is in the beat.
_WHEN_QUIET = 0.45
_WHEN_CALL_EXPECTED = 1.2
_SCARCITY = 0.25  # Divided by the suspects that the team can spare, and added to either.
_JUST_PASSED = 3  # The passes, from this seat's own, for which it watches the next seat's hand.
_WORTH_A_LOOK = 0.3  # The count's odds of a four there, below which the tells are not weighed.

_FALSE_CUE = 1.2  # Divided by the number of players, the chance on each wake.
_SIGNS_IN_RESERVE = 3
_REST = 3.0  # Seconds from this seat's last tell to a false cue.


def suspect_early(
    view: Observation, cards: CardTracker, reader: TellReader, signing: CuedSigning, rng: Random
) -> Suspect | None:
    """Suspect before any call is made. A catch is free, but one must be left for the beat.

    It counts on those partners to suspect in the beat who have answered its cues or said hello.
    """
    mine = view.suspects_left[view.seat]
    if not mine:
        return None
    call_expected = reader.expects_call()
    if not call_expected and not _just_gave_a_four(view, cards):
        return None
    left = mine + sum(map(view.suspects_left.__getitem__, signing.helpers(view)))
    spare = left - bool(view.rules.suspects_per_beat)
    if spare < 1:
        return None
    theirs = opponents(view.seat, view.rules.players)
    if call_expected:
        bar = _WHEN_CALL_EXPECTED / len(theirs) ** 2
    elif any(map(view.tells_left.__getitem__, theirs)):
        bar = _WHEN_QUIET
    else:
        return None
    odds = reader.fours()
    worth_it = max(odds.values()) >= bar + _SCARCITY / spare
    return likeliest(view, odds, rng) if worth_it else None


def _just_gave_a_four(view: Observation, cards: CardTracker) -> bool:
    """With all quiet, only the count can show a four, and it is sure only of the next seat's."""
    players = view.rules.players
    if view.holder is None or not 0 < (view.holder - view.seat) % players <= _JUST_PASSED:
        return False
    return cards.odds(neighbours(view.seat, players)[1]) > _WORTH_A_LOOK


def bluff_when_believed(
    view: Observation, signing: CuedSigning, false_tells: FalseTells, rng: Random
) -> Fire | SetSign | None:
    """A false cue or a false tell. A side that counts believes them only from a near four."""
    if not can_spare_a_tell(view):
        return None
    if max(shape_of(view.hand)) < 3:
        return false_tells.bluff(view, rng, chance=0)
    spare = view.tells_left[view.seat] > _SIGNS_IN_RESERVE * len(view.sign)
    if spare and rng.random() < _FALSE_CUE / view.rules.players and opposed(view):
        rested = view.clock - last_tell_at(view, view.seat) > _REST
        return signing.false_cue(view) if rested else None
    return false_tells.bluff(view, rng)
