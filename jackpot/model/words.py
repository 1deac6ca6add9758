"""The word that a team must complete (E1), in any script.

A letter is one base character and the combining marks after it, as in the Yoruba Ọ̀.

Each Python knows another version of Unicode, and a saved word must read the same on all of them.
So what came after Unicode 14, which is Python 3.11's, is listed here. Those characters are taken
as they are: none is put in capitals, or joined to a neighbour, or made from an older letter.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from jackpot.messages import N_
from jackpot.model.values import bad_field

MAX_LETTERS = 16
MAX_MARKS = 4
MAX_CHARACTERS = MAX_LETTERS * (1 + MAX_MARKS)

# Code points from Unicode 15 to 18.
_NEWER = {
    "L": """
        558 58B-58C 88F C5C CDC 1C89-1C8A 208F 209D-209F A7CB-A7CF A7D2 A7D4 A7DA-A7DD A7E2 A7F1
        AB6C-AB6D 105C0-105F3 107BB-107BF 10940-10959 10D4A-10D65 10D6F-10D85 10EC2-10EC7
        10ED9-10EEE 1123F-11240 11380-11389 1138B 1138E 11390-113B5 113B7 113D1 113D3 11B0A
        11BC0-11BE0 11DB0-11DDB 11DF1 11F02 11F04-11F10 11F12-11F33 1342F 13441-13446 13460-143FA
        16100-1611D 16D40-16D6C 16EA0-16EB8 16EBB-16ED3 16FF2-16FF3 187F8-187FF 18CD6-18CDA 18CFF
        18D09-18D20 18D80-18DF2 18E00-19191 191A0-191D2 1B123-1B128 1B132 1B155 1B168 1D6A6
        1DF1F-1DF81 1DF90-1DF96 1DFCD-1DFFF 1E030-1E06D 1E4D0-1E4EB 1E5D0-1E5ED 1E5F0 1E6C0-1E6DE
        1E6E0-1E6E2 1E6E4-1E6E5 1E6E7-1E6ED 1E6F0-1E6F4 1E6FE-1E6FF 2B739-2B73F 2B81E 2CEA2-2CEAD
        2EBF0-2EE5D 31350-33479 3D000-3FC3F
    """,
    "M": """
        5C8-5C9 897 B53-B54 CF3 ECE 1ACF-1AF0 10D69-10D6D 10ECB-10ECF 10EF0-10EFF 11241 113B8-113C0
        113C2 113C5 113C7-113CA 113CC-113D0 113D2 113E1-113E2 11B60-11B67 11DF0 11F00-11F01 11F03
        11F34-11F3A 11F3E-11F42 11F5A 13440 13447-13455 1611E-1612F 1D127-1D128 1D250-1D252
        1D25B-1D25C 1D25F 1D280-1D281 1E08F 1E4EC-1E4EF 1E5EE-1E5EF 1E6E3 1E6E6 1E6EE-1E6EF 1E6F5
    """,
}


def as_word(value: object, name: str) -> str:
    """A checked word, in capitals and in Unicode's composed form."""
    text = value.strip() if isinstance(value, str) else ""
    # Composing joins at most four characters into one, so anything longer is not worth the work.
    word = _tidy(text) if len(text) <= 4 * MAX_CHARACTERS else ""
    letters = letters_of(word)
    if not 1 <= len(letters) <= MAX_LETTERS or any(kind_of(each[0]) != "L" for each in letters):
        english = N_("{field} must be 1 to {high} letters, not {value}")
        raise bad_field("not_a_word", english, name, value, high=str(MAX_LETTERS))
    if any(len(letter) > 1 + MAX_MARKS for letter in letters):
        # Translators: A mark is an accent, a tone mark or a dot on a letter.
        english = N_("{field} has a letter with more than {high} marks: {value}")
        raise bad_field("not_a_word", english, name, value, high=str(MAX_MARKS))
    return word


@lru_cache(maxsize=256)
def letters_of(word: str) -> tuple[str, ...]:
    """A word, cut before each character that is not a combining mark."""
    letters: list[str] = []
    for character in word:
        if letters and kind_of(character) == "M":
            letters[-1] += character
        else:
            letters.append(character)
    return tuple(letters)


def kind_of(character: str) -> str:
    """Unicode's major category: "L" for a letter and "M" for a mark."""
    return _newer_kind(character) or unicodedata.category(character)[0]


def capital_of(character: str) -> str:
    """A character in capitals, which may take more than one."""
    capital = character.upper()
    return character if any(map(_newer_kind, character + capital)) else capital


def _tidy(text: str) -> str:
    word = ""
    for newer, run in groupby(text, _newer_kind):
        part = "".join(run)
        if not newer:
            capitals = "".join(map(capital_of, unicodedata.normalize("NFD", part)))
            part = unicodedata.normalize("NFC", capitals)
        word += part
    return word


def _newer_kind(character: str) -> str | None:
    return None if character.isascii() else _newer_kinds().get(ord(character))


@cache
def _newer_kinds() -> dict[int, str]:
    return {
        point: kind
        for kind, spans in _NEWER.items()
        for first, _, last in (span.partition("-") for span in spans.split())
        for point in range(int(first, 16), int(last or first, 16) + 1)
    }
