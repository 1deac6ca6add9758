"""Reading a bot's name as people type it. Nothing here runs a bot's code.

A name is a shipped bot (``expert``, ``level3``), or a file or module and something in it
(``old/bot.py:Bot``, ``mybot:Bot``). Either may end in parameters (``mybot:Bot(bait=2)``). A mixed
team is several names with ``+`` or ``,`` between them.
"""

import ast
import os
import re
from collections.abc import Iterator
from importlib.machinery import PathFinder
from importlib.util import find_spec
from os.path import isfile  # Path's raises for a name that is too long.
from pathlib import Path

from jackpot.arena.entrants.paths import no_such_path
from jackpot.bots.names import LONGEST, Name, keywords, shipped_name
from jackpot.errors import InvalidValue
from jackpot.model.values import show

_ATTRIBUTE = r"\s*([\w.]+)\s*(?=[(+,]|\Z)"


def names_in(text: str, base: Path) -> Iterator[Name]:
    """Each name in a team's text. Its form is checked, and that its file or module exists."""
    if len(text) > LONGEST:
        raise InvalidValue(f"a bot's name may have {LONGEST:,} characters, not {len(text):,}")
    while True:
        source, attribute, text = _split_source(text, base)
        parameters, text = _split_parameters(text)
        if text[:1] not in ("", "+", ","):
            raise InvalidValue(f"expected + or nothing after {attribute}{parameters}, not {text!r}")
        if source:
            _check_source(source, base)
        yield Name(source, attribute if source else _shipped_name(attribute, base), parameters)
        if not text:
            return
        text = text[1:]


def file_of(source: str, base: Path) -> Path:
    """The file that a source stands for, if it is not a module or a package."""
    return base / os.path.expanduser(  # Path's raises for an unknown user.
        source if source.lower().endswith(".py") else f"{source}.py"
    )


def not_found(source: str, base: Path) -> InvalidValue:
    """The error for a source that is neither a file nor a module."""
    path = source.replace(".", "/") if _is_module_name(source) else source
    return no_such_path(str(file_of(path, Path())), base, called=f"file or module {source!r}")


def _is_module_name(source: str) -> bool:
    parts = source.split(".")
    return parts[-1].lower() != "py" and all(part.isidentifier() for part in parts)


def _split_source(text: str, base: Path) -> tuple[str, str, str]:
    """The first name's source and attribute, and the text after them."""
    splits = [
        (text[: found.start()].strip(), found[1], text[found.end() :])
        for found in re.finditer(f":{_ATTRIBUTE}", text)
    ]
    for split in splits:  # A path may hold any of the signs that end a name.
        if isfile(file_of(split[0], base)):
            return split
    if splits and splits[0][0]:
        folder, file = os.path.split(splits[0][0])
        if not re.search("[+,=]", file if os.path.isdir(base / folder) else splits[0][0]):
            return splits[0]
    shipped = re.split("[(+,]", text)[0]
    return "", shipped.strip(), text[len(shipped) :]


def _split_parameters(text: str) -> tuple[str, str]:
    """The parameters that the text begins with, written evenly, and the text after them."""
    if not text.startswith("("):
        return "", text
    for bracket in re.finditer(r"\)", text):
        try:
            values = keywords(text[: bracket.end()])
        except InvalidValue:
            continue
        written = ast.unparse(ast.parse(f"bot{text[: bracket.end()]}")).removeprefix("bot")
        return written if values else "", text[bracket.end() :].lstrip()
    keywords(text)
    raise InvalidValue(f"the parameters {show(text)} have no end")


def _check_source(source: str, base: Path) -> None:
    # Looking inside an installed package would run it, so only its own name is checked.
    is_module = _is_module_name(source) and (
        _is_in_folder(source, base) or _installed(source.partition(".")[0])
    )
    if not is_module and not isfile(file_of(source, base)):
        raise not_found(source, base)


def _is_in_folder(module: str, base: Path) -> bool:
    *packages, last = module.split(".")
    return PathFinder.find_spec(last, [str(base.joinpath(*packages))]) is not None


def _installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ValueError:  # It is imported already, but has no spec, as __main__ may not.
        return True


def _shipped_name(typed: str, base: Path) -> str:
    try:
        return shipped_name(typed)
    except InvalidValue:
        file = typed if typed.endswith(".py") else f"{typed.partition('.')[0]}.py"
        if isfile(base / file):
            raise InvalidValue(f"name the bot in that file too, as in {file}:MyBot") from None
        raise
