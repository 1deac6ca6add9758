"""A bot can ask how quickly its table reacts."""

import jackpot as jp
from jackpot.bots import Collector
from jackpot.testing import check_bot


def test_a_bot_is_told_the_reaction_time_before_it_wakes_and_again_when_it_is_rebuilt():
    told = []

    class Asking(Collector):
        reaction = None

        def set_reaction(self, shortest, longest):
            self.reaction = shortest, longest

        def act(self, view, news):
            assert self.reaction
            told.append(self.reaction)
            return super().act(view, news)

    table = jp.Table(jp.Rules(players=4), bots=[Asking] * 4, pace=jp.Pace(reaction=(1, 2)), seed=1)
    table.advance(5)
    before = len(told)
    jp.Table.restore(table.snapshot(), bots=Asking).advance(10)
    assert 0 < before < len(told)
    assert set(told) == {(1, 2)}
    check_bot(Asking, games=1, restarts=True)
