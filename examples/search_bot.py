"""A bot that searches imagined games. Run this file to see a short match."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

import jackpot as jp
from jackpot.arena import match
from jackpot.bots import Bluffer, CardTracker, TellReader

WORLDS = 20
LAPS = 4
MARGIN = 3  # So few worlds are noisy: a move must beat the Bluffer's by more than this.

Move = TypeVar("Move")


class SearchBot:
    """A Bluffer says when to act. A search picks which card to pass, and whom to suspect."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.cards = CardTracker()
        self.reader = TellReader(self.cards)
        self.bluffer = Bluffer(rng)

    def act(self, view: jp.Observation, news: Sequence[jp.Event]) -> jp.PlayerAction | None:
        self.reader.update(view, news)  # It updates the tracker too.
        action = self.bluffer.act(view, news)
        if isinstance(action, jp.Suspect):
            suspects = [legal for legal in jp.legal_actions(view) if isinstance(legal, jp.Suspect)]
            return self.best(action, suspects, self.stops)
        if isinstance(action, jp.Pass) and not jp.four_in(view.hand):
            others = {card.suit: card for card in view.hand if card.suit is not action.card.suit}
            return self.best(action, [jp.Pass(view.seat, c) for c in others.values()], self.race)
        return action

    def best(
        self, usual: Move, others: list[Move], score: Callable[[jp.GameState, Move], int]
    ) -> Move:
        """Every move meets the same worlds, so that luck cancels out."""
        named = self.reader.named()
        worlds = [self.cards.imagine(self.rng, named=named) for _ in range(WORLDS)]
        totals = {move: sum(score(world, move) for world in worlds) for move in (usual, *others)}
        totals[usual] += MARGIN
        return max(totals, key=lambda move: totals[move])

    def stops(self, state: jp.GameState, choice: jp.Suspect) -> bool:
        """Whether this suspect cancels the call."""
        return jp.apply(state, choice, state.clock).beat is None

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
