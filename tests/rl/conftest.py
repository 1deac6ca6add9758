"""The trainers need PyTorch, so their tests run only when named: see ``nox -s trainers``."""

collect_ignore = ["trainers"]
