"""Records as JSON Lines: appended to, torn, edited and resumed."""

import json
import re

import pytest
from support.format_samples import FOLDER

import jackpot as jp
from jackpot.codec import converter

OLD = (FOLDER / "arranged.jsonl").read_text()
TEXT = jp.Record.loads(OLD).dumps()
LINES = TEXT.splitlines(keepends=True)
RECORD = jp.Record.loads(TEXT)


def test_appending_after_each_action_writes_the_whole_record():
    written = []
    for count in range(len(RECORD.actions) + 1):
        record = jp.Record(RECORD.start, RECORD.actions[:count])
        written += record.lines(since=len(written))
        assert record.lines(since=len(written)) == []
    assert written == LINES


def test_lines_that_are_already_written_are_not_made_again(monkeypatch):
    made = []
    monkeypatch.setattr(converter, "write", lambda v, f=converter.write: made.append(v) or f(v))
    assert (RECORD.lines(since=len(LINES) - 1), len(made)) == (LINES[-1:], 1)


@pytest.mark.parametrize("since", [-1, len(LINES) + 1, 1.0, None])
def test_since_must_be_a_number_of_its_lines(since):
    with pytest.raises(jp.InvalidValue, match="since must be"):
        RECORD.lines(since=since)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        "\n \n" + TEXT.replace("\n", " \t\n\n  "),
        TEXT.rstrip(),
        TEXT.lower(),
        "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in LINES),
    ],
    ids=["crlf", "cr", "bom", "notepad", "blanks", "no final newline", "lower case", "key order"],
)
def test_a_file_as_people_save_it(text):
    assert jp.Record.loads(text) == RECORD
    assert jp.Record.loads(text, drop_torn_line=True) == RECORD


@pytest.mark.parametrize("padding", ["", "\r\n", "\0" * 9])
def test_a_last_line_torn_anywhere_is_named_and_can_be_dropped(padding):
    whole, last = "".join(LINES[:5]), LINES[5].rstrip()
    for cut in range(padding != "\0" * 9, len(last)):
        text = whole + last[:cut] + padding
        with pytest.raises(jp.DecodeError, match=r"^line 6: the last line is torn.*drop_torn_line"):
            jp.Record.loads(text)
        assert jp.Record.loads(text, drop_torn_line=True).dumps() == whole


@pytest.mark.parametrize("zeros", ["\0", "\0" * 200_000, "\0\0\r\n"], ids=["one", "many", "crlf"])
@pytest.mark.parametrize("count", [1, 5])
def test_zeros_straight_after_a_whole_line_lose_nothing(zeros, count):
    whole = "".join(LINES[:count])
    with pytest.raises(jp.DecodeError, match=f"^line {count}: the last line is torn.*drop_torn"):
        jp.Record.loads(whole.rstrip() + zeros)
    assert jp.Record.loads(whole.rstrip() + zeros, drop_torn_line=True).dumps() == whole


@pytest.mark.parametrize("zeros", [0, 3, 200_000])
def test_a_host_that_appends_after_every_crash_never_loses_its_game(zeros):
    played = jp.Table(state=RECORD.start, tags={"clock": '{"clock":1'})
    played.submit(0, jp.Fire(0, "cap"), 1, key='{"clock":1}')
    played.update_tags({"type": "change", "tags": "{"})
    played.submit(0, jp.Fire(0, "yawn"), 2)
    lines, file = played.record.lines(), ""
    for written, line in enumerate(lines):
        cuts = range(1, len(line) - 1, 1 if written and not zeros else 97)
        for tears in ([cut, cut // 2 + 1] for cut in cuts):
            torn = file + "".join(line[:cut] + "\0" * zeros for cut in tears)
            again = jp.Record.loads(torn + "".join(lines[written:]), drop_torn_line=True)
            assert again.lines() == lines
        file += line[:5] + line[:-1] + "\0" * zeros  # The second crash loses only the newline.
        assert jp.Record.loads(file, drop_torn_line=True).lines() == lines[: written + 1]


def test_a_tear_in_the_middle_is_named_unless_it_is_to_be_dropped():
    with pytest.raises(jp.DecodeError, match=r"^line 3: a line is torn.*drop_torn_line"):
        jp.Record.loads("".join([*LINES[:2], LINES[2][:20], *LINES[2:]]))


def test_new_lines_under_a_format_1_header_open():
    record = jp.Record(RECORD.start, RECORD.actions, sources=["person"] * len(RECORD.actions))
    mixed = jp.Record.loads("".join(OLD.splitlines(keepends=True)[:3] + record.lines(since=3)))
    assert (mixed, mixed.sources) == (RECORD, (None, None, *record.sources[2:]))


def step(clock, **action):
    return json.dumps({"clock": clock, "action": action}) + "\n"


HEAD, NOW = LINES[0], RECORD.start.clock


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the record is empty"),
        (HEAD[:99], "line 1: the last line is torn, as by a crash while it was written, and there"),
        (HEAD + '{"a":' * 40, "line 2: nested too deeply"),
        (LINES[1], "line 1, type: missing: expected 'record'"),
        ((FOLDER / "arranged.4.json").read_text(), "line 1, type: expected 'record', not 'state'"),
        (
            json.dumps(json.loads(HEAD), indent=1),
            "line 1, column 2: not JSON: each line must be one whole object",
        ),
        (HEAD.replace('"version":3', '"version":4', 1), "line 1, version: format 4 is newer"),
        (HEAD.replace('"KH"', '"KS"'), "line 1, start: an impossible state: D1"),
        (HEAD + HEAD, "line 2: a second record begins here"),
        (HEAD.rstrip() + HEAD, "line 1: a second record begins here"),
        (TEXT + "\ufeff" + OLD, f"line {len(LINES) + 1}: a second record begins here"),
        (TEXT[:-9] + TEXT, f"line {len(LINES)}: a second record begins here"),
        (HEAD.replace('"tags":{}', '"tags":{"a":1}'), "line 1, tags: tags must map text to"),
        (HEAD + LINES[1][:-2] + ',"source":"me"}', "line 2, source: expected one of person, bot"),
        (HEAD + LINES[1].rstrip() + "\0\n" + LINES[2], "line 2, column 70: not JSON: extra data"),
        (HEAD + LINES[1][:30] + "\n" + LINES[2], "line 2, column"),
        (HEAD + LINES[1].rstrip() + "x" + LINES[2], "line 2, column 70: not JSON: extra data"),
        (HEAD + LINES[1][9:-1] + LINES[2], "line 2, column"),
        (
            HEAD.replace('"bot_seats":[]', '"bot_seats":[7]'),
            "line 1, bot_seats[0]: expected a seat",
        ),
        (HEAD.replace('"pace":null', '"pace":{"outage":-1}'), "line 1, pace: outage must be from"),
        (HEAD + LINES[1][:-2] + ',"key":""}', "line 2, key: expected a text of 1 to 100"),
        (HEAD + '{"type":"change","tags":{}}', "line 2, pace: missing"),
        (HEAD + LINES[1].replace("}}", "},}"), "line 2, column"),
        (HEAD + "The end\n", "line 2, column 1: not JSON: each line must be one whole object"),
        (HEAD + '{"clock":1,"clock":1}', "line 2: the key 'clock' appears twice"),
        (
            HEAD + "\r\n\r\n" + step(NOW, type="call", seat=0.5),
            "line 4, action.seat: expected a seat",
        ),
        (HEAD + step(None, type="tick"), "line 2, clock: expected a time in seconds"),
        (HEAD + step(1e12 + 1, type="tick"), "line 2, clock: clock must be from"),
        (HEAD + step(NOW - 1, type="tick"), "line 2, clock: illegal. The clock cannot go back"),
        (
            HEAD + step(NOW, type="pass", seat=0, card="AS"),
            "line 2, action: illegal. You do not hold that card (card_not_held)",
        ),
        (HEAD + "[" * 100_000, "line 2: nested too deeply: max_depth is 32"),
        (HEAD + "[" * 100_001, "line 2: too long: 100,001, where max_line is 100,000"),
    ],
    ids=lambda value: value[-20:],
)
def test_any_other_damage_is_an_error_even_when_torn_lines_are_dropped(text, message):
    with pytest.raises(jp.DecodeError, match="^" + re.escape(message)) as caught:
        jp.Record.loads(text, drop_torn_line=True)
    assert type(caught.value) is jp.DecodeError


@pytest.mark.parametrize(
    ("limit", "enough"), [("max_size", len(TEXT)), ("max_line", len(HEAD) - 1), ("max_depth", 6)]
)
def test_the_limits_are_exact_and_adjustable(limit, enough):
    assert jp.Record.loads(TEXT, **{limit: enough}) == RECORD
    with pytest.raises(jp.DecodeError, match=f"{limit} is {enough - 1:,}$"):
        jp.Record.loads(TEXT, **{limit: enough - 1})


def test_a_host_killed_in_mid_beat_resumes_from_its_file():
    before = jp.Table(state=RECORD.start, start=500)
    before.submit(0, jp.Fire(0, "cap"), 501)
    before.submit(0, jp.Fire(0, "yawn"), 502)
    before.submit(2, jp.Call(2), 503)
    file = before.record.dumps() + '{"clock":18'

    after = jp.Table.resume(jp.Record.loads(file, drop_torn_line=True), -40)
    assert (after.cursor, after.news(2)) == (before.cursor, before.news(2))
    after.advance(-36)
    before.advance(507)
    assert after.record.dumps() == before.record.dumps()
    assert after.state.score == (1, 0)
