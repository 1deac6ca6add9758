"""Users' text on its way to a terminal."""


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that none can drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
