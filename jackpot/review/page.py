"""The replay page: its markup, style, script and data in one file."""

from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import SupportsIndex
from urllib.parse import urlsplit

from jackpot.errors import InvalidValue
from jackpot.messages import Translations, has_right_to_left
from jackpot.model.phases import BEAT, OVER, PLAYING
from jackpot.model.values import int_between, show
from jackpot.record import Record
from jackpot.review.names import names_in
from jackpot.review.notes import Notes, answers_in
from jackpot.review.page_data import page_data
from jackpot.review.page_words import page_words
from jackpot.review.viewers import ALL, ALL_IF_OVER, SeatChoice, viewer_of
from jackpot.views.narration import check_translations

_STYLES = ("page.css", "table.css", "timeline.css", "story.css", "controls.css", "narrow.css")
# They become one module, in this order, and so share their names with no imports.
_SCRIPTS = ("game.js", "dom.js", "table.js", "timeline.js", "log.js", "summary.js", "main.js")


def html(
    record: Record,
    seat: SeatChoice = ALL_IF_OVER,
    *,
    round: SupportsIndex | None = None,
    notes: Notes | None = None,
    translations: Translations | None = None,
    back: str | None = None,
) -> str:
    """A replay of a game, as one page that needs no server and no network. It is plain ASCII.

    :param seat: With `ALL`, the page holds every secret, and can switch to what any seat saw. With
        a seat, or ``None`` for a spectator, the file holds only what that seat saw. `ALL` is the
        default once the game is over.
    :param round: The round at which it opens, from 1. A link's ``#round=3`` overrides it.
    :param notes: What the bots said of their answers, in this game or a rerun of it.
    :param translations: The page's language, as for `~jackpot.describe`.
    :param back: Where a *Back* link leads, such as your table's page: a path or a web address.
    :raises InvalidValue: If the game is unfinished, and no ``seat`` is given.

    >>> import jackpot as jp
    >>> record = jp.play(jp.Rules(players=4), [jp.bots.Collector] * 4, seed=7, rounds=2)
    >>> html(record, seat=0, round=2)[:15]
    '<!doctype html>'
    """
    viewer = viewer_of(record, seat)
    check_translations(translations)
    data = page_data(
        record,
        viewer=viewer,
        opening=None if round is None else _checked_round(round, record),
        answers=() if notes is None else answers_in(notes),
        translations=translations,
    )
    style, script = _static(*_STYLES), _static(*_SCRIPTS)
    words = page_words(translations)
    title = names_in(record.tags, record.start.rules.players, translations=translations).event
    return Template(_static("page.html")).substitute(
        {key: _markup(text) for key, text in words.items()},
        title=_markup(title),
        direction="rtl" if has_right_to_left(words["replay"]) else "ltr",
        way_back="" if back is None else _link(back, words["back"]),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        # Only "<" can end a script element, or change how its end is found.
        data=data.replace("<", "\\u003c"),
    )


def framed(record: Record) -> str:
    """The page as one element, which shares no style, keys or script with a notebook around it.

    A game in progress is shown as a spectator sees it.
    """
    page = html(record, ALL if record.final.phase is OVER else None)
    return (
        f'<iframe title="Jackpot replay" sandbox="allow-scripts" srcdoc="{escape(page)}" '
        'style="width: 100%; height: 720px; border: 0"></iframe>'
    )


def _markup(text: str) -> str:
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _link(address: str, label: str) -> str:
    """A link that can only lead to another page, and never run a script."""
    with suppress(ValueError):
        if isinstance(address, str) and urlsplit(address.strip()).scheme in ("", "http", "https"):
            return f'<a id="way-back" href="{_markup(address.strip())}">{_markup(label)}</a>'
    raise InvalidValue(f"back must be a path or an http(s) address, not {show(address)}")


def _checked_round(number: SupportsIndex, record: Record) -> int:
    first = record.start.deals + (record.start.phase not in (PLAYING, BEAT))
    if first > record.final.deals:
        raise InvalidValue("round cannot be chosen, as the record has no rounds")
    return int_between(number, "round", first, record.final.deals)


def _static(*names: str) -> str:
    return "\n".join(files(__package__).joinpath("static", n).read_text("ascii") for n in names)


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
