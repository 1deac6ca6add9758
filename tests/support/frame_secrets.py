"""A check of the example's frames against the true game, which restates who may see what."""

import json
import re

import jackpot as jp
from jackpot import codec

SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))
FRAME = {"type", "options", "seats", "you", "games", "game"}
FRAME |= {"rules", "idle_pass", "choosing", "summary", "saved"}
SEAT = {"name", "team", "next", "person", "away", "claimable", "bot"}
GAME = {"view", "choices", "news", "since", "cursor", "paused", "now"}
GAME |= {"next_deal_at", "idle_pass_at", "letters", "bot_seats", "sources"}
IN_PLACE_OF = {"stand_in": "{}'s stand-in", "idle": "The table, for {},"}


def check_frames(frames, seat, record, tokens):
    """Fail if a frame sent to a seat, or to a watcher (``None``), holds what it may not know.

    :param tokens: The other people's tokens.
    """
    states = [record.start, *(state for _, _, state in record.steps())]
    events, at_cursor, known, caller = [], {}, set(), None
    for state, source in zip(states, [None, *record.sources], strict=True):
        for event in state.events:
            caller = source if isinstance(event, jp.Called) else caller
            events.append((event, caller if isinstance(event, jp.CallSettled) else source))
        known |= _cards_seen(state, seat)
        at_cursor[len(events)] = state, set(known)

    games = 0
    for frame in frames:
        text = json.dumps(frame, ensure_ascii=False)
        assert not any(token in text for token in tokens)
        assert not re.search("seed|sha256|[0-9a-f]{32}", text)
        if frame["type"] != "table":
            assert set(frame) <= {"type", "token", "code", "message", "key"}
            continue
        assert set(frame) == FRAME
        assert all(set(each) == SEAT for each in frame["seats"])
        if game := frame["game"]:
            games += 1
            state, cards = at_cursor[game["cursor"]]
            assert set(game) == GAME
            assert _cards_in(text) <= cards
            view = jp.spectate(state) if seat is None else jp.observe(state, seat)
            assert game["view"] == codec.to_data(view) | {"clock": game["now"]}
            for news, (event, source) in zip(game["news"], events[game["since"] :], strict=False):
                _check_news(news, event, source, seat, [each["name"] for each in frame["seats"]])
    assert games


def _cards_seen(state, seat):
    cards = [] if seat is None else list(state.hands[seat])
    for event in state.events:
        if isinstance(event, jp.Suspected | jp.CallSettled):
            cards += event.hand
    return set(map(str, cards))


def _cards_in(text):
    in_words = re.findall("(10|[2-9JQKA])([♣♦♥♠])", text)
    codes = re.findall('"([2-9TJQKA][CDHS])"', text)
    return {*codes, *(rank.replace("10", "T") + SUITS[suit] for rank, suit in in_words)}


def _check_news(news, truth, source, seat, names):
    heard = codec.from_data(news["event"], jp.Event)
    team = None if seat is None else jp.team_of(seat)
    assert type(heard) is type(truth)
    actor = getattr(heard, "seat", None)
    if actor is None or source not in IN_PLACE_OF:
        assert news["source"] is None
    else:
        assert news["source"] == source
        names[actor] = IN_PLACE_OF[source].format(names[actor])
    assert news["text"] == jp.describe(heard, names)
    match truth:
        case jp.Dealt():
            assert all(hand is None for owner, hand in enumerate(heard.hands) if owner != seat)
            assert all(heard.signs[side] is None for side in jp.Team if side is not team)
        case jp.Passed() if seat not in (truth.seat, truth.to):
            assert heard.card is None
        case jp.SignChanged() if truth.team is not team:
            assert (heard.seat, heard.sign) == (None, None)
        case jp.Called() if truth.seat != seat:
            assert (heard.seat, heard.target) == (None, None)
        case jp.Suspected() if truth.target != seat:
            assert heard.drawn is None
        case jp.CallSettled() if truth.team is not team:
            assert heard.fault is None
