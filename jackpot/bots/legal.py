"""Picking an action from those that the rules allow now. Each function gives it, or ``None``."""

from jackpot import Call, Card, Fire, Observation, Pass, Suspect, Tell, legal_actions


def pass_of(view: Observation, card: Card) -> Pass | None:
    return next((a for a in legal_actions(view) if type(a) is Pass and a.card is card), None)


def fire_of(view: Observation, tell: Tell) -> Fire | None:
    return next((a for a in legal_actions(view) if type(a) is Fire and a.tell is tell), None)


def call_for(view: Observation, seat: int) -> Call | None:
    return next((a for a in legal_actions(view) if type(a) is Call and a.target == seat), None)


def suspect_of(view: Observation, seat: int) -> Suspect | None:
    return next((a for a in legal_actions(view) if type(a) is Suspect and a.target == seat), None)
