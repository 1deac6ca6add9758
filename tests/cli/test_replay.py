"""``jackpot replay``: its text, its page, and the files that it is given."""

import re
import subprocess
import sys
from itertools import product

import attrs
import pytest
from support.forgeries import SOUND, sound
from support.positions import Game, position

import jackpot as jp
from jackpot import review
from jackpot.cli import games
from jackpot.record import MAX_SIZE


@pytest.fixture
def replay(jackpot, tmp_path):
    """What the command says of a record."""

    def run(record, *flags):
        path = tmp_path / "made.jsonl"
        path.write_bytes(record.dumps().encode())
        status, story, _ = jackpot("replay", path, *flags)
        return status or story

    return run


def test_a_sign_set_again_is_unchanged_only_to_those_who_may_know(replay):
    signs = ["cap yawn", "nod", "nod"]
    record = jp.Record(position(), [(1, jp.SetSign(0, sign)) for sign in signs])
    for flags in ([], ["--seat", 0], ["--seat", 2]):
        told = re.findall(r"sign to (.*)", replay(record, "--every-move", *flags))
        assert told == ["cap, yawn again, unchanged.", "nod.", "nod again, unchanged."]
        assert re.findall(r"sign to (.*)", replay(record, *flags)) == ["nod."]
    changed = jp.Record(position(), [(1, jp.SetSign(0, sign)) for sign in ("tap", "nod", "sip")])
    for seat, flags in product((1, "spectator"), ([], ["--every-move"], ["--round", 1])):
        assert replay(record, "--seat", seat, *flags) == replay(changed, "--seat", seat, *flags)


def test_the_highlights_do_not_show_an_outsider_who_has_a_four_or_which_tell_is_the_sign(replay):
    rules, hands = jp.Rules(players=4), ["AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    actions = [(1, jp.Pass(3, "6H")), (2, jp.Fire(0, "cap")), (9, jp.Fire(2, "nod"))]
    hands[-1] += " 9S"
    starts = [
        jp.arrange(rules, [hand, *hands], signs=(sign, "sip"), tells=[*jp.Tell][:12])
        for hand, sign in [("2H 5H 9H KC", "cap"), ("2H 5C 9D KC", "nod")]
    ]
    for seat, same in (1, True), ("spectator", True), (2, False), ("all", False):
        first, second = (replay(jp.Record(start, actions), "--seat", seat) for start in starts)
        assert (first == second) == same


def test_a_record_that_begins_with_a_change_does_not_call_it_unchanged(replay):
    assert "sign to nod, tap.\n" in replay(jp.Record(sound("sign changed")))


@pytest.mark.parametrize("name", SOUND)
def test_a_record_may_begin_anywhere(name, replay):
    for flags in ([], ["--seat", 1], ["--every-move"]):
        story = replay(jp.Record(sound(name)), *flags)
        assert re.search(r"\nSummary\n.*[Ss]core.*\n$", story, re.S)


def test_a_strangers_tags_stay_text(replay, saved, monkeypatch):
    tags = {
        "event": "\x1b]0;owned\x07[blink]Cup",
        "Seat 0": "[red]{1} :smile:\x1b[2J\x9b\u202e",
        "seat 1": "Dr. A♥\nRound 9",
        "team A": "[/]Eagles\r",
    }
    record = attrs.evolve(jp.Record.loads(saved[0].read_bytes()), tags=tags)
    story = replay(record, "--every-move")
    assert story.replace("\n", "").isprintable()
    assert story.startswith("Jackpot for 4: ]0;owned [blink]Cup\n")
    assert re.search(r"\[red\]\{1\} :smile: \[2J passes \w+. to Dr\. A♥ Round 9\.", story)
    assert "The sign for [/]Eagles is" in story
    assert "Seat 2 (A) gets" in story


def test_what_a_bot_or_the_table_did_for_a_person_is_kept_apart(replay):
    actions = [(1, jp.Pass(0, "3C")), (2, jp.Fire(1, "nod"))]
    story = replay(jp.Record(position(), actions, sources=["idle", "stand_in"]))
    assert re.search(r"A bot for Seat 1 \(B\) +0 +1 ", story)
    assert "The table passed 1 card for Seat 0 (A)." in story


@pytest.mark.parametrize("width", [30, 60, 80])
def test_a_terminal_gets_lines_that_fit(jackpot, saved, monkeypatch, width):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setenv("TERM", "xterm")
    story = re.sub(r"\x1b\[[\d;]+m", "", jackpot("replay", saved[0])[1])
    assert max(map(len, story.splitlines())) <= width
    told, whole = (re.sub(r"[\s│]", "", text.partition("Summary")[0]) for text in (story, saved[1]))
    assert told == whole
    assert "…" not in story


def test_each_round_can_be_told_alone(jackpot, saved):
    same_sign = re.compile(r".*(again, unchanged|Bots do that).*\n")
    story = jackpot("replay", saved[0], "--every-move")[1].partition("\nSummary")[0]
    story = same_sign.sub("", story)
    heading, *rounds = re.split(r"(?=\nRound \d)", story)
    for number, words in enumerate(rounds, 1):
        told = jackpot("replay", saved[0], "--round", number)[1]
        assert told == heading + words
    for flags in ([], ["--html", saved[0].with_suffix(".html")]):
        message = f"jackpot: round must be from 1 to {len(rounds)}, not 0"
        assert jackpot("replay", saved[0], "--round", 0, *flags) == (message, "", "")
    assert not saved[0].with_suffix(".html").exists()


def test_a_deal_that_settles_a_call_ends_one_round_and_begins_the_next(replay):
    record = jp.Record(Game().do(jp.Call(2)).state, [(9, jp.Deal())])
    assert "Misfire!" in replay(record, "--round", 1)
    assert "Misfire!" not in replay(record, "--round", 2)
    assert "has no rounds" in replay(jp.Record(jp.new_game(seed=1)), "--round", 1)


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ([], {}),
        (["--seat", 1, "--round", 2], {"seat": 1, "round": 2}),
        (["--seat", "spectator"], {"seat": None}),
    ],
)
def test_html_writes_the_page(jackpot, saved, tmp_path, flags, keywords):
    page = tmp_path / "game.html"
    assert jackpot("replay", saved[0], "--html", page, *flags)[:2] == (0, "")
    assert page.read_text() == review.html(jp.Record.loads(saved[0].read_bytes()), **keywords)


def test_a_page_of_an_unfinished_game_needs_a_seat(jackpot, tmp_path):
    path, page = tmp_path / "game.jsonl", tmp_path / "game.html"
    record = jp.Record(jp.new_game(seed=1), [(0, jp.Deal())])
    path.write_text(record.dumps())
    assert "--seat all" in jackpot("replay", path, "--html", page)[0]
    assert not page.exists()
    assert jackpot("replay", path, "--html", page, "--seat", "All")[0] == 0
    assert page.read_text() == review.html(record, review.ALL)


@pytest.mark.parametrize(
    ("team", "words"), [("A", "Team B, by concession."), (None, "The game was abandoned.")]
)
def test_a_game_that_ended_early_is_told_so(replay, team, words):
    story = replay(jp.Record(jp.new_game(seed=1), [(0, jp.Deal()), (5, jp.Concede(team))]))
    assert story.endswith(f"{words}\n")
    assert "Cut short after 0:05.0." in story


@pytest.mark.parametrize("link", [None, "symlink_to", "hardlink_to"])
def test_html_never_replaces_its_record(jackpot, saved, link):
    path, before = saved[0], saved[0].read_bytes()
    page = path.with_suffix(".html") if link else path
    if link:
        getattr(page, link)(path)
    assert "would replace the record" in jackpot("replay", path, "--html", page)[0]
    assert path.read_bytes() == before


def test_html_never_replaces_another_record(jackpot, saved):
    (other := saved[0].with_name("other.jsonl")).write_text("precious")
    assert "would replace the record" in jackpot("replay", "--html", other, saved[0])[0]
    assert other.read_text() == "precious"


def test_a_torn_record_is_named_and_can_be_told_up_to_the_tear(jackpot, saved):
    path = saved[0]
    path.write_bytes(path.read_bytes()[:-9])
    assert re.match(r"jackpot: .*game.jsonl.*torn.*--drop-torn-line", jackpot("replay", path)[0])
    assert "the end of the game.\n\nSummary" in jackpot("replay", path, "--drop-torn-line")[1]


def limited(limit, size, *arguments, **options):
    """Run the command in a process with a limit on a resource."""
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [sys.executable, "-m", "jackpot", *map(str, arguments)],
        preexec_fn=lambda: resource.setrlimit(getattr(resource, limit), (size, size)),
        capture_output=True,
        encoding="utf-8",
        **options,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to a cap on memory")
def test_it_reads_a_pipe_and_refuses_a_huge_file_within_120_mb(saved, tmp_path):
    piped = limited("RLIMIT_AS", 120 * 10**6, "replay", "/dev/stdin", input=saved[0].read_text())
    assert (piped.stdout, piped.stderr) == (saved[1], "")
    with (huge := tmp_path / "huge.jsonl").open("wb") as file:
        file.truncate(MAX_SIZE + 1)
    refused = limited("RLIMIT_AS", 120 * 10**6, "replay", huge)
    assert refused.stderr.endswith("too long: a record may have 100,000,000 bytes\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no endless device")
def test_the_limit_is_exact_and_holds_for_an_endless_stream(jackpot, saved, monkeypatch):
    monkeypatch.setattr(games, "MAX_SIZE", saved[0].stat().st_size)
    assert jackpot("replay", saved[0])[0] == 0
    assert "too long" in jackpot("replay", "/dev/zero")[0]


@pytest.mark.parametrize("command", ["watch", "replay"])
def test_a_full_disk_leaves_the_file_that_was_there(saved, tmp_path, command):
    old = tmp_path / "old"
    old.write_text("precious")
    path = tmp_path / "new" if command == "watch" else old
    flags = ["--word", "win", "--save"] if command == "watch" else [saved[0], "--html"]
    failed = limited("RLIMIT_FSIZE", 1000, command, *flags, path)
    assert (failed.returncode, failed.stderr) == (1, f"jackpot: File too large: {str(path)!r}\n")
    assert old.read_text() == "precious"
    assert sorted(tmp_path.iterdir()) == [saved[0], old]
