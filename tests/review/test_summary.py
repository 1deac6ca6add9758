"""A summary counts what happened, and one made for a seat only what that seat saw."""

import attrs
import pytest
from support.positions import position
from support.replays import SIGN, game

import jackpot as jp
from jackpot import review
from jackpot.bots import Collector, Expert, RandomBot
from jackpot.review import ALL, CallResult
from jackpot.review.counting import summary_of_events


def test_a_round_has_its_times_its_outcome_and_its_call():
    summary = review.summary(game(*SIGN, jp.Call(2), jp.Suspect(1, 2), jp.Tick()), ALL)
    (first,) = summary.rounds
    assert (first.number, first.started_at, first.ended_at, first.score) == (1, 0, 7, (1, 0))
    assert (first.outcome, first.winner, first.caller) == ("jackpot", "A", 2)
    assert attrs.astuple(*first.calls) == (3, "A", 2, 0, CallResult.JACKPOT, None, None)
    ada, bisi, chidi, _ = summary.players
    assert (ada.tells, ada.jackpots, chidi.calls, chidi.jackpots) == (2, 0, 1, 1)
    assert (bisi.wasted_suspects, bisi.catches) == (1, 0)
    assert [team.rounds_won for team in summary.teams] == [1, 0]
    assert not summary.over


@pytest.mark.parametrize(
    ("before", "kind"),
    [
        ([], "quiet_catches"),
        ([jp.Fire(2, "tap")], "quiet_catches"),
        ([jp.Fire(0, "tap"), jp.Tick()], "quiet_catches"),
        ([jp.Fire(0, "tap")], "catches_after_tell"),
        ([*SIGN, jp.Call(2)], "catches_in_beat"),
        ([jp.Call(0)], "catches_in_beat"),
    ],
)
def test_a_catch_is_of_one_kind(before, kind):
    summary = review.summary(game(*before, jp.Suspect(1, 0)), ALL)
    kinds = ["quiet_catches", "catches_after_tell", "catches_in_beat"]
    for counts in summary.players[1], summary.teams[1]:
        assert [getattr(counts, each) for each in kinds] == [each == kind for each in kinds]
        assert counts.catches == 1
    assert summary.players[0].times_caught == summary.teams[0].times_caught == 1


def test_a_tell_explains_one_catch_only():
    record = game(jp.Fire(0, "tap"), jp.Suspect(1, 0), jp.Suspect(1, 0), stock="3H 4H")
    bisi = review.summary(record, ALL).players[1]
    assert (bisi.catches_after_tell, bisi.quiet_catches) == (1, 1)


@pytest.mark.parametrize("seat", [ALL, None, *range(6)])
def test_only_the_caller_knows_who_made_a_cancelled_call(seat):
    summary = review.summary(game(jp.Call(4, 0), jp.Suspect(1, 0), players=6), seat)
    knows = seat in (ALL, 4)
    (call,) = summary.rounds[0].calls
    assert (call.caller, call.target, call.result) == (4 if knows else None, 0, "cancelled")
    assert sum(player.calls for player in summary.players) == knows
    assert summary.teams[0].calls == summary.teams[0].cancelled == 1


@pytest.mark.parametrize("seat", [ALL, None, *range(4)])
def test_only_its_team_knows_a_misfires_fault_and_who_changed_its_sign(seat):
    summary = review.summary(game(jp.SetSign(2, "nod"), jp.Call(2), jp.Tick()), seat)
    knows = seat in (ALL, 0, 2)
    chidi, team = summary.players[2], summary.teams[0]
    assert (chidi.misfires, team.sign_changes, summary.rounds[0].caller) == (1, 1, 2)
    assert chidi.sign_changes == knows
    assert chidi.faults == team.faults == {"no_four": 0, "no_sign": knows, "late": 0}


def test_what_the_table_or_a_stand_in_did_is_kept_apart():
    actions = [jp.Pass(0, "3C"), *SIGN, jp.Suspect(1, 2), jp.Call(2), jp.Tick()]
    sources = ["idle", "person", "stand_in", "bot", "stand_in", "host"]
    summary = review.summary(game(*actions, sources=sources), ALL)
    ada, bisi, chidi, _ = summary.players
    assert (ada.passes, ada.idle_passes, ada.tells, ada.stand_in.tells) == (0, 1, 1, 1)
    assert (bisi.wasted_suspects, bisi.stand_in.wasted_suspects) == (1, 0)
    assert (chidi.calls, chidi.jackpots, chidi.stand_in.calls, chidi.stand_in.jackpots) == (
        0,
        0,
        1,
        1,
    )
    assert summary.rounds[0].calls[0].source == "stand_in"
    team = summary.teams[0]
    assert (team.passes, team.tells, team.jackpots) == (1, 2, 1)


def test_a_real_tables_idle_passes_and_stand_ins_are_not_a_persons():
    table = jp.Table(state=position(), bots={1: Expert, 3: Expert}, pace=jp.Pace(idle_pass=5))
    table.advance(5)
    table.set_bot(0, Expert, 5)
    table.advance(60)
    record = jp.Record.loads(table.record.dumps())
    ada, bisi, chidi, _ = review.summary(record, ALL).players
    assert (ada.passes, ada.idle_passes, chidi.passes, bisi.stand_in.passes) == (0, 1, 0, 0)
    assert min(ada.stand_in.passes, bisi.passes, chidi.idle_passes) > 0


def test_a_source_gives_away_no_caller_and_no_sign_changer():
    actions = [jp.SetSign(2, "nod"), jp.Call(2), jp.Suspect(1, 0)]
    people, stand_in = (game(*actions, sources=[s, s, "bot"]) for s in ("person", "stand_in"))
    alike = [
        seat
        for seat in (None, 0, 1, 2, 3)
        if review.summary(people, seat) == review.summary(stand_in, seat)
    ]
    assert alike == [None, 1, 3]


def test_a_call_is_open_at_the_records_end_and_lapses_at_the_games():
    unfinished = review.summary(game(jp.Call(2)), ALL).rounds[0]
    assert (unfinished.ended_at, unfinished.calls[0].result) == (None, "open")
    drawn = review.summary(game(jp.Call(2), max_moves=1), ALL)
    (last,) = drawn.rounds
    assert (last.ended_at, last.outcome, last.calls[0].result) == (1, None, "lapsed")
    assert (drawn.over, drawn.winner, last.caller, drawn.players[2].calls) == (True, None, None, 1)


def test_a_record_may_start_anywhere_in_a_game():
    whole = jp.play(jp.Rules(players=4, word="AB"), [Expert, RandomBot] * 2, seed=3)
    expected = review.summary(whole, ALL)
    for done, (_, _, state) in enumerate(whole.steps(), 1):
        rest = review.summary(jp.Record(state, whole.actions[done:]), ALL)
        assert (rest.score, rest.over, rest.winner) == (expected.score, True, expected.winner)
        for each in rest.rounds:
            same = expected.rounds[each.number - 1]
            assert (each.score, each.passes, each.caller) == (same.score, same.passes, same.caller)


@pytest.mark.parametrize("seed", range(3))
def test_the_counts_agree_with_the_game(seed):
    rules = jp.Rules(players=6, passes_per_player=3, word="WIN")
    record = jp.play(rules, [Expert, RandomBot] * 3, seed=seed)
    summary, final = review.summary(record, ALL), record.final
    assert (len(summary.rounds), summary.score) == (final.deals, final.score)
    assert tuple(team.rounds_won for team in summary.teams) == final.score
    assert summary.dead_deals == final.deals - sum(final.score)
    for counted in summary.players, summary.teams:
        moves = (c.passes + c.tells + c.calls + c.catches + c.wasted_suspects for c in counted)
        assert sum(moves) == final.moves
    events = [event for _, _, state in record.steps() for event in state.events]
    assert summary_of_events(jp.spectate(record.start), events).teams == summary.teams


def test_bad_arguments_are_named():
    with pytest.raises(jp.InvalidValue, match="record must be a Record"):
        review.summary(position())
    with pytest.raises(jp.InvalidValue, match="seat must be from 0 to 3"):
        review.summary(game(), 4)


@pytest.mark.parametrize("show", [review.summary, review.html])
def test_the_secrets_of_an_unfinished_game_have_to_be_asked_for(show):
    with pytest.raises(jp.InvalidValue, match=r"unfinished.*seat=review\.ALL"):
        show(game(*SIGN))
    over = game(*SIGN, jp.SetSign(2, "nod"), jp.Concede("B"))
    assert show(over) == show(over, ALL) != show(over, None)


def test_a_person_who_takes_over_is_not_credited_with_the_bots_play():
    actions = [jp.Pass(0, "3C"), *SIGN, jp.Suspect(1, 0), jp.Fire(0, "tap")]
    summary = review.summary(game(*actions, sources=["bot"] * 4 + ["person"]), None)
    ada, bisi, _, _ = summary.players
    assert (ada.passes, ada.tells, ada.times_caught) == (0, 1, 0)
    assert (ada.stand_in.passes, ada.stand_in.tells, ada.stand_in.times_caught) == (1, 2, 1)
    assert (bisi.catches, bisi.stand_in.catches, summary.teams[0].times_caught) == (1, 0, 1)


def test_nor_is_one_who_has_taken_over_and_not_yet_acted():
    table = jp.Table(jp.Rules(players=4), seed=1, bots=[Collector] * 4)
    table.advance(20)
    before = review.summary(table.record, None).players[1]
    table.set_bot(1, None, 20)
    after = review.summary(jp.Record.loads(table.record.dumps()), None).players[1]
    assert (after.passes, after.stand_in.passes) == (0, before.passes)
    assert before.passes > 0


def test_a_winning_four_counts_for_whoever_collected_it():
    won = review.summary(game(*SIGN, jp.Call(2), jp.Tick()), None)
    assert [player.winning_fours for player in won.players] == [1, 0, 0, 0]
    assert [team.winning_fours for team in won.teams] == [1, 0]
    misfired = review.summary(game(jp.Call(2), jp.Tick()), None)
    assert not any(player.winning_fours for player in misfired.players)


@pytest.mark.parametrize(
    ("then", "missed"),
    [
        ([jp.Tick()], 1),
        ([jp.Tick(), jp.Tick(), jp.Fire(1, "tap")], 1),
        ([jp.Tick(), jp.Call(2), jp.Tick()], 1),
        ([jp.Tick(), *SIGN, jp.Tick()], 2),
        ([*SIGN, jp.Tick()], 1),
        ([], 0),
        ([jp.Call(2), jp.Tick()], 0),
        ([jp.Call(1), jp.Tick()], 0),
        ([jp.Call(1), jp.Suspect(0, 3), jp.Tick()], 0),
        ([jp.Pass(0, "2H"), jp.Tick()], 0),
        ([jp.Fire(0, "tap"), jp.Tick()], 0),
        ([jp.SetSign(2, "nod"), jp.Tick()], 0),
        ([jp.Concede("A"), jp.Tick()], 0),
        ([jp.Call(2), jp.Suspect(1, 0), jp.Tick()], 0),  # The draw makes a four again.
    ],
)
def test_a_call_is_missed_when_a_good_sign_over_a_four_runs_out(then, missed):
    summary = review.summary(game(*SIGN, *then, stock="3H 4H"), ALL)
    assert [player.missed_calls for player in summary.players] == [0, 0, missed, 0]


@pytest.mark.parametrize(("at", "missed"), [(17, 0), (17.001, 1)])
def test_a_call_is_not_missed_while_it_would_be_in_time(at, missed):
    record = jp.Record(position(), [(1, SIGN[0]), (2, SIGN[1]), (at, jp.Tick())])
    assert review.summary(record, ALL).players[2].missed_calls == missed


@pytest.mark.parametrize("seat", [ALL, None, *range(6)])
def test_only_the_fours_owner_knows_that_its_partners_missed_it(seat):
    summary = review.summary(game(*SIGN, jp.Tick(), players=6), seat)
    knows = seat in (ALL, 0)
    assert [player.missed_calls for player in summary.players] == [0, 0, knows, 0, knows, 0]
    assert len(summary.highlights) == knows


def test_highlights_say_where_in_the_replay_they_are():
    record = game(*SIGN, jp.Tick(), jp.Suspect(3, 0))
    assert [attrs.astuple(each) for each in review.summary(record, ALL).highlights] == [
        ("missed_call", 1, 2, 0, None, "#round=1&step=2"),
        ("catch", 1, 23, 0, 3, "#round=1&step=3"),
    ]


@pytest.mark.parametrize(
    ("team", "ending"), [("A", ("B", "conceded")), (None, (None, "abandoned"))]
)
def test_a_game_that_ended_early_says_so(team, ending):
    summary = review.summary(game(*SIGN, jp.Call(2), jp.Concede(team)))
    assert (summary.over, summary.winner, summary.early_end) == (True, *ending)
    assert (summary.rounds[0].outcome, summary.rounds[0].calls[0].result) == (None, "lapsed")
