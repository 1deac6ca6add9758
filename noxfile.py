"""The project's checks. ``nox`` runs the quick ones, and ``nox -l`` lists the long ones too."""

from itertools import chain

import nox

nox.options.sessions = ["lint", "types", "tests", "docs"]
nox.options.reuse_venv = "yes"

PROJECT = nox.project.load_toml("pyproject.toml")
PACKAGE = ".[cli,rl,testing]"
EXAMPLE_TESTS = [
    *(f"tests/{folder}" for folder in ("model", "engine", "views")),
    *(f"tests/testing/test_{name}.py" for name in ("invariants", "event_invariants")),
]


def install(session: nox.Session, group: str, *more: str) -> None:
    """Install the package as a user gets it, and one of pyproject.toml's dependency groups."""
    session.install(PACKAGE, *nox.project.dependency_groups(PROJECT, group), *more)


@nox.session
def lint(session: nox.Session) -> None:
    """Style, on all code, and the layers."""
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
    if not session.posargs:
        # Measured on the quick example tests alone, since tracing would slow the rest.
        session.run("coverage", "run", "-m", "pytest", "-q", *EXAMPLE_TESTS)
        session.run("coverage", "report")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into docs/_build/html, and run its examples."""
    install(session, "docs")
    for builder in ("html", "doctest"):
        session.run("sphinx-build", "-M", builder, "docs", "docs/_build", "-W", "-q")


@nox.session
def browser(session: nox.Session) -> None:
    """The browser table, in the Chromium on PATH, and its JavaScript under tsc."""
    install(session, "browser", "pytest-xdist")
    session.run("npm", "ci", "--prefix", "tests/browser", external=True)
    session.run("pytest", "tests/browser", "-n", "2", "--dist=loadfile", *session.posargs)


@nox.session
def postgres(session: nox.Session) -> None:
    """The example host on PostgreSQL, in a server that Debian's pg_virtualenv starts and drops."""
    install(session, "postgres")
    tests = ("pytest", "tests/examples/test_room_host.py", "-m", "postgres", *session.posargs)
    session.run("pg_virtualenv", "-t", *tests, external=True)


@nox.session
def firefox(session: nox.Session) -> None:
    """The browser table and the replay page, in the Firefox on PATH."""
    # From 1.65, Playwright opens each window with a command that Firefox ESR 153 does not know.
    install(session, "browser", "playwright==1.64.1")
    session.run("npm", "ci", "--prefix", "tests/browser", external=True)
    no_browser = [f"--ignore=tests/browser/test_{name}.py" for name in ("offline", "types")]
    session.run("pytest", "tests/browser", "--browser=firefox", *no_browser, *session.posargs)


@nox.session(python=["3.11", "3.12", "3.13", "3.14"])
def versions(session: nox.Session) -> None:
    """The tests on every Python. They pin seeded games, so those must agree too."""
    tests(session)


@nox.session(python="3.11", reuse_venv=False)
def oldest(session: nox.Session) -> None:
    """The tests on the lowest version of each dependency that pyproject.toml allows."""
    project = PROJECT["project"]
    needs = chain(project["dependencies"], *project["optional-dependencies"].values())
    install(session, "tests", *(need.replace(">=", "==") for need in needs if ">=" in need))
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session(name="install")
def install_every_way(session: nox.Session) -> None:
    """Install from the wheel, the sdist and a git URL, with each extra and none, and play."""
    session.install("build", "pytest", "hypothesis", "uv")
    session.run("pytest", "tests/install", *session.posargs)


@nox.session
def verify(session: nox.Session) -> None:
    """The property tests, deep and unseeded."""
    install(session, "tests")
    folders = session.posargs or ["tests/properties", "tests/testing"]
    session.run("pytest", "-n", "auto", "--hypothesis-profile=deep", *folders)


@nox.session
def slow(session: nox.Session) -> None:
    """The tests that are marked as too long for every run."""
    install(session, "tests")
    session.run("pytest", "-n", "auto", "-m", "slow", *session.posargs)


@nox.session
def trainers(session: nox.Session) -> None:
    """The learning environments under Stable-Baselines3 and SuperSuit, which need PyTorch."""
    install(session, "trainers", "torch==2.13.0")
    session.run("pytest", "tests/rl/trainers", *session.posargs)


@nox.session
def mutate(session: nox.Session) -> None:
    """Mutation testing of the engine and the views."""
    install(session, "mutate")
    session.run("python", "tests/measure/mutation/run.py", *session.posargs)


@nox.session
def ladder(session: nox.Session) -> None:
    """The shipped bots against each other, and against their targets."""
    session.install(".")
    session.run("python", "tests/measure/ladder.py", *session.posargs)
    if not session.posargs:
        session.run("python", "-m", "tests.measure.arcade_bots")


@nox.session
def load(session: nox.Session) -> None:
    """The example host under load, on PostgreSQL. Arguments after ``--`` choose the cases."""
    install(session, "postgres")
    measure = ("python", "-m", "tests.measure.host_load", *session.posargs)
    session.run("pg_virtualenv", "-t", "-o", "fsync=on", *measure, external=True)


@nox.session
def bench(session: nox.Session) -> None:
    """Speed, against OpenSpiel, python-chess and RLCard, and against the released commit."""
    install(session, "bench")
    session.run("python", "tests/measure/speed.py")
    for script in ("against_release", "hosting_cost", "codec_cost", "arena_cost"):
        session.run("python", f"tests/measure/{script}.py")
    session.run("python", "-m", "tests.measure.hearts_tricks")
