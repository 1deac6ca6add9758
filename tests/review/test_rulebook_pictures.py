"""The rulebook's pictures are those that its worked example draws.

Run this file as a script to draw them again.
"""

import runpy
from pathlib import Path

ROOT = Path(__file__).parents[2]


def pictures():
    drawn = runpy.run_path(str(ROOT / "examples/worked_example.py"))["pictures"]
    return {ROOT / "docs/_static" / name: picture for name, picture in drawn.items()}


def test_the_rulebooks_pictures_are_up_to_date():
    drawn = pictures()
    assert {path: path.read_text("utf-8") for path in drawn} == drawn != {}


if __name__ == "__main__":
    for path, picture in pictures().items():
        path.write_text(picture, "utf-8")
