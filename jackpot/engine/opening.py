"""Opening a table (T2): a new game, or a round with chosen cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import SupportsFloat, SupportsIndex, TypeVar

from jackpot.engine import chance, dealing, legality
from jackpot.engine.access import assemble
from jackpot.engine.draft import thaw
from jackpot.engine.state import GameState, Signal
from jackpot.errors import InvalidValue, invalid
from jackpot.messages import N_, Message
from jackpot.model.cards import DECK, CardsLike, Hand, as_cards, sort_cards
from jackpot.model.phases import Phase
from jackpot.model.rules import Rules, as_rules
from jackpot.model.tells import Sign, Tell, TellsLike, as_tells
from jackpot.model.values import int_between, show

T = TypeVar("T")

_TELLS = tuple(Tell)


def new_game(
    rules: Rules = Rules(),
    *,
    seed: SupportsIndex | None = None,
    tells: TellsLike | None = None,
    dealer: SupportsIndex = 0,
) -> GameState:
    """A game that waits for its first `Deal`.

    :param seed: An int of up to 100,000 bits, which decides every shuffle. A small one can be found
        from a single hand, so real tables leave it out and get a fresh secret one.
    :param tells: The table's tells, if the host picks them.
    :param dealer: The seat that deals first, so that a rematch can move the deal on.

    >>> new_game(Rules(players=4), seed=7)
    <GameState between_rounds: 4 players, deal 0, score 0-0, move 0, clock 0.0>
    """
    rules, secret = as_rules(rules), chance.as_seed(seed)
    picked = _pick_tells(rules, secret) if tells is None else _host_tells(rules, tells)
    unset = Signal(sign=(), since=0, signed=())
    return assemble(
        rules=rules,
        clock=0.0,
        phase=Phase.BETWEEN_ROUNDS,
        holder=None,
        hands=((),) * rules.players,
        passes=0,
        moves=0,
        tell_log=(),
        tells_left=(rules.tells_per_round,) * rules.players,
        suspects_left=(rules.suspects_per_round,) * rules.players,
        beat=None,
        events=(),
        started=False,
        call=None,
        signals=(unset, unset),
        seed=secret,
        tells=picked,
        deals=0,
        dealer=int_between(dealer, "dealer", 0, rules.players - 1),
        stock=(),
        discard=(),
        score=(0, 0),
        last_round=None,
        winner=None,
        early_end=None,
        sign_changes_left=dealing.sign_changes(rules),
    )


def arrange(
    rules: Rules,
    hands: Sequence[CardsLike],
    *,
    signs: Sequence[TellsLike] | None = None,
    stock: CardsLike | None = None,
    tells: TellsLike | None = None,
    seed: SupportsIndex | None = 0,
    clock: SupportsFloat = 0,
) -> GameState:
    """A first round in play with chosen cards, for tests and tutorials.

    :param hands: One for each seat. The hand of five is the dealer's.
    :param signs: Team A's and team B's. The table's tells include theirs.
    :param stock: The top cards of the stock. The seed orders the rest, and all that is left out.

    >>> hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    >>> state = arrange(Rules(players=4), hands, signs=(["cap", "yawn"], ["sip"]), stock="2S 3S")
    >>> state.holder, state.hands[0], state.stock[:2]
    (0, (3C, 2H, 5H, 9H, KH), (2S, 3S))
    """
    rules, secret = as_rules(rules), chance.as_seed(seed)
    dealt, dealer = _read_hands(rules, hands)
    top = () if stock is None else as_cards(stock)
    placed = [card for cards in (*dealt, top) for card in cards]
    if card := _repeated(placed):
        raise InvalidValue(f"{card} is in hands and stock more than once")
    chosen = [] if signs is None else [as_tells(sign) for sign in _exactly(2, signs, "signs")]
    if tells is None:
        tells = _pick_tells(rules, secret, [tell for sign in chosen for tell in sign])

    game = thaw(new_game(rules, seed=secret, tells=tells), clock)
    for sign in chosen:
        if reason := legality.why_not_this_sign(sign, game.tells, rules):
            raise InvalidValue(f"signs cannot include [{', '.join(sign)}]. {reason.message}")
    deck, *drawn = dealing.shuffle(secret, 1, game.tells)
    sign_a, sign_b = chosen or drawn
    rest = tuple(DECK[place] for place in deck if DECK[place] not in placed)
    dealing.start_round(game, dealer, dealt, (sign_a, sign_b), top + rest)
    game.__class__ = GameState  # type: ignore[assignment]
    return game


def _pick_tells(rules: Rules, seed: int, needed: Sign | list[Tell] = ()) -> tuple[Tell, ...]:
    if len(set(needed)) > rules.table_tells:
        raise InvalidValue(f"signs use more tells than table_tells, which is {rules.table_tells}")
    order = dict.fromkeys([*needed, *chance.shuffled(_TELLS, seed, "tells", 0)])
    picked = list(order)[: rules.table_tells]
    return tuple(sorted(picked, key=_TELLS.index))


def _host_tells(rules: Rules, tells: TellsLike) -> tuple[Tell, ...]:
    picked = as_tells(tells)
    if tell := _repeated(picked):
        sentence = Message("{tell} is in tells more than once", tell=Message(tell.value))
        raise invalid("repeated", sentence, "tells")
    if len(picked) != rules.table_tells:
        # Translators: The host picked {count} tells, but the table uses {other}.
        english = N_("tells has {count}, but table_tells is {other}")
        sentence = Message(english, count=len(picked), other=rules.table_tells)
        raise invalid("wrong_count", sentence, "tells")
    return picked


def _read_hands(rules: Rules, hands: Sequence[CardsLike]) -> tuple[tuple[Hand, ...], int]:
    dealt = tuple(sort_cards(as_cards(hand)) for hand in _exactly(rules.players, hands, "hands"))
    sizes = [len(hand) for hand in dealt]
    dealer = sizes.index(max(sizes))
    if sizes != [dealing.hand_size(seat, dealer) for seat in range(rules.players)]:
        raise InvalidValue(f"hands need four cards each and five for the dealer, not {sizes}")
    return dealt, dealer


def _exactly(count: int, items: Sequence[T], name: str) -> Sequence[T]:
    if isinstance(items, str) or not isinstance(items, Sequence) or len(items) != count:
        raise InvalidValue(f"{name} must be a list of {count}, not {show(items)}")
    return items


def _repeated(items: Iterable[T]) -> T | None:
    return next((item for item, count in Counter(items).items() if count > 1), None)
