"""A contest's file is typed by people."""

import os

import pytest

import jackpot as jp
from jackpot.arena.contests.settings import read_settings

BOTS = '[bots]\na = "expert"\nb = "entries/first/bot.py:Bot"\n'


@pytest.fixture
def club(club):
    club.add_bot("first", path="entries/first/bot.py")
    club.write("entries/second/bot.js", "")
    return club


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("gmaes = 4\n" + BOTS, "no key 'gmaes'. Did you mean games?"),
        ("[rule]\n" + BOTS, "no key 'rule'. Did you mean rules?"),
        (
            "[rules]\nplayer = 4\n" + BOTS,
            "[rules]: there is no key 'player'. Did you mean players?",
        ),
        ("[pace]\nidle-pass = 4\n" + BOTS, "Did you mean idle_pass?"),
        ("players = 4\n" + BOTS, "players belongs under [rules]"),
        (BOTS + "games = 4", "games belongs above the first [table], not under [bots]"),
        ("[rules]\nplayers = 5\n" + BOTS, "[rules]: players must be 4, 6 or 8"),
        ("games = 3\n" + BOTS, "games must be even"),
        ('games = "4"\n' + BOTS, "games must be a whole number"),
        ("think = 0\n" + BOTS, "think must be from"),
        ("think = nan\n" + BOTS, "think must be from"),
        ("seed = 1.5\n" + BOTS, "seed must be a whole number"),
        ("rules = 4\n" + BOTS, "rules must be a table"),
        ("games = \n" + BOTS, "not TOML: Invalid value (at line 1"),
        ("games =\N{NO-BREAK SPACE}4\n" + BOTS, r"The line is 'games =\xa04'"),
        ("", "[bots] must list 2 to 200 entrants, not 0"),
        (BOTS + 'c = "entries\\x\\bot.py:Bot"', "Write paths with /"),
        (BOTS + 'c = "entries\\first\\bot.py:Bot"', "Write paths with /"),
        (BOTS + 'Ada Obi = "expert"', "Put such a name in double quotes"),
        (BOTS + 'Ọlá = "expert"', "Put such a name in double quotes"),
        (BOTS + "c = expert", "Put text in double quotes"),
        ("[rules]\nin_the_room = True\n" + BOTS, "in small letters"),
        (BOTS + '"\\u00e1" = "expert"\n"a\\u0301" = "expert"', "two entrants have this name"),
        (BOTS + 'c = "expert(bait=2)"', "Expert has no parameter 'bait'"),
        (BOTS + 'c = "entries.frist.bot:Bot"', "Did you mean entries/first/bot.py?"),
        (BOTS + 'c = "entries.first.bot:Bott"', "has no 'Bott'. Did you mean Bot?"),
        (BOTS + 'c = "sh entries/second/bot.js"', 'command = ["sh", "entries/second/bot.js"] }'),
        (BOTS + 'c = { command = ["sh entries/x"] }', 'apart, as in ["sh", "entries/x"]'),
        (BOTS + 'c = { command = ["sh", "entries/secnd/bot"] }', "mean entries/second/bot.js?"),
        (BOTS + 'c = "exprt"', "[bots] 'c': there is no bot 'exprt'. Did you mean Expert?"),
        (BOTS + 'c = "entires/frist/bot.py:Bot"', "Did you mean entries/first/bot.py?"),
        (BOTS + 'c = "entries/first/bot.py:Bott"', "has no 'Bott'. Did you mean Bot?"),
        (BOTS + 'c = "entries/first/bot.py"', "name the bot in that file too"),
        (BOTS + 'c = "entries/second/bot.js"', "a program needs a command"),
        (BOTS + 'c = ["node", "bot.js"]', 'a program such as { command = ["node"'),
        (BOTS + 'c = { comand = ["sh"] }', "Did you mean command?"),
        (BOTS + "c = { command = [] }", "command must be a list of words"),
        (
            BOTS + 'c = { command = ["sleeep"] }',
            "no program 'sleeep' on the PATH. Did you mean sleep?",
        ),
        (BOTS + 'c = { command = ["sh", "entries/secnd/bot.js"] }', "mean entries/second/bot.js?"),
        (BOTS + 'c = { command = ["entries/second/bot.js"] }', "Make it executable"),
        (BOTS + 'c = { command = ["sh"], files = ["entrie"] }', "Did you mean entries?"),
        (BOTS + '"\\u001b[2J" = "expert"', "no control character"),
        (BOTS + '" " = "expert"', "a name must have 1 to 64 characters"),
        pytest.param("#" * 1_000_001, "1,000,000 bytes at most", id="long"),
        pytest.param("a = " + "[" * 100_000, "not TOML", id="deep"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(club, text, words):
    with pytest.raises(jp.InvalidValue) as caught:
        jp.arena.contest(club.write("contest.toml", text), club.out)
    assert words in str(caught.value)
    assert "contest.toml: " in str(caught.value)
    assert not club.out.exists()


def test_so_is_a_mistake_in_the_files_own_name(club):
    club.file()
    with pytest.raises(jp.InvalidValue, match=r"Did you mean .*contest\.toml\?"):
        jp.arena.contest(club.folder / "contst.toml", club.out)
    with pytest.raises(jp.InvalidValue, match="is a folder"):
        jp.arena.contest(club.folder, club.out)


@pytest.mark.parametrize(
    "word", ["entries/second/bot", "entries/second/new.log", "logs/new.log", "library/node", "1/2"]
)
def test_a_word_that_need_not_be_a_file_is_let_be(club, word):
    file = club.write("contest.toml", BOTS + f'c = {{ command = ["sh", "{word}"] }}')
    assert read_settings(file).entrants[-1].side[0].words == ("sh", word)


def test_a_name_is_the_same_however_its_accents_are_saved(club):
    file = club.write("contest.toml", BOTS + '"O\\u0323la\\u0301" = "entries.first.bot:Bot"')
    assert read_settings(file).entrants[-1].name == "\u1eccl\xe1"


def test_the_defaults_are_a_contests(club):
    settings = read_settings(club.write("contest.toml", BOTS))
    assert (settings.seed, settings.games, settings.terms.limits.think) == (None, 40, 0.1)
    assert settings.terms.pace.idle_pass > 0
    assert settings.terms.rules.sign_changes_per_round > 0


def test_a_limit_can_be_turned_off(club):
    text = '[rules]\nsign_changes_per_round = false\n[pace]\nidle_pass = "none"\n' + BOTS
    terms = read_settings(club.write("contest.toml", text)).terms
    assert (terms.rules, terms.pace) == (jp.Rules(), jp.Pace())


def test_a_file_saved_on_windows_reads_the_same(club):
    file = club.write("contest.toml", BOTS)
    clean = read_settings(file)
    file.write_bytes(b"\xef\xbb\xbf" + BOTS.replace("\n", "\r\n").encode())
    assert read_settings(file) == clean
    file.write_bytes(BOTS.encode("utf-16"))
    with pytest.raises(jp.InvalidValue, match="not UTF-8"):
        read_settings(file)


def test_reading_the_file_runs_no_entrants_code(club):
    club.write("entries/first/bot.py", "import os; os.environ['RAN'] = '1'\nclass Bot: pass")
    read_settings(club.write("contest.toml", BOTS))
    assert "RAN" not in os.environ
