"""The arcade keeps to its page of the manual, and to Jackpot's public names."""

import ast
import re
from pathlib import Path

import jackpot

ROOT = Path(__file__).parents[2]
SOURCES = [path.read_text("utf-8") for path in (ROOT / "examples/arcade").glob("*.py")]
ID = r"\b(?:AR|JA|JI|JH)\d+\b"


def test_the_pages_rules_are_the_tested_rules_and_the_cited_ones():
    written = re.findall(rf"^:({ID}):", (ROOT / "docs/arcade.rst").read_text("utf-8"), re.M)
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    marks = " ".join(re.findall(r"^@arcade_rule\(.*", tests, re.M))
    assert len(written) == len(set(written)) > 0
    assert set(re.findall(ID, marks)) == set(written) == set(re.findall(ID, "".join(SOURCES)))


def test_only_jackpots_public_cards_and_errors_are_used():
    nodes = [node for source in SOURCES for node in ast.walk(ast.parse(source))]
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    ours = [node for node in imports if "jackpot" in ast.unparse(node)]
    assert {getattr(node, "module", None) for node in ours} == {"jackpot"}
    names = {alias.name for node in ours for alias in node.names}
    assert names == {"DECK", "Card", "Suit", "InvalidValue", "JackpotError"} <= set(jackpot.__all__)
