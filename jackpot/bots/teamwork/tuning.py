"""The numbers that a team of Champions plays by.

tests/measure/tune_champion.py fitted the defaults. Those against readers were chosen by trial.
"""

from typing import NamedTuple

import attrs


@attrs.frozen(kw_only=True)
class Tuning:
    """Each is from 0 to 1. A seat's *look* is its chance of a four, to a team that counts."""

    our_trust: float = 0.38
    """How far the count supposes that opponents keep the suits that they collect."""
    their_trust: float = 0.93
    """How far their count is expected to suppose the same."""

    worth_of_one: float = 0.02
    """What a lone card is worth keeping, where three of a suit are worth 1."""
    worth_of_two: float = 0.23
    """The same for a pair."""
    worth_of_four: float = 0.30
    """Times three, what a fourth card adds."""
    hope_left: float = 0.69
    """How much of the hope for a suit outlasts a lap in which none comes."""
    secrecy: float = 0.06
    """What it is worth to keep cards that the other side has not seen."""
    stealth: float = 0.57
    """The share of a suit's worth that is lost if the other side can guess its length."""
    posing: float = 0.72
    """What it is worth to look like a four, and so be good cover."""
    posing_on_request: float = 0.52
    """Doubled, what it is worth to look likelier than a four that is waiting for cover."""
    gift_of_a_four: float = 0.01
    """The cost of giving the next seat what may be a four, and may not."""
    gift_of_a_third: float = 0.01
    """The same for a third card of a suit."""

    suspect_with_plenty: float = 0.12
    """The odds of a four that are worth a suspect, with two or more to spare."""
    suspect_with_one: float = 0.89
    """The same with one to spare."""
    doubt_after_tell: float = 0.85
    """Cubed, what is left of the odds against a four, when its seat has just fired."""
    doubt_after_change: float = 0.17
    """What is left of them when its team has just changed the sign."""

    trust_in_cards: float = 0.30
    """Doubled, how far a seat's look counts in a game's first beat."""
    trust_in_tells: float = 0.51
    """The same for the reading of its tells."""
    usual_four: float = 0.16
    """The look that is supposed for the seats that partners count."""
    learning_in_beats: float = 0.47
    """How far each call of theirs corrects those two trusts."""
    bid_noise: float = 0.48
    """The share of itself by which a bid for the beat's suspect may be raised or lowered."""

    learning: float = 0.23
    """How far one tell moves the belief that the other side suspects tells."""
    fresh_doubt: float = 0.31
    """How far a deal moves it back up."""
    wary_from: float = 0.68
    """The belief from which a four waits, and the other seats bait."""
    noticed_from: float = 0.14
    """Squared, the look from which a side that counts would suspect a tell."""
    drain: float = 0.69
    """Squared, the chance on each wake of a bait that would probably be suspected."""
    bait: float = 0.24
    """What is added to that, at any time, for a seat that looks sure to have a four."""
    thrift: float = 0.32
    """How fast that chance falls as the seat's tells run out."""

    sign: float = 0.82
    """Squared, the chance on each wake that a seat sets about signing its four."""
    answer_bait: float = 0.54
    """The same, just after a partner's false tell that drew no suspect."""
    boldness: float = 0.23
    """Squared, what is left of that while the other side suspects tells."""
    look_deters: float = 0.43
    """Squared, how much of it is lost when the four looks like one."""
    sign_when_certain: float = 0.30
    """The same for a four that a count would be certain of."""
    hope_of_request: float = 0.85
    """The share of calls that are expected to win, as a game begins, after a request for cover."""
    hope_of_cue: float = 0.12
    """The same after a cue that nobody asked for."""
    hope_alone: float = 0.17
    """The same with no cue."""

    look_needed: float = 0.57
    """Doubled, how many times as likely as the four a partner must look, to give the cue."""
    offer: float = 0.65
    """The chance on each wake that such a partner gives it."""
    patience: float = 0.39
    """Times forty, the laps after which the four's seat gives it instead."""
    cover: float = 0.45
    """Times three, how many partners cover a sign, besides one and those that look likely."""
    late_cover: float = 0.31
    """With no cue, the chance that they first let the sign go stale."""
    cover_lasts: float = 0.31
    """Times eight, the seconds before a sign in which a false tell is cover enough."""
    call_below: float = 0.26
    """The risk from a `TellReader` below which a call is made. It doubles as the sign lapses."""
    last_call_below: float = 0.61
    """The risk below which a call is better than letting the sign lapse."""


class Tunings(NamedTuple):
    """The numbers for each kind of opponent."""

    against_readers: Tuning
    against_counters: Tuning


_READERS = Tuning(
    our_trust=1,
    their_trust=1,
    worth_of_one=0.08,
    worth_of_two=0.36,
    worth_of_four=0.3,
    hope_left=0.7,
    secrecy=0.05,
    stealth=0.05,
    posing=0.05,
    posing_on_request=0.5,
    gift_of_a_four=0.3,
    gift_of_a_third=0.1,
    suspect_with_plenty=0.4,
    suspect_with_one=0.5,
    doubt_after_tell=0.35,
    doubt_after_change=0.6,
    trust_in_cards=0.5,
    trust_in_tells=0.5,
    usual_four=0.25,
    learning_in_beats=0.6,
    bid_noise=0.4,
    learning=0.47,
    fresh_doubt=0.3,
    wary_from=0.3,
    noticed_from=0.2,
    drain=0.6,
    bait=0.2,
    thrift=0.25,
    sign=0.55,
    answer_bait=0.7,
    boldness=0.35,
    look_deters=0.15,
    sign_when_certain=0.2,
    hope_of_request=0.05,
    hope_of_cue=0.05,
    hope_alone=0.7,
    look_needed=0.55,
    offer=0.6,
    patience=0.5,
    cover=0.3,
    late_cover=0.6,
    cover_lasts=0.3,
    call_below=0.25,
    last_call_below=0.7,
)
TUNINGS = Tunings(against_readers=_READERS, against_counters=Tuning())
