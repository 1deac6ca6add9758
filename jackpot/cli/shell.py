"""Commands to offer in a message, quoted for the user's system."""

import re
import shlex
import sys
from collections.abc import Iterable
from os import PathLike


def command_line(words: Iterable[str | PathLike[str]]) -> str:
    """A command that can be pasted: into a Unix shell, or on Windows into cmd or PowerShell."""
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _quote_for_windows(word: str) -> str:
    # subprocess.list2cmdline quotes only for spaces, but a shell also acts on ( ) , & and others.
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    return '"' + doubled.replace('"', '""') + '"'
