"""A check of the example's messages against the true game, which restates who may see what."""

import json
import re

import jackpot as jp
from jackpot import codec

SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))
MESSAGE = {"cursor", "game", "frame", "key", "refused", "conceding", "ended"}
MESSAGE |= {"told", "names", "hints", "lobby", "saved", "bye"}
LOBBY = {"options", "rules", "idle_pass", "seats", "you", "waiting", "absent", "choosing"}
LOBBY |= {"notice", "summary"}
SEAT = {"name", "team", "next", "person", "away"}
FRAME = {"view", "legal", "news", "sources", "cursor", "paused", "now"}
FRAME |= {"next_deal_at", "idle_pass_at", "letters", "bot_seats"}
IN_PLACE_OF = {"stand_in": "{}'s stand-in", "idle": "The table, for {},"}


def check_frames(messages, seat, record, tokens):
    """Fail if a message sent to a seat, or to a watcher (``None``), holds what it may not know.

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

    frames = 0
    for message in messages:
        text = json.dumps(message | {"key": None}, ensure_ascii=False)
        assert not any(token in text for token in tokens)
        assert not re.search("seed|sha256|[0-9a-f]{32}", text)
        assert set(message) <= MESSAGE
        if lobby := message.get("lobby"):
            assert set(lobby) == LOBBY
            assert all(set(each) == SEAT for each in lobby["seats"])
            assert lobby["summary"] is None or record.final.phase is jp.Phase.OVER
        cards = set()
        if frame := message.get("frame"):
            frames += 1
            state, cards = at_cursor[frame["cursor"]]
            assert set(frame) == FRAME
            view = jp.spectate(state) if seat is None else jp.observe(state, seat)
            assert frame["view"] == codec.to_data(view) | {"clock": frame["now"]}
            truths = events[frame["cursor"] - len(frame["news"]) : frame["cursor"]]
            told = zip(frame["news"], frame["sources"], message["told"], strict=True)
            for news, (event, source) in zip(told, truths, strict=True):
                _check_news(*news, event, source, seat, list(message["names"]))
        assert _cards_in(text) <= cards
    assert frames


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


def _check_news(data, said_source, told, truth, source, seat, names):
    heard = codec.from_data(data, jp.Event)
    team = None if seat is None else jp.team_of(seat)
    assert type(heard) is type(truth)
    actor = getattr(heard, "seat", None)
    assert said_source == (None if actor is None else source)
    if said_source in IN_PLACE_OF:
        names[actor] = IN_PLACE_OF[source].format(names[actor])
    assert told == {"text": jp.describe(heard, names), "stand_in": said_source == "stand_in"}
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
