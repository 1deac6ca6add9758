"""A contest's file is typed by people."""

import json
import os

import pytest

import jackpot as jp

BOTS = '[bots]\na = "expert"\nb = "entries/first/bot.py:Bot"\n'
SHORT = "rules = { players = 4, max_moves = 1 }\n"


@pytest.fixture
def club(club):
    club.add_bot("first", path="entries/first/bot.py")
    club.write("entries/second/bot.js", "")
    return club


def opened(club, text):
    """Start a contest, and stop it at its first game. Gives that game and the saved terms."""
    games = []

    def stop(game):
        games.append(game)
        raise KeyboardInterrupt

    club.write("contest.toml", "").write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(KeyboardInterrupt):
        jp.arena.contest(club.folder / "contest.toml", club.out, on_game=stop)
    index = json.loads((club.out / "contest.json").read_text())
    return games[0], [*index["terms"].values()][-1]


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
        ("memory = 1\n" + BOTS, "memory must be from"),
        ('trusted = "false"\n' + BOTS, "trusted must be true or false"),
        ("[pace]\noutage = 5\n" + BOTS, "no key 'outage'"),
        ("rules = 4\n" + BOTS, "rules must be a table"),
        ("games = \n" + BOTS, "not TOML: Invalid value (at line 1"),
        ("games =\N{NO-BREAK SPACE}4\n" + BOTS, r"The line is 'games =\xa04'"),
        ("", "[bots] must list 2 to 200 entrants, not 0"),
        (BOTS + 'c = "entries\\x\\bot.py:Bot"', "Write paths with /"),
        (BOTS + 'c = "entries\\first\\bot.py:Bot"', "Write paths with /"),
        (BOTS + 'Ada Obi = "expert"', "in double quotes"),
        (BOTS + 'Ọlá = "expert"', "in double quotes"),
        (BOTS + "c = expert", "in double quotes"),
        ("[rules]\nin_the_room = True\n" + BOTS, "in small letters"),
        (BOTS + '"\\u00e1" = "expert"\n"a\\u0301" = "expert"', "two entrants have this name"),
        (BOTS + 'c = "expert(bait=2)"', "Expert has no parameter 'bait'"),
        (BOTS + 'c = "entries.frist.bot:Bot"', "Did you mean entries/first/bot.py?"),
        (BOTS + 'c = "sh entries/second/bot.js"', 'command = ["sh", "entries/second/bot.js"] }'),
        (BOTS + 'c = { command = ["sh entries/x"] }', 'apart, as in ["sh", "entries/x"]'),
        (BOTS + 'c = { command = ["sh", "entries/secnd/bot"] }', "mean entries/second/bot.js?"),
        (BOTS + 'c = "exprt"', "[bots] 'c': there is no bot 'exprt'. Did you mean Expert?"),
        (BOTS + 'c = "entires/frist/bot.py:Bot"', "Did you mean entries/first/bot.py?"),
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


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("entries/first/bot.py:Bott", "has no 'Bott'. Did you mean Bot?"),
        ("entries.first.bot:Bott", "has no 'Bott'. Did you mean Bot?"),
        ("entries/first/bot.py:Bot(bait=2)", "Bot has no parameter 'bait'"),
    ],
)
def test_a_mistake_that_only_loading_can_show_is_named_and_is_no_forfeit(club, name, words):
    club.bots["first"] = name
    result = club.run()
    assert (result.games, result.unplayed) == ((), 2)
    assert result.notes[0].startswith("first could not be loaded: ")
    assert words in result.notes[0]


def test_a_mistake_in_the_files_own_name_is_named_too(club):
    club.file()
    with pytest.raises(jp.InvalidValue, match=r"Did you mean .*contest\.toml\?"):
        jp.arena.contest(club.folder / "contst.toml", club.out)
    with pytest.raises(jp.InvalidValue, match="is a folder"):
        jp.arena.contest(club.folder, club.out)


@pytest.mark.parametrize(
    "word", ["entries/second/bot", "entries/second/new.log", "logs/new.log", "library/node", "1/2"]
)
def test_a_word_that_need_not_be_a_file_is_let_be(club, word):
    entrant = f'A = {{ command = ["echo", "{word}"] }}'
    assert word in opened(club, SHORT + BOTS + entrant)[0].forfeit.message


def test_a_name_is_the_same_however_its_accents_are_saved(club):
    text = '[bots]\na = "random"\n"O\\u0323la\\u0301" = "entries.first.bot:Bot"'
    game, _ = opened(club, SHORT + text)
    assert (game.teams[1], game.forfeit) == ("\u1eccl\xe1", None)


def test_the_defaults_are_a_contests(club):
    _, terms = opened(club, '[bots]\na = "random"\nb = "collector"')
    assert (terms["rules.sign_changes_per_round"], terms["pace.idle_pass"]) == ("8", "10.0")
    assert (terms["think"], terms["bank"], terms["startup"]) == ("0.1", "3.0", "10.0")
    assert "1 of 40 games" in (club.out / "index.html").read_text()


def test_a_limit_can_be_turned_off(club):
    text = '[rules]\nsign_changes_per_round = false\n[pace]\nidle_pass = "none"\n'
    _, terms = opened(club, text + '[bots]\na = "random"\nb = "collector"')
    assert terms.keys() == {"think", "bank", "startup", "seed"}


def test_a_file_saved_on_windows_reads_the_same(club):
    text = SHORT + BOTS
    _, clean = opened(club, text)
    game, terms = opened(club, b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert (game.number, terms) == (1, clean)
    with pytest.raises(jp.InvalidValue, match="not UTF-8"):
        opened(club, text.encode("utf-16"))


def test_no_entrants_code_runs_in_the_organisers_process(club):
    club.write("entries/first/bot.py", "import os; os.environ['RAN'] = '1'\nclass Bot: pass")
    opened(club, SHORT + BOTS)
    assert "RAN" not in os.environ
