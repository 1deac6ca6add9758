"""Every rule in the manual has a test that cites it, and no test cites a rule that is not there."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_manuals_rules_are_the_tested_rules():
    written = re.findall(r"^([A-Z]\d+)$", (ROOT / "docs/rules.rst").read_text("utf-8"), re.M)
    source = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    marks = re.findall(r"^@(?:pytest\.mark\.)?rule\((.*)\)$", source, re.M)
    assert len(written) == len(set(written)) > 0
    assert set(re.findall(r"\w+", " ".join(marks))) == set(written)
