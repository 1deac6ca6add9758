"""The leaderboard page, and the replays that it links to. It has no script, and fetches nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from html import escape
from importlib.resources import files
from math import ceil, floor
from pathlib import Path
from string import Template
from typing import TypeAlias

from jackpot.arena.contests.folder import replay_of
from jackpot.arena.contests.results import ContestGame, ContestResult, Standing
from jackpot.arena.contests.settings import Settings
from jackpot.arena.files import replace_file
from jackpot.errors import DecodeError
from jackpot.record import Record

Pairings: TypeAlias = dict[frozenset[str], list[ContestGame]]

_ROW = 44  # The height of one entrant in the plot.
_TICK_STEPS = (10, 20, 50, 100, 200, 250, 500, 1000, 2000)
_MOST_TICKS = 6


def write_pages(settings: Settings, result: ContestResult) -> None:
    """Write the replays that are missing, and then the leaderboard."""
    pairings: Pairings = defaultdict(list)
    for game in result.games:
        pairings[frozenset(game.teams)].append(game)
    for games in pairings.values():
        first = [game for game in games if game.number < settings.replays]
        for game in first + [game for game in games if game.forfeit][: settings.replays]:
            _write_replay(game.record)
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    rows, home = result.standings, result.page.parent
    page = template.substitute(
        title=escape(settings.title),
        summary=_summary(settings, result),
        standings="\n".join(_standings(rows)),
        plot="\n".join(_plot(rows)),
        plot_height=_ROW * len(rows) + 28,
        cross_table="\n".join(_cross_table(rows, pairings)),
        forfeits="\n".join(_forfeits(result.games, home)),
        pairings="\n".join(_pairings(rows, pairings, home)),
    )
    replace_file(result.page, page.encode(errors="replace"))


def _write_replay(record: Path) -> None:
    from jackpot import review

    page = replay_of(record)
    if not page.exists():
        with suppress(FileNotFoundError, DecodeError):  # A game counts even if its record is lost.
            text = review.html(Record.loads(record.read_bytes()), review.ALL)
            page.parent.mkdir(parents=True, exist_ok=True)
            replace_file(page, text.encode())


def _name(name: str) -> str:
    return f"<bdi>{escape(name)}</bdi>"


def _summary(settings: Settings, result: ContestResult) -> str:
    done, terms = len(result.games), settings.terms
    games = (
        f"{done:,} of {done + result.unplayed:,} games so far"
        if result.unplayed
        else f"{done:,} games"
    )
    return (
        f"{len(result.standings)} entrants, {games}, {settings.games:,} for each pairing. "
        f"Tables of {terms.rules.players}, with {terms.limits.think:g} s to think."
    )


def _standings(rows: Sequence[Standing]) -> Iterator[str]:
    for place, row in enumerate(rows, 1):
        low, high = row.interval
        counts = "".join(f"<td>{n:,}</td>" for n in (row.wins, row.losses, row.draws, row.forfeits))
        yield (
            f'<tr><td class="place">{place}</td><th scope="row">{_name(row.name)}</th>'
            f"<td><b>{row.rating:.0f}</b> <small>±{(high - low) / 2:.0f}</small></td>{counts}</tr>"
        )


def _plot(rows: Sequence[Standing]) -> Iterator[str]:
    least = min(row.interval[0] for row in rows)
    most = max(row.interval[1] for row in rows)
    step = next((s for s in _TICK_STEPS if most - least <= s * (_MOST_TICKS - 1)), _TICK_STEPS[-1])
    first, last, bottom = floor(least / step) * step, ceil(most / step) * step, _ROW * len(rows)

    def x(rating: float) -> str:
        return f"{6 + 88 * (rating - first) / (last - first):.2f}%"

    for tick in range(first, last + 1, step):
        yield f'<line class="grid" x1="{x(tick)}" x2="{x(tick)}" y1="0" y2="{bottom + 4}"/>'
        yield f'<text class="tick" x="{x(tick)}" y="{bottom + 22}">{tick}</text>'
    for place, row in enumerate(rows):
        y, (low, high) = _ROW * place + 30, row.interval
        # A name grows towards the middle, where there is room for it.
        start, anchor = (low, "start") if row.rating < (first + last) / 2 else (high, "end")
        # Two names may be cut alike, so those get the place that they have in the table.
        label = escape(row.name if len(row.name) <= 24 else f"{place + 1}. {row.name[:20]}…")
        yield (
            f"<g><title>{escape(row.name)}: {row.rating:.0f}, from {low:.0f} to {high:.0f}</title>"
            f'<text x="{x(start)}" y="{y - 12}" text-anchor="{anchor}">{label}</text>'
            f'<line class="interval" x1="{x(low)}" x2="{x(high)}" y1="{y}" y2="{y}"/>'
            f'<circle cx="{x(row.rating)}" cy="{y}" r="6"/></g>'
        )


def _tally(name: str, games: Sequence[ContestGame]) -> tuple[str, float]:
    """An entrant's wins, losses and any draws as text, and its share of the points."""
    winners = Counter(game.winner for game in games)
    wins, draws = winners[name], winners[None]
    text = f"{wins}–{len(games) - wins - draws}" + (f"–{draws}" if draws else "")
    return text, (wins + draws / 2) / len(games)


def _cross_table(rows: Sequence[Standing], pairings: Pairings) -> Iterator[str]:
    heads = (f'<th scope="col" title="{escape(r.name)}">{n}</th>' for n, r in enumerate(rows, 1))
    yield f"<thead><tr><td></td><td></td>{''.join(heads)}</tr></thead><tbody>"
    for i, row in enumerate(rows, 1):
        yield f'<tr><td class="place">{i}</td><th scope="row">{_name(row.name)}</th>'
        for j, other in enumerate(rows, 1):
            if games := pairings.get(frozenset((row.name, other.name))):
                text, share = _tally(row.name, games)
                colour = f"--side: var(--{'won' if share > 0.5 else 'lost'})"
                style = f"{colour}; --lead: {abs(2 * share - 1):.0%}"
                link = f'<a href="#games-{min(i, j)}-{max(i, j)}">{text}</a>'
                yield f'<td class="score" style="{style}">{link}</td>'
            else:
                yield '<td class="score">·</td>'
        yield "</tr>"
    yield "</tbody>"


def _links(game: ContestGame, home: Path) -> str:
    pages = {"replay": replay_of(game.record), "record": game.record}
    return " ".join(
        f'<a href="{page.relative_to(home).as_posix()}">{word}</a>'
        for word, page in pages.items()
        if page.exists()
    )


def _forfeits(games: Iterable[ContestGame], home: Path) -> Iterator[str]:
    """One example of each way in which each entrant failed."""
    alike: dict[tuple[str, str, str], list[ContestGame]] = defaultdict(list)
    for game in games:
        if game.forfeit:
            alike[game.forfeit.name, game.forfeit.cause, game.forfeit.line].append(game)
    if alike:
        yield "<h2>Forfeits</h2>"
    for (name, cause, line), same in sorted(alike.items()):
        game = same[0]
        assert game.forfeit is not None
        count = f"{len(same):,} game{'s' * (len(same) > 1)}"
        yield '<div class="forfeit">'
        yield f"<p><b>{_name(name)}</b>, {cause}, {count}. {_links(game, home)}</p>"
        yield f"<p>Seat {game.forfeit.seat} {escape(game.forfeit.message)}</p>"
        yield f"<pre>{escape(line)}</pre></div>" if line else "</div>"


def _pairings(rows: Sequence[Standing], pairings: Pairings, home: Path) -> Iterator[str]:
    for i, row in enumerate(rows, 1):
        for j, other in enumerate(rows[i:], i + 1):
            if games := pairings.get(frozenset((row.name, other.name))):
                score = f"{_name(row.name)} <b>{_tally(row.name, games)[0]}</b> {_name(other.name)}"
                # A browser opens the details when a link leads inside them.
                yield f'<details><summary>{score}</summary><table id="games-{i}-{j}">'
                yield from (_game(game, row.name, home) for game in games)
                yield "</table></details>"


def _game(game: ContestGame, first: str, home: Path) -> str:
    ours, theirs = game.letters if game.teams[0] == first else game.letters[::-1]
    outcome = "Drawn" if game.winner is None else f"{_name(game.winner)} won"
    if game.forfeit:
        outcome += f" by forfeit ({game.forfeit.cause})"
    return (
        f'<tr><td class="place">{game.number}</td><th scope="row">{outcome}</th>'
        f"<td>{ours}–{theirs}</td><td>{_links(game, home)}</td></tr>"
    )
