"""From a contest's games to its leaderboard."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from jackpot.arena.contests.stored import StoredGame
from jackpot.arena.fixtures import Thinking
from jackpot.arena.report.results import Standing
from jackpot.arena.statistics.ratings import ratings


def standings(
    names: Sequence[str], games: Iterable[StoredGame], word_length: int
) -> tuple[Standing, ...]:
    """The entrants by points. Those that share a place are in the order given."""
    points = dict.fromkeys(names, Fraction())
    beat: Counter[tuple[str, str]] = Counter()
    draws, forfeits = Counter[str](), Counter[str]()
    thinking: dict[str, Thinking] = defaultdict(Thinking)
    for game in games:
        for team, name in enumerate(game.teams):
            thinking[name] += Thinking(game.seconds[team], game.wakes[team])
            if game.winner is None:
                # Not half a point, or a team that only blocks would tie with the best.
                points[name] += Fraction(game.letters[team], 2 * word_length)
                draws[name] += 1
            elif game.winner == name:
                points[name] += 1
                beat[name, game.teams[1 - team]] += 1
        if game.forfeit:
            forfeits[game.forfeit.name] += 1
    rated = ratings([[beat[name, other] for other in names] for name in names])
    rows = (
        Standing(
            name=name,
            place=1 + sum(each > points[name] for each in points.values()),
            points=float(points[name]),
            rating=rating.value,
            interval=(rating.low, rating.high),
            wins=sum(beat[name, other] for other in names),
            losses=sum(beat[other, name] for other in names),
            draws=draws[name],
            forfeits=forfeits[name],
            think=thinking[name].mean,
        )
        for name, rating in zip(names, rated, strict=True)
    )
    return tuple(sorted(rows, key=lambda row: row.place))
