"""What happened in a game: a summary, a picture of a position, and a replay page."""

from jackpot.review.counting import summary
from jackpot.review.notes import Notes
from jackpot.review.page import html
from jackpot.review.picture import svg
from jackpot.review.results import (
    CallResult,
    CallSummary,
    Counts,
    Highlight,
    HighlightKind,
    PlayerSummary,
    RoundSummary,
    Summary,
    TeamSummary,
)
from jackpot.review.viewers import ALL

__all__ = [
    "ALL",
    "CallResult",
    "CallSummary",
    "Counts",
    "Highlight",
    "HighlightKind",
    "Notes",
    "PlayerSummary",
    "RoundSummary",
    "Summary",
    "TeamSummary",
    "html",
    "summary",
    "svg",
]
