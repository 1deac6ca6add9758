"""Sentences for players, which are put into a language only when they are shown.

A message is a whole English sentence with named placeholders, and the values for them. The English
is its key in a gettext catalogue. Each caller brings its own catalogue, so nothing here is global.

The template, ``jackpot/locale/jackpot.pot``, is extracted from the calls of `Message` and `N_`.
"""

from __future__ import annotations

import re
from typing import Protocol, TypeAlias

_BRACES = re.compile(r"\{\{|\}\}|\{\w+\}|[{}]")
_ESCAPES = frozenset({"{{", "}}"})


class Translations(Protocol):
    """The part of `gettext.NullTranslations` that is used."""

    def gettext(self, message: str, /) -> str: ...


def N_(english: str) -> str:
    """Mark a text for the template, and leave it as it is. The name is gettext's custom."""
    return english


class Message:
    """A sentence and its values. A value that is a message, or a list of them, is translated too.

    Pickled errors name this class, so it cannot move.
    """

    def __init__(self, english: str, /, **values: Value) -> None:
        self._english = english
        self._values = values

    def text(self, translations: Translations | None = None) -> str:
        """The sentence in a catalogue's language, or in English if it has no sound translation."""
        pattern = self._english
        translated = pattern if translations is None else translations.gettext(pattern)
        if translated != pattern and _fits(translated, pattern):
            pattern = translated
        elif not self._values:
            return pattern
        texts = self._values.copy()
        for key, value in self._values.items():
            if isinstance(value, Message):
                texts[key] = value.text(translations)
            elif isinstance(value, list):
                texts[key] = ", ".join(item.text(translations) for item in value)
        return pattern.format_map(texts)


Value: TypeAlias = str | int | Message | list[Message]


def _fits(translated: object, english: str) -> bool:
    """Whether a translation has the same placeholders, and no other use of braces.

    So it drops no fact, and `str.format_map` meets no attribute, index or width.
    """
    if not isinstance(translated, str) or not translated.strip():
        return False
    return {*_BRACES.findall(translated)} - _ESCAPES == {*_BRACES.findall(english)}
