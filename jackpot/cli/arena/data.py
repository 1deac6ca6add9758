"""The JSON report, for programs."""

import attrs

from jackpot.arena import MatchResult, Tally
from jackpot.cli.arena.run import Run


def as_data(run: Run) -> dict[str, object]:
    """The JSON report. Its keys are a promise, so each is spelt out here."""
    return {
        "bots": run.names,
        "players": run.rules.players,
        "in_the_room": run.rules.in_the_room,
        "rules": attrs.asdict(run.rules),
        "pace": attrs.asdict(run.pace),
        "seed": run.seed,
        "stop_early": run.stop_early,
        "interrupted": run.interrupted,
        "error": run.error,
        "saved": [str(path) for path in run.saved],
        "pages": [str(path) for path in run.pages],
        "matches": [
            _match_data(result, unrepeatable=pairing in run.unrepeatable)
            for pairing, result in run.results.items()
        ],
    }


def _match_data(result: MatchResult, *, unrepeatable: bool) -> dict[str, object]:
    return {
        "a": _tally_data(result.a),
        "b": _tally_data(result.b),
        "wins": result.wins,
        "losses": result.losses,
        "draws": result.draws,
        "score": result.score,
        "interval": result.interval,
        "verdict": result.verdict,
        "stopped_early": result.stopped_early,
        "unrepeatable": unrepeatable,
        "round_share": result.round_share,
        "round_interval": result.round_interval,
        "pairs": result.pairs,
        "rounds": result.rounds,
        "dead_deals": result.dead_deals,
        "games": [
            {
                "number": game.number,
                "seed": game.seed,
                "team": game.team,
                "score": game.score,
                "letters": game.letters,
                "moves": game.moves,
            }
            for game in result.games
        ],
    }


def _tally_data(tally: Tally) -> dict[str, object]:
    return {
        "name": tally.name,
        "calls": tally.calls,
        "jackpots": tally.jackpots,
        "misfires": tally.misfires,
        "cancelled": tally.cancelled,
        "catches": tally.catches,
        "quiet_catches": tally.quiet_catches,
        "catches_after_tell": tally.catches_after_tell,
        "catches_in_beat": tally.catches_in_beat,
        "wasted_suspects": tally.wasted_suspects,
        "rounds_won": tally.rounds_won,
    }
