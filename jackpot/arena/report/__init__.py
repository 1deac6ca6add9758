"""How results are shown: one cross table, and a contest's results and page."""
