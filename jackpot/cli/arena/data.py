"""The JSON report, for programs."""

import attrs

from jackpot.arena import MatchResult
from jackpot.arena.terms import option_names
from jackpot.cli.arena.session import Session


def as_data(session: Session) -> dict[str, object]:
    """The JSON report."""
    rules, pace = session.terms.rules, session.terms.pace
    return {
        "bots": session.names,
        "rules": attrs.asdict(rules),
        "pace": {name: getattr(pace, name) for name in option_names(type(pace))},
        "seed": session.seed,
        "stop_early": session.stop_early,
        "interrupted": session.interrupted,
        "error": session.error,
        "saved": [str(path) for path in session.saved],
        "pages": [str(path) for path in session.pages],
        "cross_table": session.cross_table,
        "matches": [_match_data(result) for result in session.results.values()],
    }


def _match_data(result: MatchResult) -> dict[str, object]:
    data = attrs.asdict(result, filter=lambda field, _: not field.name.startswith("_"))
    del data["seed"]  # It is the same for every match.
    return data | {"round_share": result.round_share}
