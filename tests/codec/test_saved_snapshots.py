"""Snapshots as saved data. Never rewrite a sample or its end: a new version adds a folder."""

import json
import re
from random import Random

import pytest
from support.format_samples import FOLDER, Steady, play_on, within
from support.wire import DELETE, changed, paths

import jackpot as jp
from jackpot import codec

SAMPLES = FOLDER.with_name("snapshot1")
ENDS = json.loads((SAMPLES / "ends.json").read_text())
TEXT = (SAMPLES / "paused-in-a-beat.jsonl").read_text()
LINES = TEXT.splitlines(keepends=True)
HEAD, REST = json.loads(LINES[0]), "".join(LINES[1:])
FORMS = {
    "as written": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "blanks": lambda text: "\n " + text.replace("\n", " \n\n"),
    "stripped": str.strip,
    "key order": lambda text: "\n".join(
        json.dumps(json.loads(line), sort_keys=True) for line in text.splitlines()
    ),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("name", ENDS)
def test_a_sample_opens_whole_and_plays_on_to_its_pinned_end(name, form):
    text = (SAMPLES / f"{name}.jsonl").read_text()
    table = jp.Table.restore(form(text), Steady)
    pairs = zip(text.splitlines()[:-1], table.snapshot().splitlines()[:-1], strict=True)
    assert all(within(json.loads(old), json.loads(new)) for old, new in pairs)
    assert play_on(table) == ENDS[name]


def head(*path, to):
    return json.dumps(changed(HEAD, path, to)) + "\n" + REST


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "line 1: the snapshot is empty"),
        (b"\x80\x04", "line 1: the text is not UTF-8"),
        (REST, "line 1: this is a record. Use Record.loads"),
        (json.dumps(HEAD["state"]), "line 1, type: expected 'table', not 'state'"),
        (head("version", to=2), "line 1, version: format 2 is newer than this release"),
        (head("bots", 0, "seat", to=4), "line 1, bots[0].seat: expected a seat from 0 to 3"),
        (head("bots", 0, "seat", to=3), "line 1, bots: an impossible table"),
        (head("bots", 0, "wake", to={"due_ms": 0, "rank": 0}), "line 1, bots: an impossible"),
        (head("bots", 0, "timing", to="AAAA"), "line 1, bots[0].timing: expected a generator"),
        (head("handovers", 0, "due_ms", to=0), "line 1, handovers: an impossible table"),
        (head("keys", 0, to=["k"] * 65), "line 1, keys: an impossible table"),
        (head("clock", "offset_ms", to=0), "line 1: this is damaged or was edited"),
        (head("cursor", to=0), "line 1, cursor: an impossible table"),
        (head("state", "seed", to="0x1"), "line 1, state: an impossible table"),
        (head("pace", "reaction", to=[2, 1]), "line 1: the longest reaction must be from 2"),
        (TEXT.replace('"clock":1.0', '"clock":-1.0'), "line 4, clock: illegal"),
        ("".join(LINES[:-2] + LINES[-1:]), "line N: these events are not the ones"),
        ("".join(LINES[:-1]), "the snapshot is cut short"),
        (LINES[0], "the snapshot is cut short"),
        (TEXT + TEXT, f"line {len(LINES) + 1}: more text follows the end"),
        ("[" * 1_000, "line 1: nested too deeply"),
        ("[" * 2_000_001, "line 1: too long"),
    ],
    ids=lambda value: str(value[-24:]) if len(value) < 99 else "",
)
def test_bad_text_is_named(text, message):
    with pytest.raises(jp.DecodeError, match="^" + re.escape(message).replace("N:", r"\d+:")):
        jp.Table.restore(text, Steady)


def test_a_snapshot_is_not_read_as_a_record():
    with pytest.raises(jp.DecodeError, match=r"this is a table's snapshot\. Use Table\.restore"):
        jp.Record.loads(TEXT)


def test_the_size_limit_is_exact():
    assert jp.Table.restore(TEXT, Steady, max_size=len(TEXT)).paused
    with pytest.raises(jp.DecodeError, match=f"max_size is {len(TEXT) - 1:,}$"):
        jp.Table.restore(TEXT, Steady, max_size=len(TEXT) - 1)


def test_damage_anywhere_is_refused_at_once_or_leaves_a_table_that_plays_on():
    rng, opened = Random(0), 0
    junk = [DELETE, None, True, -1, 0, 3, 0.5, 2**53 - 1, "", [], {}]
    places = [path for path in paths(HEAD) if path and path[0] != "state"]
    texts = [head(*path, to=value) for path in places for value in rng.sample(junk, 3)]
    for place in rng.sample(range(len(LINES[0]), len(TEXT)), 100):
        texts += [TEXT[:place] + rng.choice('019"x') + TEXT[place + 1 :]]
    for text in texts:
        try:
            table = jp.Table.restore(text, Steady)
        except jp.DecodeError:
            continue
        opened += 1
        table.unpause(0)
        table.advance(9)
        codec.dumps(table.frame(0, 9))
        assert jp.Record.loads(table.record.dumps()).final == table.state
    assert 0 < opened < len(texts) / 2
