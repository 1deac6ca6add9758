"""Bots that do as a test tells them."""

import jackpot as jp
from support.positions import position


class Script:
    """A factory and its own bot. It gives its answers in turn, then ``None``, and logs its wakes.

    An answer may be a function of the view, or an exception to raise.
    """

    def __init__(self, *answers):
        self.answers, self.wakes = list(answers), []

    def __call__(self, rng):
        return self

    def act(self, view, news):
        self.wakes.append((view, news))
        answer = self.answers.pop(0) if self.answers else None
        if isinstance(answer, Exception):
            raise answer
        return answer(view) if callable(answer) else answer

    @property
    def times(self):
        return [view.clock for view, _ in self.wakes]


def always(answer):
    """A factory of bots that answer every wake with ``answer(view)``."""

    class Always:
        def __init__(self, rng):
            pass

        def act(self, view, news):
            return answer(view)

    return Always


def arranged_table(
    bots=None, *, start=0, reaction=(1, 1), idle_pass=None, outage=None, seed=None, **options
):
    """A table in the standard position, whose bots take a second to react, and that can leap."""
    pace = jp.Pace(reaction=reaction, idle_pass=idle_pass, outage=outage)
    return jp.Table(state=position(**options), bots=bots, start=start, pace=pace, seed=seed)
