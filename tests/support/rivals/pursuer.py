"""`Drainer`, with a search that knows when Champion stops collecting, and what it then passes.

Drainer expects a Champion to collect, so any other pass would throw it off. This rival shows
whether spreading holds against a team that expects it. Only Champion's private draws are unknown.
"""

import jackpot as jp
from support.rivals.drainer import Drainer, collecting, risks


def spreading(hands, shown, ages, seat):
    """The suit that the Champion in this seat is likeliest to pass."""
    ahead = [(seat + place) % len(hands) for place in (1, 2, 3)]
    risk, hand = risks(shown[ahead[0]]), hands[seat]

    def cost(suit):
        return risk[suit], sum(hands[each][suit] for each in ahead) - hand[suit]

    return min((suit for suit in range(4) if hand[suit]), key=cost)


class Pursuer(Drainer):
    """Counts the catches of the round, as Champion does."""

    catches = 0

    def hear(self, event, view):
        if isinstance(event, jp.Dealt):
            self.catches = 0
        elif isinstance(event, jp.Suspected) and jp.team_of(event.seat) is not view.team:
            self.catches += event.caught
        super().hear(event, view)

    def answer(self, view):
        ahead = view.score[view.team] > view.score[view.team.other]
        spreads = self.catches >= (1 if ahead else 2) or not view.tells_left[view.seat - 1]
        return spreading if spreads else collecting
