"""A few seeded games of each rung. tests/measure/ladder.py plays enough to measure it."""

import pytest
from support.sparring import RIVALS, TARGETS

import jackpot as jp
from jackpot.arena import match
from jackpot.bots import Bluffer, Collector, Expert, Reader

GAMES = 6


@pytest.mark.parametrize("players", [4, 6, 8])
@pytest.mark.parametrize(("a", "b", "least"), TARGETS)
def test_each_rung_wins_at_least_its_target_share(a, b, least, players):
    result = match(a, b, games=GAMES, rules=jp.Rules(players=players))
    assert result.wins / GAMES >= least
    assert result.a.misfires == 0


@pytest.mark.parametrize("bot", [Collector, Bluffer, Reader])
def test_games_against_itself_finish(bot):
    assert match(bot, bot, games=6, rules=jp.Rules(players=4)).draws == 0


def test_expert_takes_most_rounds_from_rivals_of_every_style():
    won = lost = 0
    for seed, rival in enumerate(RIVALS):
        rules = jp.Rules(players=(4, 6, 8)[seed % 3], passes_per_player=15)
        ours, theirs = jp.play(
            rules, [Expert, rival] * (rules.players // 2), seed=seed, rounds=4
        ).final.score
        won, lost = won + ours, lost + theirs
    assert won > 3 * lost


def test_expert_keeps_back_the_card_that_the_next_seat_needs():
    hands = ["2H 5H 9H 3S 3C", "AS KS QS 8D", "2D 4D 4C 5S", "6C 7D 8H 9S"]
    for seed in range(6):
        table = jp.Table(state=jp.arrange(jp.Rules(players=4), hands), seed=seed)
        table.submit(2, jp.Suspect(2, 1), 0)
        table.set_bot(0, Expert, 0)
        table.advance(3)
        assert jp.Card.parse("3C") in table.state.hands[1]


def test_expert_catches_a_four_that_it_has_counted_before_any_tell():
    hands = ["2H 5H 9H 3C 3S", "AS KS QS 8D", "2D 4D 4C 5S", "6C 7D 8H 9S"]
    table = jp.Table(state=jp.arrange(jp.Rules(players=4), hands), seed=0)
    table.submit(2, jp.Suspect(2, 1), 0)
    table.submit(0, jp.Pass(0, "3S"), 0)
    table.set_bot(0, Expert, 0)
    table.advance(1.2)
    assert table.state.discard == tuple(map(jp.Card.parse, ["3S", "QS"]))
