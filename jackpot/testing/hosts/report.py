"""A host's failure in words, and as Python that fails the same way."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import fill

from jackpot.errors import Reason
from jackpot.model.actions import Call, Pass, SetSign
from jackpot.testing.hosts.judging import Failure, WrongMessages, WrongRuling
from jackpot.testing.hosts.reference import Trial

_SECRETS = {
    "seed": "the seed and what it shuffles",
    "hands": "other seats' cards",
    "signs": "a team's sign",
    Pass: "which card was passed",
    SetSign: "who changed a sign, and to what",
    Call: "who called, or for whom",
}


def explain(failure: Failure) -> str:
    if isinstance(failure, WrongRuling):
        return _wrong_ruling(failure)
    return _not_told(failure) if failure.trial.owed else _leak(failure)


def _wrong_ruling(wrong: WrongRuling) -> str:
    """What the host did, and what a table does."""
    code, state, pace = wrong.driver.code, wrong.driver.state_code, wrong.trial.pace
    if wrong.error is not None:
        words = f"The host raised {wrong.error!r}, which it may do only to refuse an action."
        return _report(words, [*code, f"{state}, host.received(0), host.received(None)"])
    seat, reason = wrong.ruling.incoming.seat, wrong.ruling.refused
    if seat is None:
        words = f"After the last advance, the host is not where a table is with {pace}."
    elif reason is None:
        words = f"The host did not play the last action of seat {seat} as a table does."
    else:
        words = f"The host should refuse the last action of seat {seat}: {reason.message}"
        if reason is Reason.WRONG_SEAT:
            words += " Take the seat from the connection, never from the message."
        elif "stale" in reason:
            words += " Pass seen= to Table.submit, or the client's own cursor to a Room."
    name, (has, right) = next(iter(wrong.fields.items()))
    words += f" Its state differs in {', '.join(wrong.fields)}: {name} is {has!r}."
    return _report(words, [*code, f"assert jp.codec.to_data({state})[{name!r}] == {right!r}"])


def _not_told(found: WrongMessages) -> str:
    words = (
        f"Seat {found.trial.observer} was sent the same in two games that differ in "
        f"{found.trial.owed}, so it cannot play. Send each seat its own frame, and give all that "
        "it was sent from received()."
    )
    return _report(words, _both_games(found, "!="))


def _leak(found: WrongMessages) -> str:
    """Who was sent what, and which secrets it may come from."""
    client = found.trial.observer
    who = "A spectator" if client is None else f"Seat {client}"
    if secrets := "; ".join(dict.fromkeys(_secrets(found.trial))):
        words = f"{who} was sent different things in two games that differ only in what is secret "
        words += f"from it: {secrets}."
    else:
        words = f"{who} was sent different things in two plays of the very same game. Keep random "
        words += (
            "ids, real times and earlier games out of received(), and give what == can compare."
        )
    first, second = repr(found.first.received), repr(found.second.received)
    place = next((n for n, (a, b) in enumerate(zip_longest(first, second)) if a != b), 0)
    excerpts = [f"    ...{text[max(place - 50, 0) : place + 40]}..." for text in (first, second)]
    return _report(words, _both_games(found, "=="), "", *excerpts)


def _both_games(found: WrongMessages, should_be: str) -> list[str]:
    received = f"host.received({found.trial.observer})"
    return [
        *found.first.code,
        f"sent = {received}",
        "",
        *found.second.code,
        f"assert {received} {should_be} sent",
    ]


def _report(words: str, code: list[str], *evidence: str) -> str:
    paste = "To see it again, paste this, with your factory as factory:"
    return "\n".join([fill(words, 100), *evidence, "", paste, "", "import jackpot as jp", *code])


def _secrets(trial: Trial) -> Iterator[str]:
    for name in ("seed", "hands", "signs"):
        if len({getattr(opening, name) for opening in trial.openings}) > 1:
            yield _SECRETS[name]
    for first, second in trial.turns:
        if second and second.of_conceding:
            yield "the other team's request to concede, and when the timer rings for it"
        elif first is None or second is None:
            yield "whether another seat was refused"
        elif first != second:
            yield _SECRETS[type(first.action)]
