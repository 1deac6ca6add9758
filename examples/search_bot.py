"""A bot that picks each pass by playing imagined games. Run this file to see a short match."""

from collections.abc import Sequence
from random import Random

import jackpot as jp
from jackpot.arena import match
from jackpot.bots import Bluffer, CardTracker

WORLDS = 20
LAPS = 4


class SearchBot:
    """Leaves tells, calls and suspects to a Bluffer, and searches only for the pass."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.cards = CardTracker()
        self.bluffer = Bluffer(rng)

    def act(self, view: jp.Observation, news: Sequence[jp.Event]) -> jp.PlayerAction | None:
        self.cards.update(view, news)
        action = self.bluffer.act(view, news)
        if not isinstance(action, jp.Pass) or jp.four_in(view.hand):
            return action
        # Every choice meets the same worlds, so that luck cancels out. Only suits differ.
        worlds = [jp.imagine(view, self.rng, known=self.cards.known) for _ in range(WORLDS)]
        choices = {card.suit: jp.Pass(view.seat, card) for card in view.hand}.values()
        return max(choices, key=lambda choice: sum(self.race(world, choice) for world in worlds))

    def race(self, state: jp.GameState, choice: jp.Pass) -> int:
        """1 if our team is the first to a four after this pass, -1 if theirs is, or else 0."""
        action = choice
        for _ in range(LAPS * state.rules.players):
            state = jp.apply(state, action, state.clock)
            if state.phase is not jp.Phase.PLAYING or state.holder is None:
                break
            hand = state.hands[state.holder]
            if jp.four_in(hand):
                return 1 if jp.team_of(state.holder) is jp.team_of(choice.seat) else -1
            action = jp.Pass(state.holder, self.spare(hand))
        return 0

    def spare(self, hand: Sequence[jp.Card]) -> jp.Card:
        suits = [card.suit for card in hand]
        return min(hand, key=lambda card: suits.count(card.suit) + self.rng.random())


if __name__ == "__main__":
    print(match(SearchBot, Bluffer, games=4, rules=jp.Rules(players=4, word="WIN")))
