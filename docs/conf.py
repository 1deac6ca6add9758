"""Sphinx settings for the manual."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).with_name("_ext")))

project = "Jackpot"
html_title = "Jackpot"
html_theme = "furo"
html_show_copyright = False
extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest", "options_table"]
exclude_patterns = ["_build"]
default_role = "py:obj"

autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "signature"
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 88

# Docstrings' examples run under pytest, in their own modules. Here only the pages' examples run.
doctest_test_doctest_blocks = ""
doctest_global_setup = f"""
import pathlib, runpy
import jackpot as jp

def load_example(name, run_name=None):
    examples = pathlib.Path({str(Path(__file__).parents[1] / "examples")!r})
    return runpy.run_path(str(examples / name), run_name=run_name)

def run_example(name):
    load_example(name, "__main__")
"""
