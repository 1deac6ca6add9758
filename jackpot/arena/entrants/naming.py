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
from pathlib import Path

from jackpot.bots.names import LONGEST, Name, keywords, shipped_name, suggestion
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


def is_file(path: Path) -> bool:
    """Like `Path.is_file`, but false for a name that is too long."""
    return os.path.isfile(path)


def not_found(source: str, base: Path) -> InvalidValue:
    """The error for a source that is neither a file nor a module."""
    file = file_of(source, base)
    beside = file.parent.glob("*.py") if os.path.isdir(file.parent) else ()
    hint = suggestion(file.stem, (path.stem for path in beside))
    return InvalidValue(f"there is no file or module {source!r} in {base}.{hint}")


def _split_source(text: str, base: Path) -> tuple[str, str, str]:
    """The first name's source and attribute, and the text after them."""
    splits = [
        (text[: found.start()].strip(), found[1], text[found.end() :])
        for found in re.finditer(f":{_ATTRIBUTE}", text)
    ]
    for split in splits:  # A path may hold any of the signs that end a name.
        if is_file(file_of(split[0], base)):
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
    if is_file(file_of(source, base)):
        return
    parts = source.split(".")
    is_module = parts[-1].lower() != "py" and all(part.isidentifier() for part in parts)
    # Only the first part, since looking inside a package would run it.
    if not is_module or not (PathFinder.find_spec(parts[0], [str(base)]) or _installed(parts[0])):
        raise not_found(source, base)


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
        if is_file(base / file):
            raise InvalidValue(f"name the bot in that file too, as in {file}:MyBot") from None
        raise
