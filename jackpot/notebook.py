"""How states, views and records show themselves in a notebook.

The methods are added from here, above ``review``, so that no lower layer has to import it.
"""

from jackpot.engine.state import GameState
from jackpot.record import Record
from jackpot.views.view import PublicView


def _picture(position: GameState | PublicView) -> str:
    from jackpot.review.picture import svg  # On first use, which keeps ``import jackpot`` quick.

    return svg(position)


def _replay(record: Record) -> str:
    from jackpot.review.page import framed

    return framed(record)


def add_displays() -> None:
    """Give each class the method that IPython and its peers look for."""
    for cls, method, display in (
        (GameState, "_repr_svg_", _picture),
        (PublicView, "_repr_svg_", _picture),
        (Record, "_repr_html_", _replay),
    ):
        setattr(cls, method, display)
