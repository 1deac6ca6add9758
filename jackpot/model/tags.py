"""A game's tags: texts that describe it, such as its players' names."""

from collections.abc import Mapping
from typing import Any, NoReturn, TypeAlias

from jackpot.errors import InvalidValue
from jackpot.model.values import show

Tags: TypeAlias = Mapping[str, str]

# Small enough that a record's first line can always be read back, whatever the script.
MAX_TAGS = 100
MAX_CHARACTERS = 4_000


class _FixedTags(dict[str, str]):
    """A dict that cannot be changed. Unlike a ``MappingProxyType``, it suits pickle and JSON."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("tags cannot be changed here: use Table.update_tags, or attrs.evolve")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return as_tags, (dict(self),)


NO_TAGS: Tags = _FixedTags()


def as_tags(tags: Tags | None) -> Tags:
    """Checked tags, as a copy that cannot be changed."""
    if tags is None:
        return NO_TAGS
    if not isinstance(tags, Mapping):
        raise InvalidValue(f'tags must be a dict, such as {{"seat 0": "Ada"}}, not {show(tags)}')
    if len(tags) > MAX_TAGS:
        raise InvalidValue(f"tags may have {MAX_TAGS} entries, not {len(tags):,}")
    texts = [text for entry in tags.items() for text in entry]
    for text in texts:
        if not isinstance(text, str):
            raise InvalidValue(f"tags must map text to text, and {show(text)} is not text")
    if (size := sum(map(len, texts))) > MAX_CHARACTERS:
        raise InvalidValue(f"tags may have {MAX_CHARACTERS:,} characters in all, not {size:,}")
    for text in texts:
        if any("\ud800" <= character <= "\udfff" for character in text):
            raise InvalidValue(f"tags cannot hold {show(text)}, which has half of a character")
    return _FixedTags({str(key): str(text) for key, text in tags.items()})


def updated(tags: Tags, changes: Mapping[str, str | None]) -> Tags:
    """Checked tags, with some changed, and those that are ``None`` removed."""
    if not isinstance(changes, Mapping):
        return as_tags(changes)
    return as_tags({name: text for name, text in {**tags, **changes}.items() if text is not None})
