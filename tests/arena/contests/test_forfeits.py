"""Whatever a bot does, it costs that bot its games, and nobody else anything."""

import shutil
import sys

import pytest

import jackpot as jp

LARGEST_LOG = 1_000_000
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def only_forfeit(result):
    """The first forfeit, after checking that "bad" forfeited both games to the house."""
    house, bad = result.standings
    assert (house.name, house.wins, house.forfeits) == ("house", 2, 0)
    assert (bad.name, bad.losses, bad.forfeits) == ("bad", 2, 2)
    for game in result.games:
        record = jp.Record.loads(game.record.read_bytes())
        assert record.tags[f"team {jp.team_of(game.forfeit.seat)}"] == "bad"
        assert record.tags["event"] == f"Jackpot contest: bad forfeits ({game.forfeit.cause})"
    return result.games[0].forfeit


@pytest.mark.parametrize(
    ("code", "cause", "words"),
    [
        ("1 / 0", "crash", "raised ZeroDivisionError: division by zero"),
        ("raise KeyboardInterrupt", "crash", "raised KeyboardInterrupt"),
        ("input()", "crash", "raised EOFError"),
        ("sys.exit(3)", "exit", "raised SystemExit: 3"),
        pytest.param("import ctypes; ctypes.string_at(0)", "crash", "signal 11", marks=posix),
        pytest.param("while True: time.sleep(0)", "timeout", "time bank of 0.1 s", marks=posix),
        pytest.param("time.sleep(1000)", "timeout", "emptied its time bank", marks=posix),
    ],
)
def test_a_python_bot_forfeits_with_its_line_of_code(club, code, cause, words):
    club.settings |= {"think": 0.01, "bank": 0.1} if cause == "timeout" else {}
    club.add_bot("bad", code, path="é bad/bot.py")
    forfeit = only_forfeit(club.run())
    assert (forfeit.cause, forfeit.line) == (cause, f"é bad/bot.py:12: {code}")
    assert words in forfeit.message


@pytest.mark.parametrize(
    ("code", "cause", "words"),
    [
        ("os._exit(0)", "exit", "exited with status 0"),
        ("return 'pass'", "illegal", "answered 'pass': that is not a player's action"),
        ("return jp.Deal()", "illegal", "not a player's action"),
        ("return jp.Suspect(view.seat, 99)", "illegal", "99 as a seat"),
        ("return jp.Suspect(view.seat, view.seat)", "illegal", "only suspect an opponent"),
        ("return jp.Fire(view.seat + 1, 'nod')", "illegal", "only act for your own seat"),
        ("return jp.SetSign(view.seat, view.sign)", "illegal", "sign changes"),
        pytest.param("os.kill(os.getpid(), 9)", "crash", "signal 9", marks=posix),
    ],
)
def test_with_no_traceback_the_line_is_where_act_begins(club, code, cause, words):
    club.add_bot("bad", code)
    forfeit = only_forfeit(club.run())
    assert (forfeit.cause, forfeit.line) == (cause, "bad/bot.py:10: def act(self, view, news):")
    assert words in forfeit.message


@posix
def test_a_stuck_bot_is_signalled_once(club):
    club.settings |= {"think": 0.01, "bank": 0.1}
    counts = """
    def stop(*_):
        print("signalled", file=sys.stderr, flush=True)
        signal.setitimer(signal.ITIMER_REAL, 0.1)
    import signal; signal.signal(signal.SIGTERM, stop)
    if passes: time.sleep(1000)
    """
    club.add_program("bad", counts)
    assert only_forfeit(club.run()).output == "signalled"


@pytest.mark.slow
def test_a_huge_message_still_leaves_a_folder_that_opens(club):
    club.add_bot("bad", "raise ValueError('\\U0001f0a1\\ud800' * 100_000)")
    forfeit = only_forfeit(club.run())
    assert (forfeit.cause, len(forfeit.message)) == ("crash", 500)
    assert only_forfeit(club.run()) == forfeit


def test_a_bad_declaration_is_a_forfeit(club):
    club.add_bot("bad", start="Bot.wake_on = {'passed': 'me'}")
    forfeit = only_forfeit(club.run())
    assert (forfeit.cause, forfeit.message[:30]) == ("illegal", "has a bad declaration: wake_on")


@pytest.mark.parametrize(
    ("helper", "words"), [("x = 1\nx.y", "AttributeError"), ("x = 1\nx = = 2", "SyntaxError")]
)
def test_a_file_that_does_not_import_forfeits_at_its_innermost_line(club, helper, words):
    file = club.add_bot("bad")
    file.write_text("import helper\n" + file.read_text())
    club.write("bad/helper.py", helper)
    forfeit = only_forfeit(club.run())
    assert forfeit.line == f"bad/helper.py:2: {helper.splitlines()[1]}"
    assert forfeit.message.startswith(f"raised {words}")


@pytest.mark.parametrize(
    ("source", "cause", "words"),
    [
        ("print('Hello')", "illegal", "Print anything else to standard error"),
        ('print(\'{"type": "wait", "seconds": 1}\')', "illegal", "answer to start is null"),
        (
            'input(); input("null\\n"); print(\'{"type": "wait", "seconds": -1}\')',
            "illegal",
            "seconds",
        ),
        (
            'print("null", flush=True); input(); input(); print(\'{"type": "deal"}\')',
            "illegal",
            "type: expected one of",
        ),
        ('print(\'{"wake_on": {"pased": "me"}}\')', "illegal", "Did you mean passed?"),
        ('print(\'{"wake_on": {"dealt": "me"}}\')', "illegal", "can give Dealt 'anyone'"),
        ("print('[' * 50_000)", "illegal", "nested too deeply"),
        ("import os; os.write(1, b'\\xff\\xfe\\n')", "illegal", "not UTF-8"),
        ("while True: print(end='x' * 999)", "illegal", "more than 65,536 bytes"),
        ("while True: print()", "illegal", "more than 65,536 bytes"),
        ("print(end='nu')", "exit", "exited with status 0"),
        ("input(); print('null')", "exit", "exited with status 0"),
        (
            "input(); print('null'); print(end='nu', flush=True); input(); input()",
            "timeout",
            "'nu'",
        ),
    ],
)
def test_a_program_that_breaks_the_protocol_forfeits(club, source, cause, words):
    club.settings |= {"think": 0.01, "bank": 0.1} if cause == "timeout" else {}
    club.add_program("bad", whole=source)
    forfeit = only_forfeit(club.run())
    assert forfeit.cause == cause
    assert words in forfeit.message


@posix
def test_so_does_one_that_answers_and_never_reads(club):
    club.settings |= {"think": 0.01, "bank": 0.1, "rules": {"players": 4}}
    club.add_program("bad", whole="while True: print('null')")
    assert only_forfeit(club.run()).message.startswith("wrote more lines than it was sent")


def test_an_answer_that_is_never_flushed_is_named(club):
    club.settings["startup"] = 0.3
    club.add_program("bad", whole="import sys\nfor line in sys.stdin: print('null')")
    assert "must flush its output" in only_forfeit(club.run()).message


@pytest.mark.parametrize("delay", [0, 0.02])
def test_a_spare_line_is_blamed_and_not_a_later_legal_pass(club, delay):
    club.settings["rules"] = {"players": 4}
    spare = f"if 'seed' in message: print('null', flush=True)\ntime.sleep({delay})"
    club.add_program("bad", spare)
    forfeit = only_forfeit(club.run())
    assert (forfeit.cause, forfeit.message[:33]) == ("illegal", "wrote more lines than it was sent")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_javascript_crash_gives_its_line(club):
    club.write("bad/bot.js", "function think() {\n  return null.card;\n}\nthink();\n")
    club.bots["bad"] = {"command": ["node", "bad/bot.js"]}
    forfeit = only_forfeit(club.run())
    assert forfeit.line == "bad/bot.js:2: return null.card;"
    assert "TypeError" in forfeit.output


@pytest.mark.parametrize("answer", ["None", "jp.Wait(0)", "jp.Wait(1e9)"])
def test_keeping_the_fifth_card_stops_nothing(club, answer):
    club.settings["rules"] = {"players": 4, "max_moves": 20}
    club.add_bot("idle", f"return {answer}")
    games = club.run().games
    assert [game.forfeit for game in games] == [None, None]
    for game in games:
        record = jp.Record.loads(game.record.read_bytes())
        assert record.final.phase is jp.Phase.OVER
        assert "idle" in record.sources


def test_with_no_idle_pass_it_is_a_forfeit(club):
    club.settings |= {"pace": {"idle_pass": False}, "rules": {"players": 4}}
    club.add_bot("bad", "return None")
    assert only_forfeit(club.run()).cause == "stall"


def test_everyone_else_plays_on(club):
    club.add_bot("bad", "1 / 0")
    club.add_bot("good")
    result = club.run()
    assert (result.played, result.unplayed) == (6, 0)
    assert [row.forfeits for row in result.standings] == [0, 0, 4]


def test_whatever_is_printed_goes_to_the_log(club, capfd):
    club.add_bot(
        "loud", start="print('print é'); os.write(1, b'C library \\xff'); sys.stderr.write('!')"
    )
    club.add_program("program", "print('to stderr', file=sys.stderr); print()")
    assert not any(game.forfeit for game in club.run().games)
    log = (club.out / "logs/loud.log").read_bytes()
    assert "== Game 0 against house, seat 1\nprint é\nC library".encode() in log
    assert b"to stderr" in (club.out / "logs/program.log").read_bytes()
    assert not (club.out / "logs/house.log").exists()
    assert capfd.readouterr() == ("", "")


@pytest.mark.slow
def test_a_flood_keeps_its_start_and_end_and_a_full_log_its_newer_half(club):
    club.add_bot("loud", start="print('first'); print('x' * 5_000_000); print('last')")
    log = club.out / "logs/loud.log"
    log.parent.mkdir(parents=True)
    log.write_bytes(b"." * LARGEST_LOG)
    assert not any(game.forfeit for game in club.run().games)
    text = log.read_text()
    assert len(text) < LARGEST_LOG
    assert text.count("first\n") == text.count("bytes left out") == text.count("last\n") == 4


@posix
def test_a_bot_that_kills_itself_gets_no_second_look(club, tmp_path):
    club.settings["trusted"] = True
    looks = tmp_path / "looks"
    club.add_bot("bad", f"open({str(looks)!r}, 'ab', 0).write(b'.'); os.kill(os.getpid(), 9)")
    assert only_forfeit(club.run()).cause == "crash"
    assert looks.read_text() == ".."


@posix
@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("#!/no/such/ruby\n", "'#!/no/such/ruby', which is not installed"),
        ("#!/usr/bin/env no-such-ruby\n", "which is not installed"),
        ("echo null\n", "has no #! line"),
        ("#!/bin/sh\r\necho null\r\n", "Windows line ends"),
        ("#!/usr/bin/env sh\r\necho null\r\n", "Windows line ends"),
        ("#!/bin/sh\nno-such-ruby bot.rb\n", "no-such-ruby: not found"),
        ("#!/bin/sh\necho Cannot connect to the Docker daemon >&2; exit 1", "Docker daemon"),
    ],
)
def test_a_program_that_this_machine_cannot_start_is_played_on_the_next_run(club, script, words):
    club.settings["rules"]["max_moves"] = 1
    file = club.write("bad/run", "")
    file.write_bytes(script.encode())
    file.chmod(0o755)
    club.bots |= {"bad": {"command": "bad/run"}, "good": "collector"}
    result = club.run()
    assert (result.played, result.unplayed) == (2, 4)
    [note] = result.notes
    assert note.startswith("bad could not be started: ")
    assert words in note
    bad = next(row for row in result.standings if row.name == "bad")
    assert (bad.points, bad.losses, bad.rating, bad.interval) == (0, 0, None, (None, None))
    file.write_text("#!/bin/sh\nwhile read -r line; do echo null; done")
    assert club.run().played == 4


def test_that_excuse_ends_once_it_has_seen_its_cards(club):
    club.add_program("bad", "if 'view' in message: sys.exit(127)")
    assert "status 127" in only_forfeit(club.run()).message


def test_nor_can_a_python_bot_then_plead_a_wrong_name(club):
    plea = b'![null, "could not be loaded", "", true]\n'
    answers = "sys._getframe(1).f_locals['answers']"
    club.add_bot("bad", f"{answers}.write({plea!r})")
    assert "that is not an answer" in only_forfeit(club.run()).message


def test_the_machines_own_failure_is_no_forfeit(club, monkeypatch):
    def fail():
        raise OSError(24, "Too many open files")

    monkeypatch.setattr("socket.socketpair", fail)
    club.add_bot("good")
    with pytest.raises(jp.JackpotError, match=r"could not play a game.*Too many open files"):
        club.run()
    assert club.saved() == 0
