"""The claims about a state's fields, all but its events."""

from itertools import pairwise

from attrs import evolve

from jackpot.engine.invariants.claims import Claims, are_partners, is_hand, is_time, seated, team
from jackpot.engine.state import GameState, Signal
from jackpot.model.cards import DECK
from jackpot.model.events import EarlyEnd, Fault, Fired, Outcome
from jackpot.model.phases import BEAT, BETWEEN_ROUNDS, OVER, PLAYING, Signed
from jackpot.model.seats import TEAMS
from jackpot.model.time import MAX_CLOCK, to_ms

_DECK = frozenset(DECK)


def position(state: GameState) -> Claims:
    """Every claim, in an order in which each is safe to work out."""
    yield from _table(state)
    if state.early_end is not None:
        yield from _ended_early(state)
    elif state.deals == 0:
        yield from _before_the_deal(state)
    else:
        for part in (_cards, _tells, _signs, _ending, _rounds, _beat):
            yield from part(state)


def _table(state: GameState) -> Claims:
    rules = state.rules
    yield (
        len(state.tells) == len(set(state.tells)) == rules.table_tells,
        "T2: tells must be as many different tells as table_tells",
    )
    yield is_time(state.clock, rules), "K1: clock must be whole milliseconds, and in range"
    ended = state.last_round if state.phase in (BETWEEN_ROUNDS, OVER) else None
    yield (
        state.clock <= MAX_CLOCK or (ended is not None and ended.at == state.clock),
        "K1: clock can pass its limit only at the end of a beat",
    )
    yield (
        state._started or (state.deals == 0 and state.clock == 0),
        "K2: started must be true after the first step",
    )
    yield seated(state, state.dealer), "D2: dealer must be a seat"
    changes, most = state.sign_changes_left, rules.sign_changes_per_round
    yield (
        changes is None
        if most is None
        else changes is not None and 0 <= min(changes) <= max(changes) <= most,
        "S6: sign_changes_left must be from 0 to sign_changes_per_round, or None with no limit",
    )
    for name in ("hands", "tells_left", "suspects_left"):
        yield len(getattr(state, name)) == rules.players, f"T1: {name} must have an entry per seat"


def _ended_early(state: GameState) -> Claims:
    """Apart from its ending, such a game is one that could have gone on."""
    yield (
        state.phase is OVER and state._started,
        "E4: early_end must be set only in a game that is over",
    )
    yield (
        (state.winner is None) == (state.early_end is EarlyEnd.ABANDONED),
        "E5: winner must be set in a conceded game, and not in an abandoned one",
    )
    ledger = evolve(state._ledger, winner=None, early_end=None)
    between, playing = (
        evolve(state, phase=phase, ledger=ledger, events=()) for phase in (BETWEEN_ROUNDS, PLAYING)
    )
    if not all(holds for holds, _ in position(playing)):
        yield from position(between)


def _before_the_deal(state: GameState) -> Claims:
    rules, unset = state.rules, Signal((), 0, ())
    for name, value, expected in (
        ("phase", state.phase, BETWEEN_ROUNDS),
        ("holder", state.holder, None),
        ("hands", set(state.hands), {()}),
        ("stock", state.stock, ()),
        ("discard", state.discard, ()),
        ("signs", state._signals, (unset, unset)),
        ("tell_log", state.tell_log, ()),
        ("tells_left", set(state.tells_left), {rules.tells_per_round}),
        ("suspects_left", set(state.suspects_left), {rules.suspects_per_round}),
        (
            "sign_changes_left",
            set(state.sign_changes_left or [None]),
            {rules.sign_changes_per_round},
        ),
        ("passes", state.passes, 0),
        ("moves", state.moves, 0),
        ("beat", state.beat, None),
        ("call", state._call, None),
        ("score", state.score, (0, 0)),
        ("last_round", state.last_round, None),
        ("winner", state.winner, None),
        ("events", state.events, ()),
    ):
        yield value == expected, f"D4: {name} must be as in a new game until the first deal"


def _cards(state: GameState) -> Claims:
    rules = state.rules
    yield (
        0 <= state.passes <= rules.passes_per_player * rules.players,
        "E2: passes must be from 0 to the round's limit",
    )
    yield (
        state.holder == (state.dealer + state.passes) % rules.players,
        "P1: holder must be one seat on from the dealer for each pass",
    )
    yield (
        all(len(hand) == 4 + (seat == state.holder) for seat, hand in enumerate(state.hands)),
        "D1: hands must be four cards each, and five for the holder",
    )
    cards = [card for pile in (*state.hands, state.stock, state.discard) for card in pile]
    yield (
        len(cards) == len(DECK) and set(cards) == _DECK,
        "D1: hands, stock and discard must hold each of the 52 cards once",
    )
    yield all(map(is_hand, state.hands)), "V1: hands must be sorted"
    yield (
        len(state.discard) % rules.cards_lost == 0,
        "X2: discard must have cards_lost cards for each catch",
    )
    yield (
        all(0 <= left <= rules.suspects_per_round for left in state.suspects_left),
        "X1: suspects_left must be from 0 to suspects_per_round",
    )


def _tells(state: GameState) -> Claims:
    rules, log = state.rules, state.tell_log
    seats = [fired.seat for fired in log]
    yield (
        seated(state, *seats) and all(fired.tell in state.tells for fired in log),
        "S1: tell_log must hold only this table's seats and tells",
    )
    yield (
        all(
            0 <= left == rules.tells_per_round - seats.count(seat)
            for seat, left in enumerate(state.tells_left)
        ),
        "S2: tells_left must be tells_per_round less the tells fired, and not below 0",
    )
    times = [fired.at for fired in log]
    yield (
        all(is_time(at, rules) for at in times)
        and all(a <= b for a, b in pairwise([*times, state.clock])),
        "K2: tell_log must be in order of time, in whole milliseconds, up to the clock",
    )


def _signs(state: GameState) -> Claims:
    for side, signal in enumerate(state._signals):
        yield (
            1 <= len(signal.sign) <= state.rules.max_sign_length
            and set(signal.sign) <= set(state.tells),
            "S3: signs must each be 1 to max_sign_length of the table's tells",
        )
        yield 0 <= signal.since <= len(state.tell_log), "S5: since must be a place in tell_log"
        changes = state.sign_changes_left
        yield (
            not (signal.since and changes and changes[side] == state.rules.sign_changes_per_round),
            "S6: sign_changes_left must count a change that was made since the deal",
        )
        log = state.tell_log[signal.since :]
        signed = [_signed(state, seat, log) for seat in range(side, state.rules.players, 2)]
        yield (
            signal.signed == tuple(filter(None, signed)),
            "S5: signed must list those whose latest tells are the sign",
        )


def _signed(state: GameState, seat: int, log: tuple[Fired, ...]) -> Signed | None:
    sign = state.signs[team(seat)]
    own = [fired for fired in log if fired.seat == seat]
    if tuple(fired.tell for fired in own[-len(sign) :]) != sign:
        return None
    return Signed(seat, (to_ms(own[-1].at) + to_ms(state.rules.call_window)) / 1000)


def _ending(state: GameState) -> Claims:
    rules, letters = state.rules, len(state.rules.letters)
    yield (
        all(0 <= count <= letters for count in state.score),
        "E1: score must be from 0 to the length of the word",
    )
    yield (
        [side for side in TEAMS if state.score[side] == letters]
        == ([state.winner] if state.winner else []),
        "E1: winner must be the one team that has completed the word",
    )
    yield (
        state.moves + (state.winner is not None) <= rules.max_moves,
        "E3: moves must stop at max_moves, and short of it in a game that is won",
    )
    yield (
        (state.phase is OVER) == (state.winner is not None or state.moves == rules.max_moves),
        "E3: phase must be over when the word is complete or the moves run out, and only then",
    )


def _rounds(state: GameState) -> Claims:
    rules, ended, letters = state.rules, state.last_round, sum(state.score)
    limit = rules.passes_per_player * rules.players
    dead = state.passes == limit
    yield (
        not dead or (state.phase in (BETWEEN_ROUNDS, OVER) and state.winner is None),
        "E2: passes at the limit must end the round as a dead deal",
    )
    this_one_ended = dead or state.phase is BETWEEN_ROUNDS or state.winner is not None
    dead_deals = state.deals - (not this_one_ended) - letters
    yield dead_deals >= 0, "E1: deals must allow a finished round for each letter of the score"
    yield (
        (ended is None) == (letters + dead_deals == 0),
        "E1: last_round must be set once a round has ended, and only then",
    )
    if ended is not None:
        was_dead = ended.outcome is Outcome.DEAD_DEAL
        yield (
            was_dead == (ended.winner is None)
            and (dead_deals if ended.winner is None else state.score[ended.winner]) > 0
            and state.winner in (None, ended.winner),
            "E1: last_round must agree with the score",
        )
        yield (
            was_dead == dead or not this_one_ended,
            "E2: last_round must be a dead deal when passes reached the limit, and only then",
        )
        yield (
            is_time(ended.at, rules)
            and ended.at <= state.clock
            and all(
                fired.at <= ended.at if this_one_ended else ended.at <= fired.at
                for fired in state.tell_log
            ),
            "K2: last_round must be dated in order with tell_log and the clock",
        )
    passes = state.passes + limit * (dead_deals - dead)
    misses = rules.suspects_per_round * rules.players - sum(state.suspects_left)
    catches = len(state.discard) // rules.cards_lost
    calls = letters + (state.phase is BEAT)
    yield (
        state.moves >= passes + len(state.tell_log) + misses + catches + calls,
        "E3: moves must count every pass, tell, call and suspect",
    )


def _beat(state: GameState) -> Claims:
    rules, beat, call = state.rules, state.beat, state._call
    yield (
        (state.phase is BEAT) == (beat is not None) == (call is not None),
        "B1: beat and call must be set in the beat phase, and only then",
    )
    if beat is None or call is None:
        return
    yield (
        are_partners(state, call.seat, call.target) and beat.team is team(call.seat),
        "C1: call must be by a seat of the beat's team, for a teammate",
    )
    yield (
        0 <= beat.suspects_left <= rules.suspects_per_beat,
        "B3: beat must have from 0 to suspects_per_beat suspects left",
    )
    yield is_time(beat.ends_at, rules), "K1: beat must end on a whole millisecond, in range"
    called_at = (to_ms(beat.ends_at) - to_ms(rules.beat_length)) / 1000
    yield (
        called_at <= state.clock < beat.ends_at,
        "B1: beat must end after the clock, by at most beat_length",
    )
    # Tells at the very time of the call may have come before it or after it.
    log = state.tell_log[state._signals[beat.team].since :]
    before = sum(fired.at < called_at for fired in log)
    by_then = sum(fired.at <= called_at for fired in log)
    readings = [_signed(state, call.target, log[:cut]) for cut in range(before, by_then + 1)]
    faults = [_sign_fault(signed, called_at) for signed in readings]
    yield (
        call.sign_fault in ([None] if rules.in_the_room else faults),
        "C2: call must judge the sign as it stood when the call was made",
    )


def _sign_fault(signed: Signed | None, called_at: float) -> Fault | None:
    if signed is None:
        return Fault.NO_SIGN
    return Fault.LATE if called_at > signed.until else None
