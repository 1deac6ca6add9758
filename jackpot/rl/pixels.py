"""A view's picture as pixels, for videos."""

from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from jackpot.errors import missing_extra
from jackpot.review.picture import svg
from jackpot.views.view import PublicView

try:
    from font_source_sans_pro import font_files_otf
    from PIL import Image, ImageOps
    from resvg_py import svg_to_bytes
except ModuleNotFoundError:
    raise missing_extra('render_mode="rgb_array"', "rl") from None

_WIDTH, _HEIGHT = 640, 480


def pixels(view: PublicView) -> NDArray[np.uint8]:
    """480 rows of 640 pixels. It brings its own font, as a machine for training may have none."""
    png = svg_to_bytes(
        svg(view),
        width=_WIDTH,
        background="black",
        skip_system_fonts=True,
        font_files=[font_files_otf["SourceSansPro"], font_files_otf["SourceSansProBold"]],
        sans_serif_family="Source Sans Pro",
    )
    return np.array(ImageOps.pad(Image.open(BytesIO(png)).convert("RGB"), (_WIDTH, _HEIGHT)))
