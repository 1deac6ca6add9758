"""Joker Hearts against OpenSpiel's ``hearts``: ``python -m tests.measure.hearts_tricks``.

Both play the same random deals of the plain 52 cards, with no joker. At every card they must agree
on whose turn it is and what may be played, and at the end on the hearts that each seat took. Then
faults are planted in our game, and the comparison must find each of them.
"""

import sys
from random import Random
from unittest.mock import patch

import pyspiel

from examples.arcade import joker_hearts as ours
from examples.arcade.events import TookTrick
from jackpot import Card, Suit

DEALS = 2000
THEIRS = pyspiel.load_game(
    "hearts",
    {
        "pass_cards": False,
        "no_pts_on_first_trick": False,
        "can_lead_any_club": True,
        "must_break_hearts": False,
    },
)
FAULTS = {
    "the highest card of any suit wins": ("winning_card", lambda t: max(t, key=lambda c: c.rank)),
    "aces are low": (
        "winning_card",
        lambda t: max((c for c in t if c.suit is t[0].suit), key=lambda c: c.rank % 14),
    ),
    "nobody need follow suit": ("refusal", lambda view, card: None),
    "diamonds cost": ("cost", lambda cards: sum(c.suit is Suit.DIAMONDS for c in cards)),
}


def their_points(hearts, *, took_queen):
    """What OpenSpiel makes of these hearts: it adds 13 for Q♠, and rewards taking everything."""
    points = [count + 13 * (seat == took_queen) for seat, count in enumerate(hearts)]
    return [26 - each for each in points] if 26 in points else points


def difference(seed):
    """The first thing that the two disagree on in one deal, or None."""
    random, theirs = Random(seed), THEIRS.new_initial_state()
    while theirs.is_chance_node():
        theirs.apply_action(random.choice(theirs.legal_actions()))
    cards = [Card.parse(theirs.action_to_string(0, action)) for action in range(52)]
    dealt = [cards[action] for action in theirs.history()[-52:]]
    hands = tuple(frozenset(dealt[seat::4]) for seat in range(4))
    state = ours.State(seed=0, deal=0, hands=hands, scores=(0,) * 4, turn=theirs.current_player())
    for played in range(52):
        if state.turn != theirs.current_player():
            return f"seed {seed}, card {played}: seat {state.turn}, not {theirs.current_player()}"
        legal = set(ours.legal_actions(ours.observe(state, state.turn)))
        if played == 0:  # OpenSpiel has no option to open with anything but a club.
            legal = {card for card in legal if card.suit is Suit.CLUBS}
        if legal != (expected := {cards[action] for action in theirs.legal_actions()}):
            return f"seed {seed}, card {played}: may play {sorted(legal)}, not {sorted(expected)}"
        action = random.choice(theirs.legal_actions())
        trick = (*state.trick, cards[action])
        theirs.apply_action(action)
        state, events = ours.apply(state, state.turn, cards[action])
        if len(trick) == 4 and Card.parse("QS") in trick:
            took_queen = next(event.seat for event in events if isinstance(event, TookTrick))
    points = their_points(state.scores, took_queen=took_queen)
    expected = [26 - round(reward) for reward in theirs.returns()]
    return None if points == expected else f"seed {seed}: points {points}, not {expected}"


def first_difference():
    return next(filter(None, map(difference, range(DEALS))), None)


def main():
    if found := first_difference():
        sys.exit(f"Joker Hearts differs from OpenSpiel: {found}")
    print(f"Joker Hearts agrees with OpenSpiel on {DEALS * 13:,} tricks in {DEALS:,} deals.")
    for fault, (name, wrong) in FAULTS.items():
        with patch.object(ours, name, wrong):
            if not (found := first_difference()):
                sys.exit(f"The comparison missed a planted fault: {fault}")
        print(f"  Found the planted fault that {fault}: {found}")


if __name__ == "__main__":
    main()
