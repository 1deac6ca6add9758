"""Each bot as the partner of a person who knows no conventions, and who sits in seat 0."""

import pytest

import jackpot as jp
from jackpot.bots import Bluffer, Collector, Expert, Reader, level

COVERING = [Bluffer, Reader, Expert, level(3), level(6)]
ALL = [Collector, level(1), *COVERING]
SEEDS = range(6)

FOUR = "2H 5H 9H KH"
NO_FOURS = ["AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S", "7D 7H 7S 9C", "8D 8H 8S TC"]
NO_FOURS += ["9D TH TS JC", "JD JH JS QC"]


def table_for(
    bot, seed, *, players=4, sign="cap", four_at=0, pace=jp.Pace(), stock="2S 2C", **options
):
    """People hold the other team's seats too. Seat 1 has five cards, and never passes."""
    hands = NO_FOURS[: players - 1]
    hands.insert(four_at, FOUR)
    hands[1] += " 3C"
    rules = jp.Rules(players=players, **options)
    state = jp.arrange(rules, hands, signs=(sign, "sip"), stock=stock)
    bots = dict.fromkeys(jp.partners(0, players), bot)
    return jp.Table(state=state, bots=bots, seed=seed, pace=pace)


def heard(table, kind):
    return [event for event in table.news(0) if isinstance(event, kind)]


@pytest.mark.parametrize("players", [4, 6, 8])
@pytest.mark.parametrize("sign", ["cap", "cap yawn", "cap cap yawn"])
@pytest.mark.parametrize("bot", ALL)
def test_a_sign_is_called_however_slowly_it_is_fired(bot, sign, players):
    for seed in SEEDS:
        table = table_for(bot, seed, players=players, sign=sign)
        for number, tell in enumerate(sign.split()):
            table.submit(0, jp.Fire(0, tell), 0.1 + 0.4 * seed + 20 * number)
        table.advance(table.state.clock + 9)
        assert [(call.target, call.won) for call in heard(table, jp.CallSettled)][:1] == [(0, True)]


@pytest.mark.parametrize("players", [4, 8])
@pytest.mark.parametrize("bot", COVERING)
def test_a_sign_is_covered_before_the_call(bot, players):
    for seed in SEEDS:
        table = table_for(bot, seed, players=players)
        table.submit(0, jp.Fire(0, "cap"), 30)
        table.advance(34)
        (call,) = heard(table, jp.Called)
        covers = [f for f in heard(table, jp.Fired) if f.seat != 0 and 30 <= f.at <= call.at]
        assert covers
        assert "cap" not in [fired.tell for fired in covers]


@pytest.mark.parametrize(
    ("window", "reaction"), [(1, (0.3, 1)), (2, (0.3, 1.2)), (4, (3, 3)), (15, (6, 12))]
)
@pytest.mark.parametrize("bot", COVERING)
def test_cover_never_makes_the_call_late(bot, window, reaction):
    for seed in SEEDS:
        table = table_for(bot, seed, call_window=window, pace=jp.Pace(reaction=reaction))
        table.submit(0, jp.Fire(0, "cap"), 100)
        table.advance(104 + window)
        assert heard(table, jp.CallSettled)[0].won


@pytest.mark.parametrize("bot", ALL)
def test_a_late_sign_is_not_called(bot):
    table = table_for(bot, 0, call_window=1, pace=jp.Pace(reaction=(1.001, 1.001)))
    table.submit(0, jp.Fire(0, "cap"), 30)
    table.advance(90)
    assert not heard(table, jp.Called)


@pytest.mark.parametrize("bot", ALL)
def test_a_sign_is_stale_once_its_player_is_caught(bot):
    for seed in SEEDS:
        table = table_for(bot, seed, players=6, sign="cap yawn")
        for action in jp.Fire(0, "cap"), jp.Fire(0, "yawn"), jp.Suspect(1, 0):
            table.submit(action.seat, action, 30)
        assert table.view(0).signed
        table.advance(90)
        assert not heard(table, jp.Called)


@pytest.mark.parametrize(("sign", "before"), [("wink wink", "wink wink"), ("cap wink", "cap")])
@pytest.mark.parametrize("bot", ALL)
def test_one_tell_after_a_catch_can_complete_a_sign(bot, sign, before):
    table = table_for(bot, 0, sign=sign, stock="3H 4H")  # The catch draws another four.
    for tell in before.split():
        table.submit(0, jp.Fire(0, tell), 30)
    table.submit(1, jp.Suspect(1, 0), 30)
    table.advance(35)
    assert not heard(table, jp.Called)
    table.submit(0, jp.Fire(0, "wink"), 35)
    table.advance(48)
    assert [(call.target, call.won) for call in heard(table, jp.CallSettled)][:1] == [(0, True)]


@pytest.mark.parametrize("bot", ALL)
def test_a_bot_that_takes_over_knows_that_a_sign_is_stale(bot):
    table = table_for(None, 0)
    table.submit(0, jp.Fire(0, "cap"), 1)
    table.submit(1, jp.Suspect(1, 0), 2)
    table.set_bot(2, bot, 3)
    table.advance(10)
    assert not heard(table, jp.Called)
    table.submit(0, jp.Fire(0, "cap"), 11)
    table.advance(14)
    assert heard(table, jp.Called)


@pytest.mark.parametrize("bot", ALL)
def test_a_begun_sign_is_left_alone_even_by_a_bot_with_a_four(bot):
    for seed in SEEDS:
        table = table_for(bot, seed, players=8, sign="cap yawn", four_at=2)
        table.submit(0, jp.Fire(0, "cap"), 0)
        while not heard(table, jp.Called):
            table.advance(table.next_wakeup)
        assert not heard(table, jp.SignChanged)


@pytest.mark.parametrize("sign", ["cap", "cap yawn nod"])
@pytest.mark.parametrize("bot", ALL)
def test_a_bot_with_a_four_signs_soon_so_that_the_person_can_call(bot, sign):
    for seed in SEEDS:
        table = table_for(bot, seed, sign=sign, four_at=2)
        table.advance(10)
        table.submit(0, jp.Call(0), 10)
        table.advance(14)
        assert heard(table, jp.CallSettled)[0].won


@pytest.mark.parametrize("players", [4, 8])
@pytest.mark.parametrize("bot", ALL)
def test_bots_fall_quiet_while_a_person_thinks(bot, players):
    for seed in SEEDS:
        pace = jp.Pace(reaction=[(0, 0), (0.3, 1.2), (5, 20)][seed % 3])
        table = table_for(bot, seed, players=players, four_at=2, call_window=1, pace=pace)
        for _ in range(20_000):
            if table.next_wakeup is None or table.state.beat:
                break
            table.advance(table.next_wakeup)
        else:
            pytest.fail("the bots never stopped waking")


@pytest.mark.parametrize("bot", ALL)
def test_a_plain_partner_never_has_a_sign_to_relearn_and_never_misfires(bot):
    record = jp.play(
        jp.Rules(players=6), [Collector, Reader, bot, Reader, bot, Reader], seed=1, rounds=4
    )
    sign = None
    for _, action, state in record.steps():
        if isinstance(action, jp.Deal):
            sign = state.signs[0]
        assert state.signs[0] == sign
        assert not [e for e in state.events if isinstance(e, jp.CallSettled) and not e.won]


@pytest.mark.parametrize("bot", [Reader, Expert, level(1), level(6)])
def test_a_bot_that_is_caught_withdraws_its_sign(bot):
    table = table_for(bot, 0, four_at=2)
    table.submit(1, jp.Suspect(1, 0), 8)
    assert table.view(0).signed
    table.submit(1, jp.Suspect(1, 2), 8)
    table.advance(11)
    assert (table.view(0).signed, table.view(0).sign) == ((), ("cap",))


def changes_seen(table):
    return [event for event in heard(table, jp.SignChanged) if event.team is jp.Team.A]


@pytest.mark.parametrize(("players", "person"), [(4, 0), (4, 2), (8, 0), (8, 4), (8, 6)])
@pytest.mark.parametrize("bot", [Reader, Expert, level(7)])
def test_beside_a_person_only_the_seats_before_theirs_set_the_sign_once(bot, players, person):
    bots = dict(enumerate([bot, Reader] * (players // 2))) | {person: Collector}
    table = jp.Table(jp.Rules(players=players), bots=bots, seed=1, start=0)
    table.advance(300)
    assert table.state.moves > 200
    assert [change.seat for change in changes_seen(table)] == [*range(0, person, 2)]


@pytest.mark.parametrize("bot", [Reader, Expert])
def test_beside_a_person_a_sign_is_hidden_in_a_burst_that_a_tell_cued(bot):
    first_to_fire = set()
    for seed in range(12):
        table = table_for(bot, seed, players=8, four_at=2)
        while not heard(table, jp.Called):
            table.advance(table.next_wakeup)
        (sign,) = [fired for fired in heard(table, jp.Fired) if fired.tell == "cap"]
        burst = [fired.seat for fired in heard(table, jp.Fired) if abs(fired.at - sign.at) < 2]
        first_to_fire.add(burst[0])
        assert not heard(table, jp.SignChanged)
    assert first_to_fire == {2, 4, 6}


def test_a_bot_among_people_soon_stops_spending_tells_on_cues():
    record = jp.play(jp.Rules(word="X" * 16), [Reader, *[Collector] * 7], seed=1)
    with_a_four = [
        action.tell in state.signs[0]
        for _, action, state in record.steps()
        if isinstance(action, jp.Fire) and action.seat == 0 and jp.four_in(state.hands[0])
    ]
    assert with_a_four.count(True) > 2
    assert with_a_four.count(False) <= 2


def test_cues_stop_soon_after_a_person_takes_a_seat():
    table = jp.Table(jp.Rules(word="X" * 12), bots=[Reader, Collector] * 4, seed=1, start=0)
    table.advance(60)
    before = len(changes_seen(table))
    assert before > 4
    table.set_bot(2, Collector, 60)
    table.advance(3600)
    assert table.state.deals >= 12
    assert len(changes_seen(table)) - before <= 4
