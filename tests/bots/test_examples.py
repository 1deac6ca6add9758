"""The examples that the tutorial shows."""

import runpy
from pathlib import Path

import pytest

import jackpot as jp
from jackpot.testing import check_bot

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("twenty_line_bot.py", "MyBot 7, RandomBot 0"),
        ("tutorial_bot.py", "Watchful is better than Bluffer"),
        ("search_bot.py", "of 4 games"),
    ],
)
def test_an_example_runs_as_a_script(script, says, capsys):
    runpy.run_path(str(EXAMPLES / script), run_name="__main__")
    assert says in capsys.readouterr().out


@pytest.mark.parametrize(
    ("script", "name"), [("twenty_line_bot.py", "MyBot"), ("tutorial_bot.py", "Watchful")]
)
def test_an_example_keeps_the_contract(script, name):
    check_bot(runpy.run_path(str(EXAMPLES / script))[name], games=18, restarts=True)


def test_the_twenty_line_bot_has_twenty_lines_at_most():
    text = (EXAMPLES / "twenty_line_bot.py").read_text(encoding="utf-8")
    lines = text[text.index("from collections") : text.index("if __name__")].splitlines()
    assert len([line for line in lines if line]) <= 20


def test_the_search_bot_does_not_hand_over_a_four_that_it_has_seen():
    search_bot = runpy.run_path(str(EXAMPLES / "search_bot.py"))["SearchBot"]
    hands = ["2H 5H 9H 3S 3C", "AS KS QS 8D", "2D 4D 4C 5S", "6C 7D 8H 9S"]
    for seed in range(5):
        table = jp.Table(state=jp.arrange(jp.Rules(players=4), hands), seed=seed)
        table.submit(2, jp.Suspect(2, 1), 0)
        table.set_bot(0, search_bot, 0)
        table.advance(2)
        assert table.state.holder == 1
        assert not jp.four_in(table.state.hands[1])


def test_the_search_bot_suspects_the_seat_that_signed_before_the_cover():
    search_bot = runpy.run_path(str(EXAMPLES / "search_bot.py"))["SearchBot"]
    hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    state = jp.arrange(jp.Rules(players=4), hands, signs=["cap", "sip"])
    for seed in range(5):
        table = jp.Table(state=state, seed=seed)
        for action in jp.Fire(0, "cap"), jp.Fire(2, "yawn"), jp.Call(2):
            table.submit(action.seat, action, 1)
        table.set_bot(1, search_bot, 1)
        table.advance(4)
        assert any(isinstance(event, jp.CallCancelled) for event in table.news(1))
