"""Sentences for players, which are put into a language only when they are shown.

A message is a whole English sentence with named placeholders, and the values for them. The English
is its key in a gettext catalogue. Each caller brings its own catalogue, so nothing here is global.

The template, ``jackpot/locale/jackpot.pot``, is extracted from the calls of `Message` and `N_`.
"""

from __future__ import annotations

import re
import unicodedata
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
    """A sentence and its values. Values that are messages, or lists of them, are translated."""

    def __init__(self, english: str, /, **values: Value) -> None:
        self._english = english
        self._values = values

    def text(self, translations: Translations | None = None) -> str:
        """The sentence in a catalogue's language, or in English if it has no sound translation.

        In a translation with any text that runs from right to left, each value is set between
        Unicode's isolating marks. Otherwise a hand's suits would be drawn beside the wrong ranks.
        """
        english = self._english
        pattern = english if translations is None else translations.gettext(english)
        is_translated = pattern != english and _fits(pattern, english)
        if not is_translated and not self._values:
            return english
        texts = {key: _text_of(value, translations) for key, value in self._values.items()}
        if not is_translated:
            return english.format_map(texts)
        if any(map(has_right_to_left, [pattern, *texts.values()])):
            texts = {key: isolated(text) for key, text in texts.items()}
        return pattern.format_map(texts)


Value: TypeAlias = str | int | Message | list[Message]


def has_right_to_left(text: str) -> bool:
    """Whether a text has a letter of Hebrew, Arabic or another script that runs that way."""
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def isolated(text: str) -> str:
    """A text that keeps its own order, and leaves its neighbours in theirs."""
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def _text_of(value: Value, translations: Translations | None) -> str:
    if isinstance(value, list):
        return ", ".join([item.text(translations) for item in value])
    return value.text(translations) if isinstance(value, Message) else str(value)


def _fits(translated: object, english: str) -> bool:
    """Whether a translation has the same placeholders, and no other use of braces.

    So it drops no fact, and `str.format_map` meets no attribute, index or width.
    """
    if not isinstance(translated, str) or not translated.strip():
        return False
    return {*_BRACES.findall(translated)} - _ESCAPES == {*_BRACES.findall(english)}
