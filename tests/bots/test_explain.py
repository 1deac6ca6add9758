"""What the shipped bots say of their answers."""

from random import Random

import pytest

import jackpot as jp
from jackpot.bots import Bluffer, Expert, Reader

EXPLAINING = [Bluffer, Reader, Expert]
HANDS = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]


def asking(bot, notes):
    class Asked(bot):
        def act(self, view, news):
            answer = super().act(view, news)
            notes.append((view, answer, self.explain()))
            return answer

    return Asked


@pytest.mark.parametrize("budget", [None, 2])
@pytest.mark.parametrize("bot", EXPLAINING)
def test_every_answer_has_a_true_note_and_asking_changes_nothing(bot, budget):
    rules, notes = jp.Rules(players=4, max_moves=300, sign_changes_per_round=budget), []
    assert jp.play(rules, [asking(bot, notes)] * 4, seed=1) == jp.play(rules, [bot] * 4, seed=1)
    assert {type(answer) for _, answer, _ in notes} >= {jp.Pass, jp.Fire, jp.Call, jp.Suspect}
    for view, answer, note in notes:
        assert bool(note) == (answer is not None)
        assert len(note) < 120
        if "four" in note and not isinstance(answer, jp.Suspect):
            assert (jp.four_in(view.hand) is None) == ("no four" in note), note


@pytest.mark.parametrize("bot", EXPLAINING)
def test_there_is_nothing_to_explain_before_a_wake(bot):
    assert bot(Random(0)).explain() == ""


def note_after(bot, seat, *actions):
    table = jp.Table(state=jp.arrange(jp.Rules(players=4), HANDS, signs=("cap", "sip")))
    for action in actions:
        table.submit(action.seat, action, 1)
    player = bot(Random(0))
    player.act(table.view(seat), table.news(seat))
    return player.explain()


@pytest.mark.parametrize("bot", [Reader, Expert])
def test_a_suspect_in_the_beat_comes_with_its_odds(bot):
    note = note_after(bot, 1, jp.Fire(0, "cap"), jp.Call(2))
    assert note == "The chance that the call names each: seat 0 100%, seat 2 0%."


@pytest.mark.parametrize("bot", EXPLAINING)
def test_cover_says_whom_it_covers(bot):
    assert "cover seat 0's sign" in note_after(bot, 2, jp.Fire(0, "cap"))


def test_a_counted_pass_says_what_it_risks():
    assert note_after(Expert, 0) == (
        "Keeps 4 hearts. The chance that seat 1 already has three clubs is 5%."
    )
