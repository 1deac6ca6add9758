"""A person at the keyboard, who is asked with a view just as a bot is."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from jackpot import Card, InvalidValue

from .jass import Action, Word
from .joker import JOKER, AnyCard
from .table import Game
from .telling import AnyView, cards_text, position

AnyAction: TypeAlias = Action | AnyCard


def parse(text: str) -> AnyAction:
    """Read a card, ``joker``, ``swap``, ``pass`` or a meld's cards, or raise `InvalidValue`."""
    word = text.strip().lower()
    if word == JOKER.symbol:
        return JOKER
    with suppress(ValueError):
        return Word(word)
    with suppress(InvalidValue):
        return Card.parse(word)
    return frozenset(map(Card.parse, re.split(r"[\s,+]+", word)))


def spell(action: AnyAction) -> str:
    """An action as one word that `parse` reads, and that is safe in any shell."""
    return "+".join(map(str, sorted(action))) if isinstance(action, frozenset) else str(action)


def ask(game: Game[Any, Any, Any], view: AnyView) -> AnyAction:
    """Ask until the answer is legal, so that a slip costs nothing."""
    legal: Sequence[AnyAction] = game.legal_actions(view)
    if list(legal) == [Word.PASS]:  # There is nothing to meld.
        return Word.PASS
    print("", *position(view), *_choices(legal), sep="\n")
    while True:
        if not (text := input("> ").strip()):
            continue
        try:
            action = parse(text)
        except InvalidValue as error:
            print(f"{error}.", *_choices(legal), sep="\n")
            continue
        if not (reason := game.refusal(view, action)):
            return action
        print(reason.value, *_choices(legal), sep="\n")


def _choices(legal: Sequence[AnyAction]) -> Iterator[str]:
    if cards := [action for action in legal if isinstance(action, AnyCard)]:
        yield f"Play one of: {cards_text(cards)}"
    if melds := [action for action in legal if isinstance(action, frozenset)]:
        yield "Meld by typing one of: " + "  ".join(cards_text(meld, "+") for meld in melds)
    if Word.SWAP in legal:
        trade = "your dix for the trump card" if cards else "your hand for the spare"
        yield f"Type swap to trade {trade}."
    if Word.PASS in legal:
        yield f"Type pass to {'meld no more' if melds else 'keep it'}."
