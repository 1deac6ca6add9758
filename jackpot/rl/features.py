"""The observation, block by block. Saved policies depend on every number here, so none changes.

This is the definition. The environments run the encoder in `speedups`, which is tested against it.
"""

from collections.abc import Iterable, Sequence

from jackpot.engine.passing import four_in
from jackpot.model.cards import Card
from jackpot.model.events import Fired
from jackpot.model.phases import PLAYING
from jackpot.model.seats import SEAT_TEAMS
from jackpot.model.time import to_ms
from jackpot.rl.frame import Frame
from jackpot.rl.memory import Memory
from jackpot.views.choices import signed_in_time

Blocks = dict[str, Sequence[float]]

FULL_HAND = 5
FULL_SUIT = 13
HALF_FADED_MS = 2000


def blocks(frame: Frame, memory: Memory) -> Blocks:
    """Each block's numbers, all from 0 to 1, by name and in order."""
    return _table(frame) | _cards(frame, memory) | _signs(frame, memory) | _tells(frame, memory)


def _table(frame: Frame) -> Blocks:
    view, seats = frame.view, frame.seats
    rules, beat, teams = view.rules, view.beat, (view.team, view.team.other)
    return {
        "playing": [view.phase is PLAYING],
        "holder": [seat == view.holder for seat in seats],
        "beat": [beat is not None and beat.team is team for team in teams],
        "beat_time": [_left(frame, beat.ends_at, rules.beat_length) if beat else 0],
        "beat_suspects": [beat.suspects_left / (rules.suspects_per_beat or 1) if beat else 0],
        "named": [seat == view.named for seat in frame.partners],
        "tells_left": [view.tells_left[seat] / rules.tells_per_round for seat in seats],
        "suspects_left": [view.suspects_left[s] / (rules.suspects_per_round or 1) for s in seats],
        "score": [view.score[team] / len(rules.letters) for team in teams],
        "passes": [view.passes / (rules.passes_per_player * rules.players)],
        "moves": [view.moves / rules.max_moves],
    }


def _cards(frame: Frame, memory: Memory) -> Blocks:
    view = frame.view
    showings = [memory.showings.get(seat) for seat in frame.seats]
    return {
        "hand": _by_suit(frame, view.hand, FULL_HAND),
        "four": [four_in(view.hand) is not None],
        "discard": _by_suit(frame, view.discard, FULL_SUIT),
        "seen": _by_suit(frame, memory.seen, FULL_SUIT),
        "given": _by_suit(frame, memory.given, len(memory.given)),
        "received": _by_suit(frame, memory.received, len(memory.received)),
        "returned": _by_suit(frame, memory.returned, len(memory.received)),
        "last_given": _by_suit(frame, memory.given[-1:], 1),
        "last_received": _by_suit(frame, memory.received[-1:], 1),
        "pass_recency": [_recency(frame, memory.held_since)],
        "shown": [x for s in showings for x in _by_suit(frame, s.kept if s else (), FULL_HAND)],
        "shown_recency": [_recency(frame, s.at) if s else 0 for s in showings],
        "caught": [s is not None and s.caught for s in showings],
    }


def _signs(frame: Frame, memory: Memory) -> Blocks:
    view, rules = frame.view, frame.view.rules
    in_time = {signed.seat: signed.until for signed in signed_in_time(view)}
    untils = [in_time.get(seat) for seat in (view.seat, *frame.partners)]
    changes = [memory.sign_changes.get(team) for team in (view.team, view.team.other)]
    return {
        "sign_length": [len(view.sign) == n + 1 for n in range(rules.max_sign_length)],
        "sign_progress": [frame.progress / (len(view.sign) or 1)],
        "signed": [until is not None for until in untils],
        "signed_time": [0 if at is None else _left(frame, at, rules.call_window) for at in untils],
        "sign_recency": [_recency(frame, at) for at in changes],
    }


def _tells(frame: Frame, memory: Memory) -> Blocks:
    view, seats, tells = frame.view, frame.seats, frame.tells
    fired = [0.0] * (len(seats) * len(tells))
    last = fired.copy()
    latest: dict[int, Fired] = {}

    def cell(event: Fired) -> int:
        return seats.index(event.seat) * len(tells) + tells.index(event.tell)

    for event in view.tell_log:
        fired[cell(event)] += 1 / view.rules.tells_per_round
        latest[event.seat] = event
    for event in latest.values():
        last[cell(event)] = 1
    return {
        "tell_recency": [_recency(frame, latest[s].at) if s in latest else 0 for s in seats],
        "unchecked": [seat in memory.unchecked for seat in seats],
        "giveaway": [
            seat in latest and latest[seat].tell is memory.giveaways.get(SEAT_TEAMS[seat])
            for seat in seats
        ],
        "last_tell": last,
        "fired": fired,
    }


def _by_suit(frame: Frame, cards: Iterable[Card], whole: int) -> Sequence[float]:
    suits = [card.suit for card in cards]
    return [suits.count(suit) / whole for suit in frame.suits] if suits else (0, 0, 0, 0)


def _left(frame: Frame, until: float, whole: float) -> float:
    return (to_ms(until) - to_ms(frame.view.clock)) / to_ms(whole)


def _recency(frame: Frame, at: float | None) -> float:
    """1 for just now, a half for two seconds ago, and 0 for never."""
    if at is None:
        return 0
    return HALF_FADED_MS / (HALF_FADED_MS + to_ms(frame.view.clock) - to_ms(at))
