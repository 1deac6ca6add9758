"""Every shipped bot keeps the contract, and each way of breaking it is caught."""

import itertools
import random

import pytest

import jackpot as jp
from jackpot import bots
from jackpot.bots import Collector
from jackpot.testing import check_bot

SHIPPED = [name for name in bots.__all__ if isinstance(getattr(bots, name), jp.Bot)]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_bot_passes(name):
    check_bot(getattr(bots, name))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_bot_survives_restarts(name):
    check_bot(getattr(bots, name), games=4, restarts=True)


def test_the_five_shipped_bots_are_among_those_checked():
    assert {"RandomBot", "Collector", "Bluffer", "Reader", "Expert"} <= set(SHIPPED)


def collector_but(quirk):
    """A Collector, except when the quirk has an answer."""

    class Broken:
        def __init__(self, rng):
            self.sound = Collector(rng)

        def act(self, view, news):
            usual = self.sound.act(view, news)
            return quirk(view) or usual

    return Broken


def failure(factory):
    with pytest.raises(jp.BotError) as caught:
        check_bot(factory)
    return caught.value


def passes_in_a_beat(view):
    return view.beat and view.holder == view.seat and jp.Pass(view.seat, view.hand[0])


def assumes_eight_seats(view):
    if view.beat and view.beat.team != view.team and view.beat.suspects_left:
        return view.suspects_left[view.seat] and jp.Suspect(view.seat, (view.seat + 3) % 8)
    return None


def assumes_four_seats(view):
    return not view.beat and any(s.seat != view.seat for s in view.signed) and jp.Call(view.seat)


def assumes_a_tell(view):
    return view.tells_left[view.seat] == 6 and jp.Fire(view.seat, "wink")


def assumes_six_tells(view):
    return sum(f.seat == view.seat for f in view.tell_log) < 2 and jp.Fire(view.seat, view.sign[0])


def assumes_a_suspect_in_each_beat(view):
    first = view.beat and view.beat.suspects_left == view.rules.suspects_per_beat
    if first and view.beat.team != view.team and view.suspects_left[view.seat]:
        return jp.Suspect(view.seat, jp.next_seat(view.seat, view.rules.players))
    return None


def assumes_long_signs(view):
    fresh = view.may_set_sign and len(view.sign) == 1
    return fresh and jp.SetSign(view.seat, view.tells[:2])


def assumes_free_sign_changes(view):
    return not view.beat and view.sign != view.tells[:1] and jp.SetSign(view.seat, view.tells[:1])


@pytest.mark.parametrize(
    ("quirk", "reason"),
    [
        (passes_in_a_beat, jp.Reason.PASS_IN_BEAT),
        (assumes_eight_seats, jp.Reason.NO_SUCH_SEAT),
        (assumes_four_seats, jp.Reason.TARGET_NEEDED),
        (assumes_a_tell, jp.Reason.TELL_NOT_ON_TABLE),
        (assumes_six_tells, jp.Reason.NO_TELLS_LEFT),
        (assumes_a_suspect_in_each_beat, jp.Reason.NO_BEAT_SUSPECTS_LEFT),
        (assumes_long_signs, jp.Reason.SIGN_LENGTH),
        (assumes_free_sign_changes, jp.Reason.NO_SIGN_CHANGES_LEFT),
    ],
)
def test_an_illegal_answer_is_raised_with_its_view(quirk, reason):
    error = failure(collector_but(quirk))
    assert error.__cause__.reason is reason
    assert error.answer == quirk(error.view)
    assert jp.refusal(error.record.final, error.answer, error.view.clock) is reason
    assert "of check_bot, under jp.Rules(" in error.__notes__[0]


def test_a_bot_that_assumes_a_sign_of_one_tell_meets_a_longer_one():
    def quirk(view):
        (_,) = view.sign

    error = failure(collector_but(quirk))
    assert type(error.__cause__) is ValueError
    assert len(error.view.sign) > 1


def test_a_bot_that_never_calls_still_meets_a_beat():
    class OnlyPasses:
        def __init__(self, rng):
            pass

        def act(self, view, news):
            return jp.Pass(view.seat, view.hand[0]) if view.holder == view.seat else None

    assert failure(OnlyPasses).view.phase is jp.Phase.BEAT


def test_a_bot_that_never_passes_does_not_end_its_games():
    assert "never passes" in str(failure(collector_but(lambda view: jp.Wait(10**9))))


def test_chance_from_elsewhere_is_caught():
    elsewhere = random.Random(0)
    error = failure(lambda rng: Collector(elsewhere))
    assert "answered differently" in str(error)
    assert jp.refusal(error.record.final, error.answer, error.view.clock) is None


def test_memory_of_an_earlier_game_is_caught():
    wakes = itertools.count()
    error = failure(collector_but(lambda view: next(wakes) == 0 and jp.Wait(1)))
    assert "answered differently" in str(error)


class Sound:
    """Waits for a time that follows from its news, and from a draw that its constructor made."""

    def __init__(self, rng):
        self.rng, self.collector = rng, Collector(rng)
        self.salt, self.memory = rng.random(), 0

    def act(self, view, news):
        answer = self.collector.act(view, news)
        self.remember(view, news, answer)
        return answer or jp.Wait(1 + (self.salt + self.memory) % 1)

    def remember(self, view, news, answer):
        for event in news:
            self.memory = event.at


class CountsWakes(Sound):
    def remember(self, view, news, answer):
        self.memory += 0.01


class DatesNewsByTheView(Sound):
    def remember(self, view, news, answer):
        if any(isinstance(event, jp.Dealt) for event in news):
            self.memory = view.clock


class KeepsItsAnswer(Sound):
    def remember(self, view, news, answer):
        if isinstance(answer, jp.Pass):
            self.memory = answer.card.rank / 20


class KeepsADraw(Sound):
    def remember(self, view, news, answer):
        self.memory = self.memory or self.rng.random()


class ExpectsOneDealAtATime(Sound):
    def remember(self, view, news, answer):
        if deals := [event for event in news if isinstance(event, jp.Dealt)]:
            (_,) = deals


def test_a_memory_that_follows_from_the_news_survives_restarts():
    check_bot(Sound, games=6, restarts=True)


@pytest.mark.parametrize(
    "bot", [CountsWakes, DatesNewsByTheView, KeepsItsAnswer, KeepsADraw, ExpectsOneDealAtATime]
)
def test_any_other_memory_is_caught_but_only_if_asked(bot):
    check_bot(bot, games=2)
    with pytest.raises(jp.BotError, match="memory must follow from its news") as caught:
        check_bot(bot, games=2, restarts=True)
    error = caught.value
    assert error.record.final.clock <= error.view.clock
    if bot is ExpectsOneDealAtATime:
        assert type(error.__cause__) is ValueError
    else:
        assert f"Restarted, {error.answer!r}" in error.__notes__[0]


def test_the_fixed_tables_have_budgets_of_sign_changes():
    budgets = set()
    check_bot(collector_but(lambda view: budgets.add(view.rules.sign_changes_per_round)), games=18)
    assert budgets == {None, 0, 1, 3}


def test_it_plays_every_size_of_table_and_the_seed_picks_the_later_options():
    def tables(seed):
        seen = set()
        check_bot(collector_but(lambda view: seen.add(view.rules)), games=20, seed=seed)
        return seen

    first = tables(0)
    assert {rules.players for rules in first} == {4, 6, 8}
    assert first != tables(1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"factory": Collector(random.Random(0))}, "must be a class or a function"),
        ({"factory": Collector, "games": 0}, "games must be from 1"),
        ({"factory": Collector, "seed": "7"}, "seed must be a whole number"),
        ({"factory": Collector, "restarts": "no"}, "restarts must be True or False"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    with pytest.raises(jp.InvalidValue, match=words):
        check_bot(**arguments)


def test_a_bot_that_polls_is_told_why_that_is_slow(capsys):
    class Poller(Collector):
        def act(self, view, news):
            return super().act(view, news) or jp.Wait(0)

    check_bot(Poller, games=9)
    assert capsys.readouterr().err.count("answers Wait(0)") == 1
