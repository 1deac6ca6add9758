"""Files that each format wrote. Every release opens them whole and replays them to the same end.

Never rewrite a sample or its end. A new format adds a folder beside these.
"""

import json
from typing import get_args

import pytest
from support.format_samples import FOLDER, end_of, facts, within

import jackpot as jp
from jackpot import codec

FOLDERS = [FOLDER.with_name(f"format{version}") for version in range(1, codec.FORMAT_VERSION + 1)]
ENDS = {n: end for f in FOLDERS for n, end in json.loads((f / "ends.json").read_text()).items()}
PATHS = {path.name: path for folder in FOLDERS for path in folder.iterdir()}
# NAME.N.json is the state after N actions of NAME.jsonl.
STATES = sorted(name for name in PATHS if name.count(".") == 2)


def record_named(name):
    return jp.Record.loads(PATHS[f"{name}.jsonl"].read_bytes())


@pytest.mark.parametrize("name", ENDS)
def test_a_record_replays_to_its_pinned_end(name):
    assert end_of(record_named(name)) == ENDS[name]


@pytest.mark.parametrize("file", STATES)
def test_a_state_opens_whole_and_plays_on_to_the_same_end(file):
    name, played, _ = file.split(".")
    record, state = record_named(name), codec.loads(PATHS[file].read_bytes(), jp.GameState)
    assert state == jp.Record(record.start, record.actions[: int(played)]).final
    end = facts(jp.Record(state, record.actions[int(played) :]).final)
    assert end.items() <= ENDS[name].items()


def test_what_is_opened_is_written_again_with_nothing_lost():
    texts = [PATHS[file].read_text() for file in STATES]
    again = [codec.dumps(codec.loads(text, jp.GameState)) for text in texts]
    for name in ENDS:
        texts += PATHS[f"{name}.jsonl"].read_text().splitlines()
        again += record_named(name).lines()
    for old, new in zip(texts, again, strict=True):
        assert within(json.loads(old), json.loads(new))


def test_the_samples_cover_every_action_event_phase_and_start():
    assert {path.stem for path in PATHS.values() if path.suffix == ".jsonl"} == set(ENDS)
    records = [record_named(name) for name in ENDS]
    states = [codec.loads(PATHS[file].read_text(), jp.GameState) for file in STATES]
    assert {type(a) for record in records for _, a in record.actions} == set(get_args(jp.Action))
    assert {type(event) for state in states for event in state.events} == set(get_args(jp.Event))
    assert {state.phase for state in states} == set(jp.Phase)
    assert {record.start.phase for record in records} == set(jp.Phase) - {jp.Phase.OVER}
    events = [
        event for record in records for _, _, state in record.steps() for event in state.events
    ]
    assert {e.outcome for e in events if isinstance(e, jp.RoundEnded)} == set(jp.Outcome)
    assert {e.fault for e in events if isinstance(e, jp.CallSettled)} == {None, *jp.Fault}


def test_the_starts_are_the_games_that_were_opened():
    rules = jp.Rules(players=4, word="WIN")
    assert record_named("seeded").start == jp.new_game(
        rules, seed=0x9F3C5A7E1B2D4C6F8091A2B3C4D5E6F7
    )
    picked = record_named("host-picked-tells").start
    assert (picked.tells, picked.rules.word) == (("wink", "sip", "lean"), "AYÉ")
    assert picked == jp.new_game(picked.rules, seed=-42, tells="wink sip lean")


def test_format_2_keeps_what_it_added():
    record = record_named("hosted")
    assert record.tags == {"event": "Friday night", "seat 0": "Ọlá", "team A": "Eagles"}
    assert set(record.sources) == {"person", "bot", "stand_in", "idle", "host"}
    assert (record.start.dealer, record.start.rules.letters) == (2, ("Ọ̀", "R", "Ẹ́"))
    assert record.final.sign_changes_left == (1, 2)


def test_format_3_keeps_what_it_added():
    record = record_named("conceded")
    assert (record.tags, record.pace) == ({"seat 1": "Ọlá"}, jp.Pace((0.5, 1), 2, 4, outage=None))
    assert (record.bot_seats, [key for key in record.keys if key]) == ({1, 3}, ["first", "é\n"])
    assert (record.final.winner, record.final.early_end) == ("A", jp.EarlyEnd.CONCEDED)
    assert record_named("taken-over").taken_over == {1}
    assert record_named("abandoned").final.early_end is jp.EarlyEnd.ABANDONED
