"""Mutation testing of the engine and the views. Run it from the top of the checkout, on POSIX.

It fails if a mutant survives that survivors.toml does not explain, or if that file is out of date.
"""

import argparse
import sys
import tomllib
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import pytest
from mutants import mutants_of
from trials import CRASH, OPTIONS, Collected, try_on_import

PACKAGE = Path(find_spec("jackpot").origin).parent
EXAMPLES = [
    "tests/engine",
    "tests/views",
    "tests/model",
    "tests/testing/test_invariants.py",
    "tests/testing/test_event_invariants.py",
    "tests/codec/test_released.py",
]
NO_RULES = {
    PACKAGE / "views/sentences.py",  # English sentences, which the translators' template pins.
    PACKAGE / "views/imagined_news.py",  # Guesses for bots, made from no real secret.
}
PROPERTIES = ["tests/properties"]


def files_in(paths):
    found = [[path] if path.is_file() else path.glob("test_*.py") for path in map(Path, paths)]
    return [str(file) for files in found for file in sorted(files)]


class Campaign:
    def __init__(self, sources, examples, properties):
        self.examples, self.properties = files_in(examples), files_in(properties)
        self.mutants = [mutant for source in sources for mutant in mutants_of(source)]
        kinds = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text("utf-8"))
        self.kinds = {name: kind for kind, names in kinds.items() for name in names}
        self.survivors = []
        self.crashes = 0
        self.latest_kill = Counter()
        """For each test and test file. What killed one mutant is likely to kill its neighbour."""

    def trial(self, mutant, attempt, examples, properties):
        def in_order(tests):
            return sorted(tests, key=lambda test: -self.latest_kill[test])

        killer = attempt(mutant, in_order(examples))
        # The properties take long to pass, and have nothing to find in an explained survivor.
        if killer is None and mutant.name not in self.kinds:
            killer = attempt(mutant, in_order(properties))
        if killer is None:
            self.survivors.append(mutant)
            if mutant.name not in self.kinds:
                print(f"SURVIVED {mutant.name}", flush=True)
        else:
            self.crashes += killer == CRASH
            self.latest_kill[killer] = max(self.latest_kill.values(), default=0) + 1

    def at_import(self):
        for mutant in self.mutants:
            if mutant.function is None:
                self.trial(mutant, try_on_import, self.examples, self.properties)

    def in_functions(self, session):
        survey = session.survey(lambda test: test.split("::")[0] in self.examples)
        tests = sorted(survey, key=lambda test: survey[test][0])
        properties = [test for test in tests if survey[test][1] is None]
        for mutant in self.mutants:
            if mutant.function is not None:
                place = (str(mutant.path), mutant.function)
                examples = [test for test in tests if place in (survey[test][1] or ())]
                self.trial(mutant, session.try_in_place, examples, properties)

    def report(self):
        """Print the score, and say whether survivors.toml explains just the survivors."""
        made = Counter(mutant.path for mutant in self.mutants)
        left = Counter(mutant.path for mutant in self.survivors)
        for path, count in made.items():
            print(f"{path.relative_to(PACKAGE)!s:36}{count - left[path]:5} of {count:4} killed")
        killed = made.total() - left.total()
        print(f"Killed {killed:,} of {made.total():,} ({killed / made.total():.1%})")
        print(f"{self.crashes:5} of those broke the import or hung a test")
        names = [mutant.name for mutant in self.survivors]
        for kind, count in Counter(self.kinds.get(name, "UNEXPLAINED") for name in names).items():
            print(f"{count:5} survived: {kind}")
        stems = {path.stem for path in made}
        stale = [name for name in self.kinds if name.split(".")[0] in stems and name not in names]
        for name in stale:
            print(f"NO LONGER SURVIVES {name}")
        return not stale and self.kinds.keys() >= set(names)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", help="files or folders, as in engine/calling.py")
    parser.add_argument("--examples", nargs="*", default=EXAMPLES, help="the tests to try first")
    parser.add_argument("--properties", nargs="*", default=PROPERTIES, help="the slow tests")
    arguments = parser.parse_args()
    sources = []
    for name in arguments.sources or ("engine", "views"):
        if not (path := PACKAGE / name).exists():
            parser.error(f"the package has no {name}")
        sources += [path] if path.is_file() else sorted(set(path.rglob("*.py")) - NO_RULES)

    run = Campaign(sources, arguments.examples, arguments.properties)
    run.at_import()
    files = run.examples + run.properties
    if pytest.main([*OPTIONS, *files], plugins=[Collected(run.in_functions)]) != pytest.ExitCode.OK:
        return 2
    return 0 if run.report() else 1


if __name__ == "__main__":
    sys.exit(main())
