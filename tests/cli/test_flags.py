"""The flags for the options of Rules and Pace, and the help that lists them."""

import attrs
import pytest
import typer
from hypothesis import given, settings
from typer.testing import CliRunner

import jackpot as jp
from jackpot.cli.flags import table_flags, with_table_flags
from jackpot.cli.helptext import TidyCommand
from jackpot.testing import strategies

given_to_command = []
app = typer.Typer(add_completion=False)


@app.command(cls=TidyCommand)
@with_table_flags
def command(*, rules: jp.Rules, pace: jp.Pace):
    given_to_command.append((rules, pace))


def parsed(words):
    assert CliRunner().invoke(app, words, catch_exceptions=False).exit_code == 0
    return given_to_command.pop()


@settings(max_examples=15, derandomize=True, deadline=None)
@given(strategies.rules())
def test_the_words_for_any_rules_give_those_rules(rules):
    pace = jp.Pace(reaction=(0.001, 86_400), between_rounds=10, idle_pass=0)
    assert parsed(table_flags(rules, pace)) == (rules, pace)


def test_defaults_need_no_words_and_no_limit_has_one():
    assert table_flags(jp.Rules(), jp.Pace()) == []
    words = ["--sign-changes-per-round", "None", "--idle-pass", "none"]
    assert parsed([]) == parsed(words) == (jp.Rules(), jp.Pace())


def test_a_limit_that_is_no_number_is_refused():
    result = CliRunner().invoke(app, ["--idle-pass", "soon"], env={"COLUMNS": "200"})
    assert result.exit_code == 2
    assert "'soon' is neither a number nor none" in result.output


@pytest.mark.parametrize("cls", [jp.Rules, jp.Pace])
def test_every_option_has_a_flag_with_words(cls):
    helps = {each.opts[0]: each.help for each in typer.main.get_command(app).params}
    for name in attrs.fields_dict(cls).keys() - {"outage"}:
        assert helps["--" + name.replace("_", "-")][0].isupper()
    assert "--outage" not in helps


def test_a_switch_shows_no_type():
    text = CliRunner().invoke(app, ["--help"], env={"COLUMNS": "200"}).output
    assert "the four alone" in text
    assert "bool" not in text.lower()
