"""The folder: resuming, noticing changes, and refusing what it cannot trust."""

import json
import shutil
from pathlib import Path

import pytest
from support.contests import wait_until

import jackpot as jp

HERE = Path(__file__).parent


class Stop(Exception):
    pass


def stop_after(count):
    seen = []

    def on_game(game):
        seen.append(game)
        if len(seen) == count:
            raise Stop

    return on_game


@pytest.fixture
def club(club):
    club.settings["rules"]["max_moves"] = 4  # What matters here is which games are played.
    club.bots["house"] = "collector"  # It needs no process.
    return club


def records(result):
    return [game.record.read_bytes() for game in result.games]


@pytest.mark.parametrize(
    "tail", [b'{"terms":"4', pytest.param(b"\0" * 30, marks=pytest.mark.slow), None]
)
def test_a_broken_run_ends_as_an_unbroken_one_does(club, tmp_path, tail):
    del club.settings["seed"]
    club.settings["games"] = 4
    club.add_bot("bot")
    with pytest.raises(Stop):
        club.run(on_game=stop_after(2))
    assert "2 of 4 games so far" in (club.out / "index.html").read_text()
    lines = club.out / "games.jsonl"
    lines.write_bytes(lines.read_bytes()[:-1] if tail is None else lines.read_bytes() + tail)
    (tmp_path / "whole").mkdir()
    shutil.copy(club.out / "seed.secret", tmp_path / "whole")
    resumed, whole = club.run(), club.run(tmp_path / "whole")
    assert (resumed.played, whole.played, club.run().played) == (2, 4, 0)
    assert (resumed.standings, records(resumed)) == (whole.standings, records(whole))
    assert club.saved() == 4


@pytest.mark.slow
def test_so_does_one_that_is_killed_again_and_again(club, tmp_path):
    club.settings |= {"games": 12, "replays": 2, "rules": {"players": 4, "word": "A"}}
    club.add_bot("bot")
    club.bots["expert"] = "expert"
    for count in 1, 7, 15:
        with club.start("--jobs", "2") as command:
            wait_until(lambda count=count: club.saved() >= count)
            command.kill()
    resumed, whole = club.run(), club.run(tmp_path / "whole")
    assert 0 < resumed.played <= 21
    assert (resumed.games, records(resumed)) == (whole.games, records(whole))


def test_each_folder_has_a_seed_of_its_own(club, tmp_path):
    del club.settings["seed"]
    club.add_bot("bot")
    assert records(club.run()) != records(club.run(tmp_path / "other"))


@pytest.mark.parametrize("place", ["{}/bot.py", "{}.py", "entries/{}.py"])
def test_a_new_entrant_plays_only_its_own_pairings(club, place):
    club.add_bot("old", path=place.format("old"))
    club.run()
    club.add_bot("new", path=place.format("new"))
    club.bots = dict(reversed(club.bots.items()))
    result = club.run()
    assert (result.played, len(result.games), result.notes) == (4, 6, ())


@pytest.mark.slow
def test_more_games_add_to_the_old_and_fewer_lose_none(club):
    club.add_bot("bot")
    counts = []
    for club.settings["games"] in 2, 4, 2, 4:
        result = club.run()
        counts.append((result.played, len(result.games)))
    assert counts == [(2, 2), (2, 4), (0, 2), (0, 4)]


def test_a_changed_entrant_plays_again_and_its_old_games_are_kept(club):
    file = club.add_bot("bot")
    club.add_bot("third")
    first, source = club.run(), file.read_text()
    club.add_bot("bot", "1 / 0")
    second = club.run()
    assert (second.played, second.standings[-1].forfeits, len(second.games)) == (4, 4, 6)
    assert second.notes[0].startswith(
        "bot has changed (bot/bot.py). Games of its other versions (4)"
    )
    file.write_text(source)
    third = club.run()
    assert (third.played, third.games) == (0, first.games)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"rules": {"players": 4, "word": "A", "max_moves": 5}}, "rules.max_moves"),
        ({"pace": {"reaction": [0.1, 0.2]}}, "pace.reaction"),
        ({"think": 0.2, "bank": 3}, "think"),
        ({"memory": 1000}, "memory"),
        ({"seed": 2}, "seed"),
    ],
)
def test_changed_terms_are_never_mixed_with_the_old(club, change, named):
    club.add_bot("bot")
    club.run()
    before, club.settings = club.settings, club.settings | change
    result = club.run()
    assert (result.played, len(result.games)) == (2, 2)
    assert f"have changed ({named})" in result.notes[0]
    club.settings = before
    assert club.run().played == 0


@pytest.mark.parametrize("path", ["bot/bot.py", "bot/added.csv"])
def test_an_edit_during_the_run_stops_only_that_entrant(club, path):
    source = club.add_bot("bot").read_text()
    club.add_bot("third")
    result = club.run(on_game=lambda _: club.write(path, source + "#"))
    assert [game.teams for game in result.games if "bot" in game.teams] == [("bot", "house")]
    assert (result.played, result.unplayed) == (3, 3)
    assert "bot changed during the run" in result.notes[0]
    assert club.run().played == 4


@pytest.mark.parametrize("trusted", [False, True])
def test_what_a_bot_writes_is_thrown_away_and_is_no_change(club, trusted):
    club.settings |= {"games": 4, "trusted": trusted}
    writes = """
    assert sorted(os.listdir("bot")) == ["bot.py", "notes.txt"]
    with open("bot/notes.txt", "r+") as notes, open(f"{__file__}-{os.getpid()}.txt", "w"):
        assert notes.read() == "Old notes"
        notes.write(" and new")
    """
    club.add_bot("bot", start=writes)
    club.write("bot/notes.txt", "Old notes")
    with pytest.raises(Stop):
        club.run(on_game=stop_after(2))
    result = club.run()
    assert (result.played, result.notes, {game.forfeit for game in result.games}) == (2, (), {None})
    assert sorted(file.name for file in club.folder.glob("bot/*")) == ["bot.py", "notes.txt"]


@pytest.mark.parametrize("step", ["the line", "the move"])
def test_a_record_is_published_only_with_its_game(club, monkeypatch, step):
    club.add_bot("bot")

    def die(*_):
        raise Stop

    line_or_move = "stored.game_line" if step == "the line" else "folder.Folder._publish_record"
    with monkeypatch.context() as patch:
        patch.setattr(f"jackpot.arena.contests.{line_or_move}", die)
        with pytest.raises(Stop):
            club.run()
    assert not [*club.out.glob("records/*/*")]
    result = club.run()
    assert result.played == (2 if step == "the line" else 1)
    assert all(records(result))
    assert not [*club.out.glob("pending/*")]


def test_a_retry_plays_an_entrants_forfeits_on_new_deals_with_new_pages(club, monkeypatch):
    club.settings |= {"replays": 2, "trusted": True}
    club.add_bot("bot", start="assert 'MENDED' in os.environ")
    club.add_bot("other", start="1 / 0")
    del club.bots["house"]
    club.bots["a"] = "collector"
    first = club.run().games[:2]
    starts = {jp.Record.loads(game.record.read_bytes()).start for game in first}
    pages = [*club.out.glob("replays/a-bot-*/*.html")]
    assert ["bot forfeits" in page.read_text() for page in pages] == [True, True]
    monkeypatch.setenv("MENDED", "1")
    assert club.run().played == 0
    result = club.run(retry="bot")
    assert (result.played, result.unplayed, len(result.games)) == (3, 0, 6)
    assert {row.name: row.forfeits for row in result.standings} == {"a": 0, "bot": 0, "other": 4}
    assert starts.isdisjoint(jp.Record.loads(data).start for data in records(result))
    assert ["bot forfeits" in page.read_text() for page in pages] == [False, False]
    assert club.run().games == result.games
    with pytest.raises(jp.InvalidValue, match=r"no entrant 'bott' to retry\. Did you mean bot"):
        club.run(retry=["bott"])


def test_the_contest_and_its_results_can_be_moved(club, tmp_path):
    club.add_program("program")
    club.run()
    club.folder = club.folder.rename(tmp_path / "moved")
    assert club.run(club.out.rename(club.folder / "program/results")).played == 0


@pytest.mark.parametrize("elsewhere", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_second_run_on_a_folder_is_refused_even_after_it_was_copied(club, tmp_path, elsewhere):
    def copy_and_run(game):
        shutil.copytree(club.out, tmp_path / f"backup-{game.number}")
        with pytest.raises(jp.JackpotError, match="another run is using"):
            club.run()
        if elsewhere:
            with club.start() as command:
                assert "another run is using" in command.communicate()[1]

    club.add_bot("bot")
    assert (club.run(on_game=copy_and_run).played, club.saved()) == (2, 2)


def test_someone_elses_folder_is_left_alone(club):
    club.add_bot("bot")
    page = club.write("site/index.html", "Mine")
    with pytest.raises(jp.InvalidValue, match="not a contest's folder"):
        club.run(page.parent)
    with pytest.raises(jp.InvalidValue, match="is a file"):
        club.run(page)
    assert [*page.parent.iterdir()] == [page]
    assert page.read_text() == "Mine"


@pytest.fixture
def sample(tmp_path, request, club):
    return shutil.copytree(HERE / getattr(request, "param", "format1"), tmp_path / "sample")


def open_sample(sample):
    return jp.arena.contest(sample / "contest.toml", sample / "results")


@pytest.mark.parametrize(
    "resave", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n")]
)
@pytest.mark.parametrize("sample", ["format1", "format2"], indirect=True)
def test_a_folder_of_each_format_still_resumes(sample, resave):
    for name in "contest.json", "games.jsonl", "seed.secret":
        file = sample / "results" / name
        file.write_bytes(resave(file.read_bytes()))
    result = open_sample(sample)
    assert (result.played, result.notes) == (0, ())
    assert [(row.name, row.draws, row.forfeits) for row in result.standings] == [
        ("idle", 2, 0),
        ("Ọlá", 2, 0),
        ("broken", 0, 4),
    ]
    assert [row.place for row in result.standings] == [1, 1, 3]
    assert open_sample(sample).games == result.games
    assert all(jp.Record.loads(game.record.read_bytes()) for game in result.games)
    assert result.games[0].forfeit.line == "bots.py:14: return 1 / 0"


def test_format_1s_games_count_only_while_their_files_are_unchanged(sample):
    file = sample / "bots.py"
    source = file.read_bytes()
    file.write_bytes(source + b"# Edited.")
    assert open_sample(sample).played == 6
    file.write_bytes(source)
    assert open_sample(sample).played == 0


def test_files_that_format_1_did_not_watch_are_watched_from_then_on(sample):
    toml, hidden = sample / "contest.toml", sample / ".weights"
    hidden.write_text("1")
    listed = 'idle = { bot = "bots.py:Idle", files = [".weights"] }'
    toml.write_text(toml.read_text().replace('idle = "bots.py:Idle"', listed))
    result = open_sample(sample)
    assert (result.played, "did not watch .weights" in result.notes[0]) == (0, True)
    hidden.write_text("2")
    assert open_sample(sample).played == 4


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("contest.json", '"version": 1', '"version": 3', "format 3 is newer than this release"),
        ("contest.json", '"editions"', '"edition"', "contest.json: .*edition"),
        ("contest.json", "}", "", "contest.json: line .*not JSON"),
        ("games.jsonl", '"number":1', '"number":"1"', "line 4: .*number.*delete it"),
        ("games.jsonl", '"winner":null', '"winner":"Eve"', "line 3: its winner"),
        ("games.jsonl", '"crash"', json.dumps("x" * 200_000), "line 1: .*too long"),
        ("games.jsonl", "}\n", "\n", "line 1: .*not JSON"),
        ("seed.secret", "\n", "x", "32 hexadecimal digits"),
    ],
    ids=lambda value: value[:20],
)
def test_damage_is_named_and_nothing_is_lost(sample, name, old, new, words):
    file = sample / "results" / name
    file.write_text(damaged := file.read_text().replace(old, new, 1))
    with pytest.raises(jp.DecodeError, match=words):
        open_sample(sample)
    assert file.read_text() == damaged
