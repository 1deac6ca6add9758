"""A live table: its clock, its news and what it accepts."""

import weakref

import pytest
from support.positions import HANDS, TELLS, cards, position
from support.scripted import Script, arranged_table

import jackpot as jp
from jackpot import Call, Fire, Pass, Phase, Reason, SetSign, Suspect
from jackpot.bots import Bluffer, Collector

FOUR = jp.Rules(players=4)


def refused(table, *arguments, **options):
    before = table.record
    with pytest.raises(jp.IllegalAction) as caught:
        table.submit(*arguments, **options)
    assert table.record == before
    return caught.value.reason


@pytest.mark.parametrize("start", [0, 0.0055, -9_999.5, 1_798_000_000.123])
def test_a_game_is_the_same_however_often_advance_is_called(start):
    rules, bots = jp.Rules(players=4, word="WIN"), [Bluffer, Collector] * 2
    played = jp.play(rules, bots, seed=3)
    once, often, exact = (jp.Table(rules, seed=3, bots=bots, start=start) for _ in range(3))
    once.advance(start + 10**6)
    for step in range(round(played.final.clock * 20) + 2):
        often.advance(start + step * 0.05)
    while exact.next_wakeup is not None:
        exact.advance(exact.next_wakeup)
    assert once.record == often.record == exact.record == played
    assert once.state == list(played.steps())[-1][2]
    assert once.state.phase is Phase.OVER


def test_the_first_deal_is_due_at_the_start_and_the_next_after_a_rest():
    table = jp.Table(FOUR, seed=1, start=100, tells=TELLS)
    table.advance(99)
    assert (table.state.deals, table.next_wakeup, table.frame(0, 99).next_deal_at) == (0, 100, 0)
    table.submit(1, Call(1), 102)
    assert (table.state.tells, table.news(0)[0].at) == (tuple(TELLS.split()), 0)
    assert (table.next_wakeup, table.frame(0, 102).next_deal_at) == (106, None)
    table.advance(108.999)
    assert (table.state.phase, table.frame(0, 108).next_deal_at) == (Phase.BETWEEN_ROUNDS, 9)
    table.advance(500)
    assert [(clock, type(action)) for clock, action in table.record.actions] == [
        (0, jp.Deal),
        (2, Call),
        (6, jp.Tick),
        (9, jp.Deal),
    ]
    assert table.next_wakeup is None


def test_a_table_is_freed_as_soon_as_it_is_dropped():
    table = jp.Table(FOUR, seed=1, bots=[Collector] * 4)
    table.set_bot(0, Collector, 9, after=5)
    runner = weakref.ref(table._runner)
    del table
    assert runner() is None


def test_a_clock_that_steps_back_counts_as_the_last_one():
    table = arranged_table(start=50)
    table.advance(60)
    table.submit(0, Fire(0, "cap"), 3)
    assert (table.state.clock, table.game_time(55), table.game_time(61)) == (10, 10, 11)


def test_game_time_goes_on_from_a_given_state():
    table = arranged_table(clock=-40, start=7)
    table.submit(0, Pass(0, "3C"), 8)
    assert table.state.clock == -39
    assert table.record.start == position(clock=-40)


def test_news_is_redacted_and_one_cursor_serves_every_seat():
    table = arranged_table()
    cursor = table.cursor
    table.submit(0, Pass(0, "3C"), 1)
    assert (cursor, table.cursor, table.news(1, since=2)) == (1, 2, ())
    assert [table.news(seat, cursor)[0].card for seat in (1, 2, None)] == [*cards("3C"), None, None]
    assert table.news(3) == jp.news(position(), 3) + jp.news(table.state, 3)
    assert table.view(1) == jp.observe(table.state, 1)


def test_submit_refuses_a_hosts_a_bots_and_another_seats_action():
    table = arranged_table({1: Script()})
    assert refused(table, 0, jp.Deal(), 0) is refused(table, 0, jp.Tick(), 0) is Reason.HOST_ACTION
    assert refused(table, 1, Fire(1, "cap"), 0) is Reason.BOT_SEAT
    assert refused(table, 2, Pass(0, "3C"), 0) is Reason.WRONG_SEAT
    assert refused(table, 2, Pass(2, "2D"), 0) is Reason.NOT_HOLDER


def test_a_late_action_is_refused_but_the_beat_is_settled():
    table = arranged_table()
    table.submit(2, Call(2), 0)
    with pytest.raises(jp.IllegalAction, match="Wait for the deal"):
        table.submit(1, Suspect(1, 0), 4)
    assert table.state.score == (0, 1)


@pytest.mark.parametrize("call", [Call(2), Call(2, 0)])
def test_a_call_is_held_back_if_its_target_was_caught_after_what_the_caller_saw(call):
    table = arranged_table()
    seen = table.cursor
    table.submit(1, Suspect(1, 0), 1)
    assert refused(table, 2, call, 2, seen=seen) is Reason.STALE_CALL
    assert refused(table, 1, Call(1, 0), 2, seen=seen) is Reason.NOT_A_TEAMMATE
    table.submit(2, call, 2, seen=table.cursor)
    assert table.state.phase is Phase.BEAT


def test_a_call_meant_for_the_last_round_does_not_land_in_the_next():
    table = arranged_table()
    table.submit(1, Call(1), 0)
    seen = table.cursor
    table.advance(8)
    assert refused(table, 2, Call(2), 8, seen=seen) is Reason.STALE_ACTION


def test_a_miss_or_another_players_catch_does_not_make_a_call_stale():
    table = arranged_table()
    table.submit(1, Suspect(1, 0), 1)
    table.submit(1, Suspect(1, 2), 1)
    table.submit(0, Call(0), 2, seen=0)
    assert table.state.phase is Phase.BEAT


@pytest.mark.parametrize(
    ("hand", "passed"),
    [("2H 5H 9H KH AC", "AC"), ("2H 5H 9H KH AH", "2H"), ("2H 5H 9H KC QD", "QD")],
)
def test_an_idle_pass_never_breaks_a_four(hand, passed):
    table = arranged_table(hands=[hand, *HANDS[1:]], idle_pass=10, start=100)
    table.submit(0, SetSign(0, "nod"), 105)
    assert (table.frame(0, 105).idle_pass_at, table.next_wakeup) == (10, 110)
    table.advance(119)
    assert table.record.actions[1:] == ((10, Pass(0, passed)),)
    assert table.frame(0, 119).idle_pass_at == 20


def test_the_idle_pass_waits_out_a_beat_and_starts_afresh():
    table = arranged_table(idle_pass=10)
    table.submit(2, Call(2), 9)
    assert table.frame(0, 9).idle_pass_at is None
    table.submit(1, Suspect(1, 0), 12)
    assert (table.state.passes, table.frame(0, 12).idle_pass_at) == (0, 22)
    assert arranged_table().frame(0, 0).idle_pass_at is None


def test_game_time_stands_still_in_a_pause():
    table = arranged_table(start=100)
    table.submit(2, Call(2), 101)
    table.pause(102)
    table.pause(150)
    table.advance(200)
    assert (table.paused, table.next_wakeup, table.game_time(200)) == (True, None, 2)
    assert refused(table, 1, Suspect(1, 0), 250) is Reason.PAUSED
    table.unpause(300)
    table.unpause(301)
    assert (table.paused, table.next_wakeup, table.game_time(301)) == (False, 303, 3)


def test_a_table_that_is_opened_paused_deals_when_it_is_let_go():
    table = jp.Table(FOUR, bots=[Collector] * 4, paused=True)
    table.advance(5)
    table = jp.Table.restore(table.snapshot(), Collector)
    assert (table.state.deals, table.next_wakeup) == (0, None)
    table.unpause(1e9)
    table.advance(1e9)
    assert table.record.actions == ((0, jp.Deal()),)


@pytest.mark.rule("E4", "E5")
@pytest.mark.parametrize(("team", "winner"), [("a", jp.Team.B), (None, None)])
@pytest.mark.parametrize("paused", [False, True])
def test_a_host_can_end_the_game_for_a_team_or_for_nobody(team, winner, paused):
    table = arranged_table({1: Script(Fire(1, "tap"))}, idle_pass=20)
    if paused:
        table.pause(2)
    table.concede(team, 2)
    assert (table.state.phase, table.state.winner, table.next_wakeup) == (Phase.OVER, winner, None)
    assert table.record.sources == ("bot", "host")
    with pytest.raises(jp.IllegalAction, match="The game is over"):
        table.concede(team, 3)


@pytest.mark.parametrize("name", ["pace", "paused", "idle_pass_at", "next_deal_at", "bots"])
def test_setting_an_attribute_is_refused_since_it_would_do_nothing(name):
    for host in (jp.Table(), jp.Room(people=range(8))):
        with pytest.raises(AttributeError):
            setattr(host, name, jp.Pace())


def test_pauses_do_not_change_a_game_of_bots():
    table = jp.Table(FOUR, seed=2, bots=[Collector] * 4)
    for now in range(0, 10_000, 10):
        table.pause(now + 3)
        table.unpause(now + 10)
    assert table.record == jp.play(FOUR, [Collector] * 4, seed=2)


@pytest.mark.parametrize(
    ("attempt", "named"),
    [
        (lambda table: table.advance(float("nan")), "now"),
        (lambda table: table.view(-1), "seat"),
        (lambda table: table.news(4), "seat"),
        (lambda table: table.news(0, since=-1), "since"),
        (lambda table: table.news(0, since=2), "since must be from 0 to 1"),
        (lambda table: table.submit(4, Call(4), 0), "seat"),
        (lambda table: table.submit(0, "call", 0), "action"),
        (lambda table: table.submit(0, Call(0), 0, seen=9), "seen"),
        (lambda table: table.set_bot(0, "expert", 0), "bot for seat 0"),
        (lambda table: table.set_bot(0, None, 0, after=-1), "after"),
        (lambda table: table.update_tags({"seat 0": 7}), "7 is not text"),
        (lambda table: table.update_tags("Ada"), "tags must be a dict"),
        (lambda table: table.concede("C", 0), "team"),
        (lambda table: jp.Pace(outage=-1), "outage"),
        (lambda table: jp.Table(FOUR, bots={4: Collector}), "seat"),
        (lambda table: jp.Table(FOUR, bots=[Collector] * 3), "list of 4, not 3"),
        (lambda table: jp.Table(FOUR, bots=Collector), r"\[Collector\] \* 4"),
        (lambda table: jp.Table(FOUR, bots="four"), "not 'four'"),
        (lambda table: jp.Table(FOUR, pace=1), "pace"),
        (lambda table: jp.Table(FOUR, start="now"), "start"),
        (lambda table: jp.Table(jp.Rules(), state=table.state), "own rules"),
        (lambda table: jp.Table(state=table.view(0)), "GameState"),
        (lambda table: jp.Table.resume(table.state, 0), "Record"),
        (lambda table: jp.play(FOUR, [Collector, None] * 2), "seat 1 has none"),
        (lambda table: jp.play(FOUR, [Collector] * 4, rounds=0), "rounds"),
        (lambda table: jp.play(FOUR, [Collector] * 4, on_wake=True), "on_wake"),
    ],
)
def test_a_malformed_argument_is_named(attempt, named):
    with pytest.raises(jp.InvalidValue, match=named):
        attempt(arranged_table())
