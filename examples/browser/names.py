"""What people may call themselves."""

import re
import unicodedata
from functools import lru_cache

from .errors import Refused

MAX_NAME_LENGTH = 20

# Some scripts and emoji join their parts, and some flags are spelt with tags.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# Unicode's default ignorable code points, the braille blank and the null notehead.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\uffa0\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]"
)
# Controls, format marks, surrogates and private use. A character that this Python has not heard
# of is welcome, since phones get new emoji long before servers do.
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co")


def printable_name(name: str) -> str:
    """A name without stray spaces. It may look like markup, since the page shows it as text."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise Refused("bad_name", f"A name has 1 to {MAX_NAME_LENGTH} characters.")
    for character in _JOINERS.sub("", name):
        if unicodedata.category(character) in _UNPRINTABLE:
            raise Refused("bad_name", f"A name cannot have the unprintable {character!a} in it.")
    return name


def clean_name(name: str) -> str:
    """A `printable_name` that also has something to see."""
    name = printable_name(name)
    if all(unicodedata.category(character)[0] in "MZ" for character in as_seen(name)):
        raise Refused("bad_name", "That name would be invisible.")
    return name


@lru_cache(maxsize=1024)
def as_seen(name: str) -> str:
    """What is the same in two names that differ only in letter case or in what cannot be seen."""
    return " ".join(_BLANKS.sub("", name).casefold().split())
