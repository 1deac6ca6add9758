"""A host's failure in words, and as Python that fails the same way."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import fill

from jackpot import codec
from jackpot.errors import Reason
from jackpot.model.actions import Call, Pass, SetSign
from jackpot.model.pace import Pace
from jackpot.testing.hosts.judging import Leak, Run, WrongRuling
from jackpot.testing.hosts.reference import Trial

_SECRETS = {
    "seed": "the seed and what it shuffles",
    "hands": "other seats' cards",
    "signs": "a team's sign",
    Pass: "which card was passed",
    SetSign: "who changed a sign, and to what",
    Call: "who called, or for whom",
}


def wrong_ruling(wrong: WrongRuling, start: float, pace: Pace) -> str:
    """What the host did, and what a table does."""
    code = list(_game_code("host", wrong.run, start))
    if wrong.error is not None:
        words = f"The host raised {wrong.error!r}, which it may do only to refuse an action."
        return _report(words, [*code, "host.state, host.received(0), host.received(None)"])
    step = wrong.run.steps[-1]
    seat, reason = step.message.seat, step.refused
    if seat is None:
        words = f"After the last advance, the host is not where a table is with {pace}."
    elif reason is None:
        words = f"The host did not play the last action of seat {seat} as a table does."
    else:
        words = f"The host should refuse the last action of seat {seat}: {reason.message}"
        if reason is Reason.WRONG_SEAT:
            words += " Take the seat from the connection, never from the message."
        elif "stale" in reason:
            words += " Pass seen= to Table.submit."
    name, (has, right) = next(iter(wrong.fields.items()))
    words += f" Its state differs in {', '.join(wrong.fields)}: {name} is {has!r}."
    return _report(words, [*code, f"assert jp.codec.to_data(host.state)[{name!r}] == {right!r}"])


def leak(found: Leak, start: float) -> str:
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
    first, second = map(repr, found.received)
    place = next((n for n, (a, b) in enumerate(zip_longest(first, second)) if a != b), 0)
    excerpts = [f"    ...{text[max(place - 50, 0) : place + 40]}..." for text in (first, second)]
    code = [
        *_game_code("first", found.runs[0], start),
        f"sent = first.received({client})",
        "",
        *_game_code("second", found.runs[1], start),
        f"assert second.received({client}) == sent",
    ]
    return _report(words, code, "", *excerpts)


def _report(words: str, code: list[str], *evidence: str) -> str:
    paste = "To see it again, paste this, with your factory as factory:"
    return "\n".join([fill(words, 100), *evidence, "", paste, "", "import jackpot as jp", *code])


def _secrets(trial: Trial) -> Iterator[str]:
    for name in ("seed", "hands", "signs"):
        if len({getattr(opening, name) for opening in trial.openings}) > 1:
            yield _SECRETS[name]
    for first, second in trial.turns:
        if first is None or second is None:
            yield "whether another seat was refused"
        elif first != second:
            yield _SECRETS[type(first.action)]


def _game_code(name: str, run: Run, start: float) -> Iterator[str]:
    yield from run.opening.code()
    yield f"{name} = factory(state, {start})"
    for place, step in enumerate(run.steps):
        message, now = step.message, start + step.message.at
        if message.seat is None:
            yield f"{name}.advance({now})"
            continue
        line = f"{name}.send({message.seat}, {codec.to_data(message.action)}, {step.seen}, {now})"
        if step.refused:
            line += f"  # Refused: {step.refused}"
        yield f"try: {line}\nexcept Exception: pass" if place in run.raised else line
