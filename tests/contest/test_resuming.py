"""The folder: resuming, noticing changes, and refusing what it cannot trust."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from support.contests import wait_until

import jackpot as jp
from jackpot.arena.contests.folder import Folder

SAMPLE = Path(__file__).parent / "format1"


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
    assert lines.read_bytes() == (tmp_path / "whole/games.jsonl").read_bytes()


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
    assert resumed.page.read_bytes() == whole.page.read_bytes()


def test_each_folder_has_a_seed_of_its_own(club, tmp_path):
    del club.settings["seed"]
    club.add_bot("bot")
    assert records(club.run()) != records(club.run(tmp_path / "other"))


@pytest.mark.parametrize("place", ["{}/bot.py", "{}.py", "entries/{}.py"])
def test_a_new_entrant_plays_only_its_own_pairings(club, place):
    club.add_bot("old", path=place.format("old"))
    club.run()
    club.add_bot("new", "import its_helper", path=place.format("new"))
    club.write(Path(place.format("new")).with_name("its_helper.py"), "")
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


def test_an_edit_during_the_run_stops_only_that_entrant(club):
    file = club.add_bot("bot")
    club.add_bot("third")
    result = club.run(on_game=lambda _: file.write_text(file.read_text() + "#"))
    assert [game.teams for game in result.games if "bot" in game.teams] == [("bot", "house")]
    assert (result.played, result.unplayed) == (3, 3)
    assert "bot changed during the run" in result.notes[0]
    assert club.run().played == 4


@pytest.mark.parametrize("path", ["bot/bot.py", "bot.py"])
@pytest.mark.parametrize("was_there", [False, True])
def test_a_file_that_a_bot_writes_is_no_change(club, path, was_there):
    notes = Path(path).with_name("notes.txt").as_posix()
    club.add_bot("bot", start=f"print(1, file=open({notes!r}, 'a'))", path=path)
    if was_there:
        club.write(notes, "Old notes\n")
    result = club.run()
    assert (result.played, club.run().played) == (2, 0)
    assert f"bot seems to write {notes}" in result.notes[0]


def test_the_contest_and_its_results_can_be_moved(club, tmp_path):
    club.add_program("program")
    club.run()
    club.folder = club.folder.rename(tmp_path / "moved")
    assert club.run(club.out.rename(club.folder / "program/results")).played == 0


@pytest.mark.slow
def test_a_second_run_on_a_folder_is_refused(club):
    club.add_bot("bot")
    with closing(Folder(club.out)):
        with pytest.raises(jp.JackpotError, match="another run is using"):
            club.run()
        with club.start() as command:
            assert "another run is using" in command.communicate()[1]
    assert club.run().played == 2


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
def sample(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "sample")


def open_sample(sample):
    return jp.arena.contest(sample / "contest.toml", sample / "results")


@pytest.mark.parametrize(
    "resave", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n")]
)
def test_a_folder_of_format_1_still_resumes(sample, resave):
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
    assert all(jp.Record.loads(game.record.read_bytes()) for game in result.games)
    assert result.games[0].forfeit.line == "bots.py:14: return 1 / 0"


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("contest.json", '"version": 1', '"version": 2', "format 2 is newer than this release"),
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
