"""Snapshots as saved data. Never rewrite a sample or its end: a new version adds a folder."""

import json
import re
from random import Random

import pytest
from support.format_samples import FOLDER, Steady, play_on, room_plays_on, within
from support.wire import DELETE, changed, paths

import jackpot as jp

FOLDERS = [FOLDER.with_name(name) for name in ("snapshot1", "snapshot2", "room1")]
SAMPLES = {
    f"{folder.name}/{name}": ((folder / f"{name}.jsonl").read_text(), end)
    for folder in FOLDERS
    for name, end in json.loads((folder / "ends.json").read_text()).items()
}
TEXT, ROOM = SAMPLES["snapshot2/paused-in-a-beat"][0], SAMPLES["room1/second-game"][0]
LINES = TEXT.splitlines(keepends=True)
HEAD, REST = json.loads(LINES[0]), "".join(LINES[1:])
FORMS = {
    "as written": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "blanks": lambda text: "\n " + text.replace("\n", " \n\n"),
    "stripped": str.strip,
}


def restore(name, text):
    return (jp.Room if name.startswith("room") else jp.Table).restore(text, Steady)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_opens_whole_and_plays_on_to_its_pinned_end(name, form):
    text, end = SAMPLES[name]
    opened = restore(name, form(text))
    for old, new in zip(text.splitlines(), opened.snapshot().splitlines(), strict=True):
        old, new = json.loads(old), json.loads(new)
        if (old.get("type"), old.get("version")) == ("table", 1):
            new["keys"] = [[used["key"] for used in keys] for keys in new["keys"]]
        assert old.get("type") == "end" or within(old, new)
    again = restore(name, opened.snapshot())
    play = room_plays_on if name.startswith("room") else play_on
    assert play(opened) == play(again) == end


def test_a_version_1_snapshot_gives_a_record_that_can_be_resumed():
    table = jp.Table.restore(SAMPLES["snapshot1/paused-in-a-beat"][0], Steady)
    record = jp.Record.loads(table.record.dumps())
    assert (record.pace, record.bot_seats) == (jp.Pace(idle_pass=2), {1})


def head(*path, to):
    return json.dumps(changed(HEAD, path, to), separators=(",", ":")) + "\n" + REST


DAMAGED = "the snapshot's checksums do not hold"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "line 1: the snapshot is empty"),
        (b"\x80\x04", "line 1: the text is not UTF-8"),
        (REST, "line 1: this is a record. Use Record.loads"),
        (ROOM, "line 1: this is a room's snapshot. Use Room.restore"),
        (json.dumps(HEAD["state"]), "line 1, type: expected 'table', not 'state'"),
        (head("version", to=3), "line 1, version: format 3 is newer than this release"),
        (head("bots", 0, "timing", to="AAAA"), "line 1, bots[0].timing: expected a generator"),
        (head("pace", "reaction", to=[2, 1]), "line 1, pace: the longest reaction must be from 2"),
        (head("bots", 0, "seat", to=4), DAMAGED),
        (head("clock", "offset_ms", to=0), DAMAGED),
        (head("state", "seed", to="0x1"), DAMAGED),
        (TEXT.replace('"clock":1.0', '"clock":-1.0'), DAMAGED),
        ("".join(LINES[:-2] + LINES[-1:]), DAMAGED),
        ("".join(LINES[:-1]), DAMAGED),
        (LINES[0], DAMAGED),
        (TEXT + TEXT, DAMAGED),
        ("[" * 1_000, "line 1: nested too deeply"),
        ("[" * 2_000_001, "line 1: too long"),
    ],
    ids=lambda value: str(value[-24:]) if len(value) < 99 else "",
)
def test_bad_text_is_named(text, message):
    with pytest.raises(jp.DecodeError, match="^" + re.escape(message)):
        jp.Table.restore(text, Steady)


def test_a_tables_snapshot_is_not_read_as_a_record_or_a_room():
    for read in (jp.Record.loads, jp.Room.restore):
        with pytest.raises(jp.DecodeError, match=r"is a table's snapshot\. Use Table\.restore"):
            read(TEXT)


def test_the_size_limit_is_exact():
    assert jp.Table.restore(TEXT, Steady, max_size=len(TEXT)).paused
    with pytest.raises(jp.DecodeError, match=f"max_size is {len(TEXT) - 1:,}$"):
        jp.Table.restore(TEXT, Steady, max_size=len(TEXT) - 1)


@pytest.mark.parametrize("name", ["snapshot1/long", "snapshot2/long", "room1/second-game"])
def test_every_small_edit_is_refused_whatever_the_line_ends(name):
    rng, (text, _) = Random(0), SAMPLES[name]
    first, rest = text.split("\n", 1)
    data, junk = json.loads(first), [DELETE, None, True, -1, 0, 3, 0.5, 2**53 - 1, "", [], {}]
    places = rng.sample([path for path in paths(data) if path], 40)
    firsts = [changed(data, path, rng.choice(junk)) for path in places]
    texts = [json.dumps(each, separators=(",", ":")) + "\n" + rest for each in firsts]
    for place in [
        *rng.sample(range(len(first), len(text)), 100),
        *range(len(text) - 60, len(text)),
    ]:
        texts.append(text[:place] + rng.choice([*'019"x', ""]) + text[place + 1 :])
    for edited in texts:
        if edited.strip() != text.strip():
            with pytest.raises(jp.DecodeError):
                restore(name, edited.replace("\n", rng.choice(["\n", "\r\n"])))
