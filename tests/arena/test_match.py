"""A match, and what it reports."""

import pickle
import tracemalloc
from collections import Counter
from functools import partial

import pytest
from support.arena_bots import SHORT, Forgetful, Fragile, Idle, Quitter, Sleepy

import jackpot as jp
from jackpot import arena
from jackpot.arena import BotCrash, Interrupted, Verdict
from jackpot.bots import Collector, RandomBot

# For speed. test_isolation.py shows that processes of their own change nothing for an honest bot.
match = partial(arena.match, in_process=True)


def test_each_seed_is_played_twice_with_the_sides_swapped():
    games = match(Sleepy, Collector, games=20, rules=SHORT).games
    assert [game.number for game in games] == list(range(20))
    assert len({game.seed for game in games}) == 10
    for first, second in zip(games[::2], games[1::2], strict=True):
        assert first.seed == second.seed == int(float(first.seed))
        assert (first.team, first.bots) == ("A", (Sleepy, Collector) * 2)
        assert (second.team, second.bots) == ("B", (Collector, Sleepy) * 2)


def test_seeds_never_change_and_neighbouring_matches_share_none():
    zero, one = (match(Sleepy, Sleepy, games=8, rules=SHORT, seed=seed).games for seed in (0, 1))
    assert zero[0].seed == 3415678990658946
    assert not {game.seed for game in zero} & {game.seed for game in one}


def test_a_fresh_seed_is_reported():
    result = match(Sleepy, Collector, games=4, rules=SHORT, seed=None)
    assert result == match(Sleepy, Collector, games=4, rules=SHORT, seed=result.seed)
    assert result.seed != match(Sleepy, Collector, games=2, rules=SHORT, seed=None).seed


def test_swapping_the_arguments_mirrors_the_result():
    ours = match(Sleepy, Collector, games=60, rules=SHORT)
    theirs = match(Collector, Sleepy, games=60, rules=SHORT)
    assert min(ours.wins, ours.losses, ours.draws) > 0
    assert (ours.wins, ours.draws, ours.a) == (theirs.losses, theirs.draws, theirs.b)
    assert ours.score == pytest.approx((ours.wins + ours.draws / 2) / 60)
    assert ours.pairs == theirs.pairs[::-1]


def test_every_figure_agrees_with_the_games_as_play_gives_them():
    rules, pace = jp.Rules(players=4, word="WIN", passes_per_player=2), jp.Pace(reaction=(1, 2))
    result = match([Collector, RandomBot], RandomBot, games=20, rules=rules, pace=pace)
    seen = Counter()
    for game in result.games:
        record = jp.play(rules, game.bots, seed=game.seed, pace=pace)
        end = record.final
        assert game.replay() == record
        assert game.score == {game.team: 1, game.team.other: 0, None: 0.5}[end.winner]
        assert game.letters == (end.score[game.team], end.score[game.team.other])
        assert game.moves == end.moves
        for event in (event for _, _, state in record.steps() for event in state.events):
            match event:
                case jp.Suspected(seat=seat, caught=caught):
                    seen[jp.team_of(seat) is game.team, "caught" if caught else "wasted"] += 1
                case jp.CallSettled(team=team, fault=fault):
                    seen[team is game.team, fault] += 1
                case jp.Called(team=team) | jp.CallCancelled(team=team):
                    seen[team is game.team, type(event)] += 1
                case jp.RoundEnded(outcome=outcome):
                    seen[outcome] += 1
    for ours, tally in ((True, result.a), (False, result.b)):
        assert (tally.calls, tally.jackpots) == (seen[ours, jp.Called], seen[ours, None])
        assert tally.faults == {fault: seen[ours, fault] for fault in jp.Fault}
        assert (tally.misfires, tally.think > 0) == (sum(tally.faults.values()), True)
        assert tally.cancelled == seen[ours, jp.CallCancelled]
        assert (tally.catches, tally.wasted_suspects) == (
            seen[ours, "caught"],
            seen[ours, "wasted"],
        )
        assert tally.catches == (
            tally.quiet_catches + tally.catches_after_tell + tally.catches_in_beat
        )
        assert tally.rounds_won == sum(game.letters[not ours] for game in result.games)
    assert result.round_share == result.a.rounds_won / (result.rounds - result.dead_deals)
    assert result.round_interval[0] < result.round_share < result.round_interval[1]
    assert result.dead_deals == seen[jp.Outcome.DEAD_DEAL] > 0
    assert result.rounds == sum(seen[outcome] for outcome in jp.Outcome)


def test_a_mixed_team_is_repeated_to_fill_its_seats():
    rules = jp.Rules(players=6, max_moves=1)
    result = match([Sleepy, partial(Collector)], RandomBot, games=2, rules=rules)
    first, second, third = result.games[1].bots[1::2]
    assert (first, second.func, third) == (Sleepy, Collector, Sleepy)
    assert result.a.name == "Sleepy+Collector"


def test_variants_of_one_bot_are_told_apart():
    def tuned(rng, bait=0):
        return Collector(rng)

    result = match(partial(tuned, bait=2), tuned, games=2, rules=SHORT)
    assert (result.a.name, result.b.name) == ("tuned(bait=2)", "tuned")


def test_any_name_fits_in_a_records_tags():
    odd = type("x" * 5000, (Collector,), {})
    record = match(odd, [Collector, Sleepy], games=2, rules=SHORT).games[1].replay()
    assert jp.Record.loads(record.dumps()).tags == {
        "event": "Arena, seed 0, game 1",
        "team A": "Collector+Sleepy",
        "team B": "x" * 199 + "…",
        "seat 0": "Collector",
        "seat 1": "x" * 199 + "…",
        "seat 2": "Sleepy",
        "seat 3": "x" * 199 + "…",
    }


def test_a_result_reads_as_plain_words_and_survives_pickling():
    result = match(Collector, RandomBot, games=4, rules=jp.Rules(players=4, max_moves=1))
    assert str(result) == (
        "Collector and RandomBot mostly draw, by reaching the move limit. "
        "In rounds, it was 0 to 0.\n"
        "Won 0, lost 0 and drew 4 of 4 games.\n"
        "Score 50.0%, with a 95% interval of 11.2% to 88.8%."
    )
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, hash(copy)) == (result, hash(result))
    assert copy.games[3].replay() == result.games[3].replay()


def test_an_early_stop_is_the_start_of_the_full_match_with_a_wider_interval():
    early = match(Collector, RandomBot, games=1000, rules=SHORT, stop_early=True)
    played = len(early.games)
    fixed = match(Collector, RandomBot, games=played, rules=SHORT)
    assert (early.stopped_early, early.verdict, early.games) == (True, Verdict.BETTER, fixed.games)
    assert 0.5 < early.interval[0] < fixed.interval[0]
    just, short = (
        match(Collector, RandomBot, games=games, rules=SHORT, stop_early=True)
        for games in (played, played - 2)
    )
    assert (just.stopped_early, just.verdict) == (False, Verdict.BETTER)
    assert (short.stopped_early, short.verdict) == (False, Verdict.UNCLEAR)


def test_draws_are_told_as_draws_however_many_there_are():
    rules = jp.Rules(players=4, max_moves=40)
    for games in 4, 100:
        result = match(Collector, RandomBot, games=games, rules=rules)
        assert (result.draws, result.verdict) == (games, Verdict.DRAWN)
        assert f"it was {result.a.rounds_won} to {result.b.rounds_won}." in str(result)
    assert result.round_interval[0] > 0.5


def test_equal_sides_stop_early_too():
    result = match(
        Collector, Collector, games=1000, rules=jp.Rules(players=4, word="J"), stop_early=True
    )
    assert (result.stopped_early, result.verdict, result.score) == (True, Verdict.EVEN, 0.5)


def test_callbacks_get_each_game_and_the_record_of_each_loss_and_draw():
    games, lost = [], {}
    result = match(
        Sleepy, Collector, games=20, rules=SHORT, on_game=games.append, on_loss=lost.__setitem__
    )
    assert tuple(games) == result.games
    assert lost == {game: game.replay() for game in games if game.score < 1}
    assert {game.score for game in lost} == {0, 0.5}


def test_a_replay_can_show_each_wake():
    answers = []
    game = match(Collector, Collector, games=2, rules=SHORT).games[0]
    record = game.replay(on_wake=lambda view, news, answer: answers.append(answer))
    moves = [action for _, action in record.actions if not isinstance(action, jp.Deal | jp.Tick)]
    assert [answer for answer in answers if answer is not None] == moves


def test_a_replay_that_goes_differently_says_so():
    games = match(Forgetful, Forgetful, games=10, rules=jp.Rules(players=4, word="WIN")).games
    with pytest.raises(jp.JackpotError, match="went differently"):
        [game.replay() for game in games]


@pytest.mark.parametrize(("wakes", "some"), [(1, False), (500, True)])
def test_ctrl_c_gives_the_whole_pairs_so_far(wakes, some):
    left = iter(range(wakes))

    class Interrupting(Collector):
        def act(self, view, news):
            if next(left, None) is None:
                raise KeyboardInterrupt
            return super().act(view, news)

    with pytest.raises(Interrupted) as caught:
        match(Interrupting, Sleepy, games=1000, rules=SHORT)
    result = caught.value.result
    if some:
        assert result.games == match(Collector, Sleepy, games=len(result.games), rules=SHORT).games
    else:
        assert (result.games, result.interval, result.verdict) == ((), (0, 1), Verdict.UNCLEAR)


def test_a_crash_gives_the_authors_line_and_the_game_that_repeats_it():
    with pytest.raises(BotCrash) as caught:
        match(Collector, Fragile, games=200, rules=SHORT)
    crash = caught.value
    assert str(crash).startswith(f"Game {crash.number} (seed {crash.seed}): Fragile in seat")
    assert crash.trace.count("File ") == 1
    assert 'json.loads("not JSON")' in crash.trace
    assert isinstance(crash.__cause__, ValueError)
    with pytest.raises(jp.BotError) as again:
        jp.play(SHORT, crash.bots, seed=crash.seed)
    assert again.value.record == crash.record


@pytest.mark.parametrize(("bot", "words"), [(Idle, "never passes"), (Quitter, "raised SystemExit")])
def test_a_bot_cannot_end_a_match_in_silence(bot, words):
    with pytest.raises(jp.JackpotError, match=rf"Game 0 \(seed \d+\).*{words}"):
        match(bot, Collector, games=2, rules=SHORT)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"games": 3}, "games must be even.*3"),
        ({"games": 0}, "games must be from 2"),
        ({"games": 2.0}, "games must be a whole number"),
        ({"a": "expert"}, "a must be a bot's class.*'expert'"),
        ({"b": [Collector, Idle(None)]}, "b must be a bot's class"),
        ({"a": []}, "a must list 1 to 2 bots"),
        ({"b": [Collector] * 3}, "b must list 1 to 2 bots at a table of 4, not 3"),
        ({"rules": 4}, "rules must be"),
        ({"pace": 1}, "pace must be"),
        ({"seed": "7"}, "seed must be"),
        ({"executor": 2}, "executor must be"),
        ({"on_game": []}, "on_game must be"),
        ({"on_loss": "losses/"}, "on_loss must be"),
        ({"in_process": "yes"}, "in_process must be"),
        ({"stop_early": "no"}, "stop_early must be"),
    ],
)
def test_bad_arguments_are_named(wrong, words):
    with pytest.raises(jp.InvalidValue, match=words):
        match(**{"a": Collector, "b": Collector, "games": 2, "rules": SHORT, **wrong})


@pytest.mark.slow
def test_a_game_leaves_only_a_tiny_entry():
    def peak(games):
        tracemalloc.start()
        try:
            match(Collector, Collector, games=games, rules=jp.Rules(players=4, max_moves=1))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(700)  # Fills the bounded caches with all that these games need.
    assert (peak(700) - peak(100)) / 600 < 500
