"""The gettext template, and catalogues to test with.

Run this file as a script after changing a sentence. It rewrites the template, and brings the
example's catalogue into line with it. Translate what is new there, and run it again to compile.
"""

import gettext
import io
import re
from pathlib import Path

import attrs
from babel.messages import Catalog, extract, mofile, pofile

import jackpot as jp
from jackpot.model.rules import OPTIONS

PACKAGE = Path(jp.__file__).parent
TEMPLATE = PACKAGE / "locale/jackpot.pot"
PIDGIN = Path(__file__).parents[2] / "examples/locale/pcm/LC_MESSAGES/jackpot.po"

HEADER = """\
# Every sentence that jackpot shows a player.
#
# Keep each {placeholder}, in any order. A sentence that loses or gains one is shown in English.
# A "tell" is a gesture, a "sign" is a team's secret run of tells, and a "four" is four cards of one
# suit. A "call" claims that a teammate has a four, and a "misfire" is a call that fails. To
# "suspect" a player makes them show their hand, and each player has only a few "suspects"."""
PLACEHOLDERS = {
    "name": "a player's name",
    "target": "the name of the player that it is done to or for",
    "named": "the name of the player that the call was for",
    "time": "a length of time, such as 1.5 s",
    "letter": "A or B",
    "team": "a team's own name, singular or plural",
    "card": "a card, such as 10♥",
    "cards": "cards, such as 2♥ 5♥",
    "drawn": "the new cards",
    "sign": "tells in order, such as: cap, yawn",
    "tell": "a tell's name",
    "tells": "the English names, which are what can be typed",
    "seat": "a seat's number",
    "field": "the name of an option or a field, such as call_window",
    "value": "what was given",
    "type": "a Python type, such as str",
    "choices": "numbers, such as: 4, 6",
    **dict.fromkeys(["low", "high", "last", "count", "other", "number"], "a number"),
}
FIELDS = [
    *OPTIONS,
    *attrs.fields_dict(jp.Pace),
    *("the longest reaction", "seat", "target", "dealer", "rank", "seed"),
]


def extracted(folder="."):
    """The template that the source gives now, or that one folder of the package does."""
    catalog = Catalog(header_comment=HEADER, project="jackpot", fuzzy=False, charset="utf-8")
    for path in sorted((PACKAGE / folder).rglob("*.py")):
        source = path.read_bytes()
        if b"jackpot.messages" not in source:
            continue
        found = extract.extract(
            "python",
            io.BytesIO(source),
            keywords={"N_": None, "Message": None},
            comment_tags=["Translators:"],
            strip_comment_tags=True,
        )
        for _, english, comments, _ in found:
            notes = [f"{{{key}}}: {PLACEHOLDERS[key]}" for key in re.findall(r"{(\w+)}", english)]
            catalog.add(english, auto_comments=comments + notes)
    for tell in jp.Tell:
        gesture = jp.describe(jp.Fired(0, 0, tell), ["Ada"])
        catalog.add(tell.value, auto_comments=[f"The name of the tell in: {gesture}"])
    for field in FIELDS:
        catalog.add(field, auto_comments=["A field's label, for {field} in an error."])
    return catalog


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def written(catalog):
    """A catalogue's text, with no date or version in it to go stale."""
    language = [f"Language: {catalog.locale_identifier}"] if catalog.locale else []
    headers = ["Project-Id-Version: jackpot", *language, "Content-Type: text/plain; charset=utf-8"]
    header = "".join(f'"{line}\\n"\n' for line in headers)
    body = io.BytesIO()
    pofile.write_po(body, catalog, width=100, omit_header=True, ignore_obsolete=True)
    entries = body.getvalue().decode().rstrip()
    return f'{catalog.header_comment}\nmsgid ""\nmsgstr ""\n{header}\n{entries}\n'


def compiled(catalog):
    """A catalogue as the standard library loads it."""
    binary = io.BytesIO()
    mofile.write_mo(binary, catalog)
    return gettext.GNUTranslations(io.BytesIO(binary.getvalue()))


class Rewriting(gettext.NullTranslations):
    """Translates with a function, and notes what it is asked for."""

    def __init__(self, rewrite):
        super().__init__()
        self.rewrite, self.asked = rewrite, set()

    def gettext(self, message):
        self.asked.add(message)
        return self.rewrite(message)


if __name__ == "__main__":
    TEMPLATE.write_text(written(extracted()), "utf-8")
    old, new = read(PIDGIN), extracted()
    new.locale, new.header_comment = old.locale, old.header_comment
    for message in new:
        if message.id and message.id in old:
            message.string = old[message.id].string
    PIDGIN.write_text(written(new), "utf-8")
    with PIDGIN.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, new)
