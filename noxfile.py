"""The project's checks. ``nox`` runs the quick ones, and ``nox -l`` lists the long ones too."""

import nox

nox.options.sessions = ["lint", "types", "tests", "docs"]
nox.options.reuse_venv = "yes"

PROJECT = nox.project.load_toml("pyproject.toml")
PACKAGE = ".[cli,rl,testing]"


def install(session: nox.Session, group: str, *more: str) -> None:
    """Install the package as a user gets it, and one of pyproject.toml's dependency groups."""
    session.install(PACKAGE, *nox.project.dependency_groups(PROJECT, group), *more)


@nox.session
def lint(session: nox.Session) -> None:
    """Style, on all code, and the floors."""
    session.install(*nox.project.dependency_groups(PROJECT, "lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports")


@nox.session
def types(session: nox.Session) -> None:
    """Strict types, on the package and the examples."""
    install(session, "types")
    session.run("mypy", "--strict")


@nox.session
def tests(session: nox.Session) -> None:
    """The tests. Arguments after ``--`` go to pytest."""
    install(session, "tests")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into docs/_build/html, and run its examples."""
    install(session, "docs")
    for builder in ("html", "doctest"):
        session.run("sphinx-build", "-M", builder, "docs", "docs/_build", "-W", "-q")
