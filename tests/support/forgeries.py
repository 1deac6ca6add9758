"""Sound states of every kind, and ways to spoil one thing in them."""

import attrs

import jackpot as jp
from jackpot import Call, Deal, Fire, Pass, SetSign, Suspect, Tick
from support.positions import HANDS, Game
from support.properties import forge


def _signed(**options):
    return Game(**options).fire(0, "cap", at=1).fire(0, "yawn", at=2)


def _called(**options):
    return _signed(**options).do(Call(2, 0), at=3)


def _reshuffled():
    """Seat 0 draws four of a suit again and again, until 3 cards are left of the stock."""
    held = " ".join(HANDS).split()
    rest = [[c for c in jp.DECK if c.suit is suit and str(c) not in held] for suit in jp.Suit]
    stock = [card for cards in rest for card in cards[:8]]
    return Game(stock=stock, cards_lost=4).do(*[Suspect(1, 0)] * 9)


SOUND = {
    "new": lambda: Game(state=jp.new_game(jp.Rules(players=4), seed=0)),
    "dealt": Game,
    "passed": lambda: Game().do(Pass(0, "3C"), at=1),
    "fired": _signed,
    "sign changed": lambda: _signed().do(SetSign(2, "nod tap"), at=3),
    "new with a limit": lambda: Game(
        state=jp.new_game(jp.Rules(sign_changes_per_round=2), seed=0, dealer=7)
    ),
    "dealt with a limit": lambda: Game(sign_changes_per_round=2),
    "sign changed to a limit": lambda: _signed(sign_changes_per_round=2).do(SetSign(2, "nod")),
    "last change at once": lambda: Game(sign_changes_per_round=1).do(SetSign(1, "nod")),
    "won with marks": lambda: _called(word="ọ̀").do(Tick(), at=8),
    "called": _called,
    "called in the room": lambda: Game(in_the_room=True).do(Call(2), at=3),
    "called late": lambda: _signed().do(Call(2), at=17.001),
    "called just in time": lambda: _signed().do(Call(2), at=17),
    "called amid tells": lambda: Game().fire(0, "cap").do(Call(2), Fire(0, "yawn")),
    "fired in a beat": lambda: Game().fire(0, "cap").do(Call(2)).fire(0, "yawn", at=1),
    "missed": lambda: Game().do(Suspect(1, 2), at=1),
    "caught": lambda: Game(stock="2S 3S").do(Suspect(1, 0), at=1),
    "reshuffled": _reshuffled,
    "cancelled": lambda: _called(stock="2S 3S").do(Suspect(1, 0), at=4),
    "jackpot": lambda: _called().do(Tick(), at=8),
    "jackpot in the room": lambda: _called(in_the_room=True).do(Tick(), at=8),
    "no sign": lambda: Game().do(Call(2)).do(Tick(), at=8),
    "no four": lambda: Game().do(Call(0)).do(Tick(), at=8),
    "dealt on": lambda: _called().do(Deal(), at=8),
    "second round": lambda: _called().do(Deal(), at=8).fire(1, "tap", at=9),
    "dead": lambda: Game(passes_per_player=1).pass_on(4),
    "dead twice": lambda: Game(passes_per_player=1).pass_on(4).do(Deal()).pass_on(4),
    "after a dead deal": lambda: Game(passes_per_player=1).pass_on(4).do(Deal()),
    "won": lambda: _called(word="J").do(Tick(), at=8),
    "won by a move": lambda: _called(word="J", max_moves=4).do(Tick(), at=8),
    "drawn": lambda: _signed(max_moves=2),
    "lapsed": lambda: _called(max_moves=3),
    "conceded": lambda: _called().do(jp.Concede("A"), at=4),
    "conceded after a beat": lambda: _called().do(jp.Concede("B"), at=9),
    "abandoned": lambda: _signed().do(jp.Concede(None), at=3),
    "abandoned undealt": lambda: Game(state=jp.new_game(seed=0)).do(jp.Concede(None)),
    "last moment": lambda: Game(origin=10**12),
    "all spent": lambda: _signed(tells_per_round=2, suspects_per_round=0, max_sign_length=2),
    "partners signed": lambda: Game(players=6).fire(2, "cap yawn").fire(3, "sip").fire(4, "cap"),
    "signed at length": lambda: _signed().fire(0, "cap", at=3).fire(0, "yawn", at=4),
    "fired as the deal came": lambda: _called().do(Deal(), at=7).fire(1, "tap"),
    "sign of every tell": lambda: Game(
        state=jp.arrange(jp.Rules(players=4, table_tells=2), HANDS, signs=("cap yawn", "cap"))
    ),
    "out of time": lambda: Game(origin=10**12).do(Call(2)).do(Tick(), at=4),
    "first moment": lambda: Game(origin=-(10**12)).fire(0, "cap"),
}


def sound(name):
    return SOUND[name]().state


def event(index=0, **changes):
    """Change one of a state's events."""

    def spoil(state):
        events = list(state.events)
        events[index] = attrs.evolve(events[index], **changes)
        return forge(state, events=tuple(events))

    return spoil


def inner(name, **changes):
    """Change a state's beat, call, last round or rules."""

    def spoil(state):
        holder = state._ledger if name == "last_round" else state
        value = getattr(holder, "_call" if name == "call" else name)
        return forge(state, **{name: attrs.evolve(value, **changes)})

    return spoil


def signal(side, **changes):
    def spoil(state):
        signals = list(state._signals)
        signals[side] = attrs.evolve(signals[side], **changes)
        return forge(state, signals=tuple(signals))

    return spoil


def tell(index, **changes):
    def spoil(state):
        log = list(state.tell_log)
        log[index] = attrs.evolve(log[index], **changes)
        return forge(state, tell_log=tuple(log))

    return spoil


def fields(**changes):
    """Change fields, each to a value or by a function of the state."""
    return lambda state: forge(
        state, **{name: new(state) if callable(new) else new for name, new in changes.items()}
    )


def both(*spoilers):
    def spoil(state):
        for spoiler in spoilers:
            state = spoiler(state)
        return state

    return spoil
