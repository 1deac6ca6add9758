"""Teams that were written against Champion, by reading its source.

They play fair: each seat has only its own view, news and generator. As Champions do, partners name
the suits that they are given by how long they hold a card, and so count each opponent's hand.
"""

import jackpot as jp
from support.rivals.ambush import Ambush
from support.rivals.feint import Feint
from support.rivals.hold_code import HoldCode
from support.rivals.team_count import TeamCount


class Stonewall:
    """Plays for a draw, and never calls.

    It keeps back the suits that would make a four. Champion signs one even when it is known, and
    never baits with its last tells. So each four is caught only once its sign has cost a tell.
    """

    def __init__(self, rng):
        self.rng, self.count = rng, None

    def sit_down(self, view):
        self.count, self.code = TeamCount(view), HoldCode(view)
        self.ambush = Ambush(view, self.count)

    def act(self, view, news):
        if self.count is None:
            self.sit_down(view)
        self.update(view, news)
        if view.beat:
            return self.ambush.bid(view, self.rng)
        if view.holder != view.seat:
            return self.play(view)
        if self.code.slot is None:
            self.code.choose_slot(self.offers_cover(view))
        if delay := self.code.delay(view.clock):
            answer = self.play(view) or jp.Wait(delay)
            return jp.Wait(min(delay, answer.seconds)) if isinstance(answer, jp.Wait) else answer
        suit = self.suit_to_pass(view)
        return jp.Pass(view.seat, next(card for card in view.hand if card.suit is suit))

    def update(self, view, news):
        for event in news:
            self.count.hear(event, self.code.hear(event))
            self.ambush.hear(event)

    def play(self, view):
        """Anything but a pass."""
        return self.ambush.catch(view)

    def offers_cover(self, view):
        return False

    def suit_to_pass(self, view):
        """The suit that the next seat is least likely to make a four of."""

        def gift(suit):
            _, _, two, three, *_ = self.count.theirs.lengths(suit)
            return three + two / 4

        return min((card.suit for card in view.hand), key=gift)


class Framer(Stonewall):
    """Suspects as `Stonewall` does, and frames an innocent partner to get its own calls through.

    Champion's count trusts that nobody passes the suit that they collect, and its suspects follow
    that count by fixed bars. So a Framer passes that suit once, which hides the four that it makes
    later, and draws the spare suspects with hands that only look like a four. It signs when a
    partner looks the likelier, and that partner's watcher takes the beat's suspect.
    """

    def sit_down(self, view):
        super().sit_down(view)
        self.feint = Feint(view, self.count, self.code)

    def update(self, view, news):
        super().update(view, news)
        self.feint.update(view, news)

    def play(self, view):
        feint, rng = self.feint, self.rng
        return super().play(view) or feint.follow(view, rng) or feint.start(view, rng)

    def offers_cover(self, view):
        return self.feint.offers_cover(view, self.suit_to_pass(view))

    def suit_to_pass(self, view):
        return self.feint.suit_to_pass(view, self.rng)


class Pouncer(Framer):
    """A `Framer` that catches a certain four at once, so that Champion does the same to it.

    Each such catch brings a Pouncer two hidden cards for nothing, and its attack lives on those.
    """

    def play(self, view):
        watched = self.count.watched
        if self.count.theirs.certain and view.suspects_left[view.seat] and view.tells_left[watched]:
            return jp.Suspect(view.seat, watched)
        return super().play(view)


class EagerFramer(Framer):
    """A `Framer` that catches a certain four at once, even from a seat with no tells left."""

    def play(self, view):
        if self.count.theirs.certain and view.suspects_left[view.seat]:
            return jp.Suspect(view.seat, self.count.watched)
        return super().play(view)
