"""Frames, and actions that a network delays or repeats."""

import pickle
from random import Random

import attrs
import pytest
from support.positions import player_actions
from support.scripted import Script, arranged_table
from support.wire import fits

import jackpot as jp
from jackpot import Call, Fire, Pass, Reason, codec
from jackpot.bots import Collector


def refusal(table, action, now, **how):
    try:
        table.submit(action.seat, action, now, **how)
    except jp.IllegalAction as error:
        return error.reason


def test_a_frame_has_all_that_a_client_draws_in_game_time_and_changes_nothing():
    table = arranged_table({3: Script()}, start=100, idle_pass=20, word="ọ̀rẹ́")
    table.submit(0, Pass(0, "3C"), 102)
    before = table.snapshot()
    assert table.frame(1, 500, since=1) == jp.Frame(
        view=attrs.evolve(table.view(1), clock=400),
        news=(jp.Passed(2, 0, 1, jp.Card.parse("3C")),),
        cursor=2,
        legal=jp.legal_actions(table.view(1)),
        letters=("Ọ̀", "R", "Ẹ́"),
        paused=False,
        bot_seats=frozenset({3}),
        now=400,
        next_deal_at=None,
        idle_pass_at=22,
        sources=("person",),
    )
    watcher = table.frame(None, 102)
    assert (watcher.view, watcher.news) == (jp.spectate(table.state), table.news(None))
    assert table.view(None) == watcher.view
    assert watcher.legal == table.frame(3, 103).legal == ()
    assert table.snapshot() == before


def test_a_frame_is_as_of_its_now_so_a_sign_that_has_run_out_is_not_offered():
    table = arranged_table()
    table.submit(0, Fire(0, "cap"), 1)
    table.submit(0, Fire(0, "yawn"), 1)
    for now, signed, to_fire in ((16, 1, 0), (60, 0, 2)):
        assert len(jp.signed_in_time(table.frame(2, now).view)) == signed
        assert len(jp.tells_to_sign(table.frame(0, now).view)) == to_fire
        hint = Collector(Random(0)).act(table.frame(2, now).view, table.news(2))
        assert isinstance(hint, Call) == bool(signed)


def test_no_clock_in_a_frame_shows_when_a_bot_woke():
    frames = []
    for reaction in (1.25, 1.75):
        table = arranged_table({1: Script()}, reaction=(reaction, reaction))
        table.advance(table.next_wakeup)
        frames.append([(table.frame(seat, 1), table.view(seat)) for seat in (0, None)])
    assert frames[0] == frames[1]


def test_in_a_pause_nothing_is_legal_and_countdowns_stand_still():
    table = arranged_table(start=100)
    table.submit(2, Call(2), 101)
    table.pause(102)
    assert (table.frame(0, 900).legal, table.frame(0, 900).paused) == ((), True)
    table.unpause(200)
    table.pause(204)
    frame = table.frame(0, 900)
    assert (frame.now, frame.next_deal_at, frame.idle_pass_at) == (6, 8, None)


@pytest.mark.parametrize("seat", [0, None])
def test_the_codec_and_the_schema_know_a_frame(seat):
    frame = arranged_table({3: Script(), 1: Script()}).frame(seat, 0)
    data = codec.to_data(frame)
    assert codec.loads(codec.dumps(frame), jp.Frame) == frame
    assert (data["bot_seats"], fits(data, "Frame"), fits(data)) == ([1, 3], True, True)
    for change, words in (
        ({"bot_seats": [4]}, r"bot_seats\[0\]: "),
        ({"letters": []}, "letters: "),
    ):
        with pytest.raises(jp.DecodeError, match=words):
            codec.from_data(data | change, jp.Frame)


def test_a_retried_tell_counts_once_even_in_a_pause_or_after_a_takeover():
    table = arranged_table()
    for key, tell in (("a", "cap"), ("a", "cap"), ("b", "yawn"), ("a", "cap"), ("b", "yawn")):
        table.submit(0, Fire(0, tell), 1, key=key)
    table.submit(2, Fire(2, "cap"), 1, key="a")  # Each seat has keys of its own.
    table.set_bot(0, Script(), 1)
    table.pause(1)
    table.submit(0, Fire(0, "yawn"), 2, key="b")
    assert [fired.seat for fired in table.state.tell_log] == [0, 0, 2]
    assert [signed.seat for signed in table.view(0).signed] == [0]


def reopened(table, bots=None):
    """The table, and what each way of saving it brings back."""
    record = jp.Record.loads(table.record.dumps())
    return jp.Table.restore(table.snapshot(), bots), jp.Table.resume(record, 0, bots), table


def test_a_key_is_for_one_action_however_the_table_was_saved():
    table = arranged_table()
    table.submit(0, Fire(0, "cap"), 0, key="a")
    for each in reopened(table):
        assert refusal(each, Fire(0, "cap"), 1, key="a") is None
        assert refusal(each, Fire(0, "yawn"), 1, key="a") is Reason.KEY_REUSED
        assert (each.state.moves, each.record.keys) == (1, ("a",))


def test_a_pass_is_stale_once_the_table_has_passed_for_its_seat():
    table = arranged_table(idle_pass=5)
    seen = table.cursor
    table.advance(20)
    assert table.state.holder == 0
    for each in reopened(table):
        assert refusal(each, Pass(0, "KH"), 0, seen=seen) is Reason.STALE_ACTION
        assert refusal(each, Pass(0, "KH"), 0, seen=each.cursor - 3) is None


def test_a_pass_is_stale_once_its_seat_has_been_caught_but_not_after_other_news():
    table = arranged_table(cards_lost=1)
    seen = table.cursor
    table.submit(1, jp.Suspect(1, 0), 1)
    table.submit(1, Fire(1, "cap"), 1)
    passing = Pass(0, table.view(0).hand[0])
    assert refusal(table, passing, 2, seen=seen) is Reason.STALE_ACTION
    assert refusal(table, passing, 2, seen=table.cursor - 1) is None


def test_a_refused_key_can_be_used_again_and_the_last_64_are_kept():
    table = arranged_table()
    assert refusal(table, Pass(0, "AS"), 0, key="0") is Reason.CARD_NOT_HELD
    for key in [*range(65), 1, 64, 0]:
        table.submit(0, jp.SetSign(0, "nod"), 0, key=str(key))
    assert len(table.record.actions) == 66


@pytest.mark.parametrize("key", ["", "k" * 101, 7, b"k", ["k"]])
def test_a_bad_key_is_named(key):
    with pytest.raises(jp.InvalidValue, match="key must be a text of 1 to 100 characters"):
        arranged_table().submit(0, Call(0), 0, key=key)


@pytest.mark.rule("D4")
@pytest.mark.parametrize("kind", range(5))
def test_no_action_meant_for_an_earlier_round_lands_in_this_one(kind):
    table = arranged_table()
    table.submit(2, Call(2), 0)
    table.advance(7)
    action, state = player_actions(table.state, seat=1)[kind], table.state
    stale = Reason.STALE_ACTION
    for each in (jp.Table.restore(table.snapshot()), jp.Table.resume(table.record, 7), table):
        assert {refusal(each, action, 8, seen=seen) for seen in range(table.cursor)} == {stale}
        assert each.state == state
        assert refusal(each, action, 8, seen=each.cursor) is None


def test_the_first_round_has_no_earlier_one():
    assert refusal(jp.Table(), jp.Suspect(0, 1), 0, seen=0) is None


def test_the_record_says_who_made_each_action_and_a_resumed_table_knows_too():
    table = arranged_table({2: Script(Fire(2, "tap"))}, idle_pass=5)
    table.submit(1, Fire(1, "tap"), 0.5)
    table.set_bot(1, Script(Call(1)), 5)
    table.advance(13)
    assert table.record.sources == ("person", "bot", "idle", "stand_in", "host", "host")
    bots = {seat: Script(Fire(seat, "tap")) for seat in (1, 2)}
    resumed = jp.Table.resume(table.record, 0, bots)
    resumed.advance(2)
    made = zip(resumed.record.actions[6:], resumed.record.sources[6:], strict=True)
    assert {action.seat: source for (_, action), source in made} == {1: "stand_in", 2: "bot"}
    assert resumed.record.sources[:6] == table.record.sources


def test_tags_reach_the_record_and_survive_a_restart():
    tags = {"seat 0": "Ada"}
    record = jp.play(jp.Rules(players=4), [Collector] * 4, seed=1, rounds=1, tags=tags)
    assert record.tags == jp.Table.resume(record, 0, Collector).record.tags == tags
    assert jp.Table.restore(jp.Table(tags=tags).snapshot()).record.tags == tags
    assert set(record.sources) == {"bot", "host"}


def test_a_seat_can_be_renamed_and_an_appended_file_keeps_up():
    table = jp.Table(tags={"event": "Final", "seat 1": "Expert"})
    table.advance(0)
    file, before = table.record.lines(), table.record
    for change in ({"seat 1": "Bisi", "type": "record"}, {"event": None}, {"seat 1": "Bisi"}):
        table.update_tags(change)
        file += table.record.lines(since=len(file))
    assert (len(file), file, before.tags["seat 1"]) == (4, table.record.lines(), "Expert")
    for each in reopened(table):
        assert each.record.tags == {"seat 1": "Bisi", "type": "record"}
        assert each.record.lines() == pickle.loads(pickle.dumps(each.record)).lines() == file
