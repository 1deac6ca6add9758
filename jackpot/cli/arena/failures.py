"""What to say when a bot has failed, killed its process or hung."""

import signal
import time
from collections.abc import Sequence

import attrs

from jackpot.arena import BotCrash
from jackpot.arena.matchup import name_of
from jackpot.arena.pool import Ending
from jackpot.cli.arena.run import Run
from jackpot.model.values import show

_SIGNALS = {each.value: each.name for each in signal.Signals}
_HINTS = {"SIGSEGV": ", a segmentation fault", "SIGKILL": ", as when memory runs out"}


def crash_message(crash: BotCrash, command: str) -> str:
    """What went wrong, where, and how to see it again."""
    lines = [f"{name_of([crash.bots[crash.seat]])} failed. {crash}"]
    if crash.trace:
        lines.append(crash.trace)
    if crash.trace.startswith("TypeError"):  # No frames, so the call itself did not fit.
        lines.append("A bot has __init__(self, rng) and act(self, view, news).")
    if crash.answer is not None:
        answer = repr(crash.answer) if attrs.has(type(crash.answer)) else show(crash.answer)
        lines.append(f"It answered {answer}, holding {' '.join(map(str, crash.view.hand))}.")
    if command:
        lines.append(f"To see it again: {command}")
    return "\n".join(lines)


def death_message(run: Run, endings: Sequence[Ending]) -> str:
    """Which game a worker process died in, and how."""
    if not endings:
        return "a worker process died while it had no game to play."
    # Once one has died, the pool ends the others with SIGTERM.
    dead = min(endings, key=lambda each: (each.exit_code == -signal.SIGTERM, _number(each)))
    if dead.exit_code >= 0:
        how = f"it exited with code {dead.exit_code}"
    else:
        name = _SIGNALS.get(-dead.exit_code, f"signal {-dead.exit_code}")
        how = f"it got {name}{_HINTS.get(name, '')}"
    return _with_place(run, dead, f"a worker process died {_when(dead)}: {how}.")


def stuck_message(run: Run, endings: Sequence[Ending]) -> str:
    """Where Ctrl-C found a bot that would not finish. Empty if every game was moving along."""
    stuck = min((each for each in endings if each.game or each.trace), key=_number, default=None)
    if stuck is None:
        return ""
    long = f", after {time.time() - stuck.game.since:.0f} s in that game" if stuck.game else ""
    return _with_place(run, stuck, f"Interrupted {_when(stuck)}{long}.")


def _number(ending: Ending) -> int:
    return ending.game.number if ending.game else -1


def _when(ending: Ending) -> str:
    if (game := ending.game) is None:
        return "while the bots were loading"
    return f"in game {game.number} (seed {game.seed}) of {game.a} against {game.b}"


def _with_place(run: Run, ending: Ending, headline: str) -> str:
    lines = [headline, ending.trace]
    if game := ending.game:
        lines.append(f"To see it again: {run.replay_command(game.a, game.b, game.number)}")
    return "\n".join(filter(None, lines))
