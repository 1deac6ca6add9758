"""The command, its page, its example, and where it can play."""

import json
import multiprocessing
import shutil
import signal
import tomllib
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path

import psutil
import pytest
from support.contests import wait_until
from typer.testing import CliRunner

import jackpot as jp
from jackpot.cli.app import app

EXAMPLE = Path(__file__).parents[3] / "examples/contest"
NAMES = ["<b onx='1'>[red]x[/]", "../../Ada", "CON"]


def run(club, *flags):
    words = ["contest", str(club.file()), "--out", str(club.out), "--jobs", "1", *flags]
    return CliRunner().invoke(app, words, catch_exceptions=False)


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.text = [], []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text.append(data)


def test_json_is_one_object_with_the_standings_best_first(club):
    club.add_bot("bad", "print('noise'); 1 / 0")
    first, second = (json.loads(run(club, "--json").stdout) for _ in range(2))
    assert (first["played"], second["played"]) == (2, 0)
    assert first["standings"] == second["standings"]
    assert first["cross_table"] == [[None, [2, 0, 0]], [[0, 2, 0], None]]
    assert first["standings"][0] == {
        "name": "house",
        "place": 1,
        "points": 2,
        "rating": None,
        "interval": [1354.7, None],
        "think": first["standings"][0]["think"],
        "wins": 2,
        "losses": 0,
        "draws": 0,
        "forfeits": 0,
    }
    forfeit = first["forfeits"][0]
    assert (forfeit["name"], forfeit["cause"], forfeit["against"]) == ("bad", "crash", "house")
    assert Path(forfeit["record"]).is_file()
    assert json.loads(run(club, "--json", "--retry", "bad").stdout)["played"] == 2


def test_a_draw_earns_only_its_letters_and_equals_share_a_place(club):
    club.settings["rules"] = {"players": 4, "max_moves": 100}
    club.bots = {"a wall": "wall", "b wall": "wall", "scorer": "expert", "victim": "random"}
    result = club.run()
    earned = dict.fromkeys(club.bots, 0)
    for game in result.games:
        for name, letters in zip(game.teams, game.letters, strict=True):
            earned[name] += letters / 14 if game.winner is None else game.winner == name
    assert {row.name: row.points for row in result.standings} == pytest.approx(earned)
    assert any(row.draws and row.points % 1 for row in result.standings)
    for row in result.standings:
        assert row.place == 1 + sum(other.points > row.points for other in result.standings)


def test_what_is_safe_to_publish_holds_nothing_of_an_entrants_or_the_organisers(club, tmp_path):
    club.settings |= {"replays": 2, "title": "Club\x1b[2J\nnight"}
    club.add_bot("bad", "raise ValueError('my-' + 'trick \\x1b' + __file__)  # my-source")
    assert "my-source" in club.run().games[0].forfeit.line
    published = [club.out / "index.html", *club.out.glob("re[cp]*/*/*")]
    assert len(published) == 5
    for text in map(Path.read_text, published):
        for secret in "my-trick", "my-source", "bot.py", tmp_path.name, "\x1b", "\\u001b":
            assert secret not in text


def test_names_and_messages_stay_text_and_every_link_leads_somewhere(club, tmp_path):
    club.settings |= {"replays": 1, "title": "</title><script>"}
    club.add_bot("x", start="raise ValueError('<script>\\x1b[2J[/b]')  # </pre><img>")
    club.bots = dict.fromkeys(NAMES, club.bots["x"])
    shown = run(club).stdout
    assert all(name in shown for name in NAMES)
    assert "<script>\\x1b[2J[/b]" in shown
    assert {path.name for path in tmp_path.iterdir()} == {"club", "results"}
    logs = sorted(path.name.partition(".")[0] for path in club.out.glob("logs/*.*.log"))
    assert logs == ["ada", "b_onx_1_red_x", "con"]

    page = Page(club.out / "index.html")
    assert {*NAMES, "</title><script>"} <= set(page.text)
    assert not [tag for tag, has in page.tags if tag in ("script", "img") or "onx" in has]
    assert sum(tag == "circle" for tag, _ in page.tags) == 3
    links = {has["href"] for tag, has in page.tags if tag == "a"}
    places = {f"#{has['id']}" for _, has in page.tags if "id" in has}
    assert all(link in places or (club.out / link).is_file() for link in links)
    assert sum(link.endswith(".html") for link in links) == 3
    assert sum(link.endswith(".jsonl") for link in links) == 6


def test_replays_can_be_asked_for_later(club):
    club.add_bot("bot")
    club.run()
    assert not (club.out / "replays").exists()
    club.settings["replays"] = 2
    assert club.run().played == 0
    assert len([*club.out.glob("replays/*/*.html")]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_what_is_finished(club, jobs):
    club.settings["games"] = 10_000
    club.add_bot("bot")
    with club.start("--json", "--jobs", jobs) as command:
        wait_until(lambda: club.saved() > 1)
        command.send_signal(signal.SIGINT)
        out, errors = command.communicate()
    assert (command.returncode, errors[:12], errors.count("\n")) == (130, "Interrupted.", 1)
    assert 0 < json.loads(out)["played"] <= club.saved()


@pytest.mark.parametrize(
    "pool",
    [
        lambda: ThreadPoolExecutor(3),
        lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn")),
    ],
    ids=["threads", "processes"],
)
@pytest.mark.slow
def test_the_result_does_not_depend_on_the_executor(club, tmp_path, pool):
    club.add_bot("bot")
    club.add_bot("bad", "if self.wakes > 5: 1 / 0")
    with pool() as executor:
        there = club.run(tmp_path / "there", executor=executor)
    here = club.run()
    assert (there.games, there.standings) == (here.games, here.standings)


@pytest.mark.slow
def test_the_command_takes_a_dask_schedulers_address(club, tmp_path):
    from distributed import LocalCluster

    club.add_bot("bot")
    club.add_program("program", "if passes: 1 / 0")
    local = {"host": "127.0.0.1", "dashboard_address": None}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster:
        us = psutil.Process()
        sockets = [s for each in (us, *us.children()) for s in each.net_connections("tcp")]
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        with club.start("--json", "--scheduler", cluster.scheduler_address) as command:
            report = json.loads(command.communicate()[0])
        with cluster.get_client() as client, pytest.raises(jp.InvalidValue, match="get_executor"):
            club.run(executor=client)
    here = club.run(tmp_path / "here")
    assert report["played"] == 6
    assert club.run().games == here.games


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.slow
def test_the_example_is_played_with_no_forfeit(tmp_path, monkeypatch):
    settings = tomllib.loads((EXAMPLE / "contest.toml").read_text())
    monkeypatch.chdir(EXAMPLE)
    result = jp.arena.contest(settings | {"games": 2, "seed": 1, "replays": 0}, tmp_path)
    assert (len(result.standings), result.played, result.notes) == (4, 12, ())
    assert all(row.forfeits == 0 < row.wins for row in result.standings if row.name == "plain")
    assert not any(game.forfeit for game in result.games)
