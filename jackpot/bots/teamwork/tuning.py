"""The numbers that a team of Champions plays by. tests/measure/tune_champion.py fits them."""

from typing import NamedTuple

import attrs


@attrs.frozen(kw_only=True)
class Tuning:
    """Each is from 0 to 1. A seat's *look* is its chance of a four, to a team that counts."""

    worth_of_one: float = 0.08
    """What a lone card is worth keeping, where three of a suit are worth 1."""
    worth_of_two: float = 0.35
    """The same for a pair."""
    hope_left: float = 0.7
    """How much of the hope for a suit outlasts a lap in which none comes."""
    gift_of_a_four: float = 0.3
    """The cost of giving the next seat a four that would not be certain."""
    gift_of_a_third: float = 0.1
    """The cost of giving it a third card of a suit."""
    secrecy: float = 0.05
    """What it is worth to keep cards that the other side has not seen."""

    suspect_with_plenty: float = 0.4
    """The odds of a four that are worth a suspect, with two or more to spare."""
    suspect_with_one: float = 0.5
    """The same with one to spare."""
    doubt_after_tell: float = 0.35
    """Cubed, what is left of the odds against a four, when its seat has just fired."""
    doubt_after_change: float = 0.6
    """What is left of them when its team has just changed the sign."""
    trust_in_tells: float = 0.5
    """How far the reading of tells counts in the beat, beside the cards."""
    usual_four: float = 0.15
    """The odds of a four that are supposed for the seats that partners count."""

    learning: float = 0.4
    """How far one tell moves the belief that the other side suspects tells."""
    fresh_doubt: float = 0.3
    """How far a deal moves it back up."""
    wary_from: float = 0.3
    """The belief from which a four waits, and the other seats bait."""
    drain: float = 0.6
    """Squared, the chance on each wake of a bait while that belief lasts."""
    bait: float = 0.35
    """Squared, the same at any time, for a seat that looks sure to have a four."""
    reserve: float = 0.2
    """The share of a seat's tells that are not for baits, besides its last."""
    recovery: float = 0.3
    """Times eight, the laps after which a hand that was shown could pass for a four again."""
    stays_known: float = 0.1
    """How much of that is lost if it has drawn no card since."""

    sign: float = 0.55
    """Squared, the chance on each wake that a four is signed."""
    answer_bait: float = 0.7
    """The same, just after a partner's false tell that drew no suspect."""
    boldness: float = 0.35
    """Squared, what is left of either while the other side suspects tells."""
    look_deters: float = 0.3
    """How much of either is lost when the four looks like one."""

    cover: float = 0.6
    """Doubled, and with a half added, how many partners cover a sign."""
    late_cover: float = 0.6
    """The chance that they first let the sign go stale."""
    cover_lasts: float = 0.3
    """Times eight, the seconds before a sign in which a false tell is cover enough."""
    mirror_counts: float = 1.0
    """How far the other side is expected to suspect as a `TellReader` would."""
    look_counts: float = 0.3
    """How far a caller's own look lowers the risk that the suspect finds the seat it names."""
    call_below: float = 0.5
    """The risk below which a call is made as the window closes. It is half that at first."""
    last_call_below: float = 0.7
    """The risk below which a call is better than letting the sign lapse."""


class Tunings(NamedTuple):
    """The numbers for each kind of opponent."""

    against_readers: Tuning
    against_counters: Tuning


_COUNTERS = Tuning(
    worth_of_one=0.16,
    worth_of_two=0.36,
    hope_left=0.81,
    gift_of_a_four=0.23,
    gift_of_a_third=0.25,
    secrecy=0.83,
    suspect_with_plenty=0.15,
    suspect_with_one=0.44,
    doubt_after_tell=0.49,
    doubt_after_change=0.21,
    trust_in_tells=0.47,
    usual_four=0.25,
    learning=0.47,
    fresh_doubt=0.22,
    wary_from=0.57,
    drain=0.66,
    bait=0.6,
    reserve=0.31,
    recovery=0.37,
    stays_known=0.56,
    sign=0.7,
    answer_bait=0.44,
    boldness=0.43,
    look_deters=0.77,
    cover=0.27,
    late_cover=0.37,
    cover_lasts=0.5,
    mirror_counts=0,
    look_counts=0.8,
    call_below=0.83,
    last_call_below=0.9,
)
_FOUR_PLAYERS = Tunings(against_readers=Tuning(), against_counters=_COUNTERS)
_MORE_PLAYERS = Tunings(against_readers=Tuning(), against_counters=_COUNTERS)


def tunings_for(players: int) -> Tunings:
    """The numbers for a table's size."""
    return _FOUR_PLAYERS if players == 4 else _MORE_PLAYERS
