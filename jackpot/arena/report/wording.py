"""Figures as a terminal and the page both show them."""


def interval_text(interval: tuple[float | None, float | None]) -> str:
    """A rating's interval in words. An open end is left unsaid."""
    match interval:
        case None, None:
            return ""
        case low, None:
            return f"above {low:.0f}"
        case None, high:
            return f"below {high:.0f}"
    return "{:.0f} to {:.0f}".format(*interval)


def think_text(seconds: float | None) -> str:
    """The time for a wake, in milliseconds."""
    return "" if seconds is None else f"{1000 * seconds:,.{2 if seconds < 0.01 else 0}f} ms"


def points_text(points: float) -> str:
    """Points, with decimals only if a draw has earned a fraction."""
    return f"{points:,.2f}".rstrip("0").removesuffix(".")
