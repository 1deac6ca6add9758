"""The manual names only files that exist."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAYERS = "|".join(path.name for path in (ROOT / "jackpot").iterdir() if path.is_dir())
PATH = re.compile(rf"(?<![\w/.-])((?:tests|examples|jackpot|{LAYERS})/[\w/.-]*\w)")


def test_every_path_in_the_manual_exists():
    pages = [ROOT / "README.rst", *(ROOT / "docs").glob("*.rst")]
    named = {path for page in pages for path in PATH.findall(page.read_text("utf-8"))}
    assert "engine/chance.py" in named
    ours = {path for path in named if not path.startswith("locale/yo/")}  # A reader's own.
    found = {path for path in ours for top in (ROOT, ROOT / "jackpot") if (top / path).exists()}
    assert ours - found == set()
