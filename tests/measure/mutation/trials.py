"""Trying one mutant against the tests, in a forked process that stops at the first failure.

No file is changed. A mutant in a function's body takes the place of that function's code, after
pytest has collected the tests once. Any other needs an import of its own, and so a whole pytest.
"""

import gc
import os
import pickle
import resource
import signal
import sys
import time
import types
from importlib.machinery import SourceFileLoader

import pytest
from hypothesis import Phase, settings

OPTIONS = ["--assert=plain", "--capture=no", "-p", "no:cacheprovider", "-p", "no:xdist", "-qq"]
CRASH = "the process died"
MEMORY = 4 << 30
SECONDS = 20
"""Of CPU, for one test. A mutant that takes longer has hung it, and counts as killed."""


def forked(work):
    """What a function returns in a child process, or CRASH if the child dies."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:

        def finish(result):
            with os.fdopen(writer, "wb") as pipe:
                pickle.dump(result, pipe)
            os._exit(0)

        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            finish(work(finish))
        finally:
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(answer) if answer else CRASH


class Watch:
    """A pytest plugin that ends the process with the name of the first test to fail."""

    finish = None

    def pytest_sessionstart(self):
        # Any failure will do, so none is shrunk.
        settings.register_profile("mutate", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("mutate")

    def pytest_runtest_logstart(self):
        signal.setitimer(signal.ITIMER_PROF, SECONDS)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self.finish(item.nodeid)


def silence():
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)


def try_on_import(mutant, files):
    """The first of these test files to fail with a mutant that acts as its module is imported."""

    def work(finish):
        real = SourceFileLoader.get_code

        def get_code(loader, name):
            if loader.path != str(mutant.path):
                return real(loader, name)
            return compile(mutant.module_source, loader.path, "exec")

        assert "jackpot" not in sys.modules
        silence()
        SourceFileLoader.get_code = get_code
        __import__("jackpot")
        watch = Watch()
        for file in files:
            watch.finish = lambda _, file=file: finish(file)
            if pytest.main([*OPTIONS, file], plugins=[watch]) != pytest.ExitCode.OK:
                return file
        return None

    return forked(work)


class Collected(Watch):
    """Collects the tests, and then hands itself to a function in place of running them."""

    def __init__(self, use):
        self.use = use

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            raise pytest.UsageError("the tests could not be collected")
        self.items = {item.nodeid: item for item in session.items}
        self.functions = {
            (value.__code__.co_filename, value.__code__.co_qualname): value
            for value in gc.get_objects()
            if isinstance(value, types.FunctionType)
        }
        gc.freeze()  # So that the children share this memory and do not copy it.
        self.use(self)
        return True

    def run(self, test):
        item = self.items[test]
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)

    def survey(self, traced):
        """With no mutant: each test's seconds, and the functions that it calls if it is traced."""

        def work(finish):
            self.finish, found = finish, {}
            silence()
            for test in self.items:
                called, start = set(), time.process_time()
                if traced(test):
                    sys.settrace(lambda frame, *_, note=called.add: note(frame.f_code))
                self.run(test)
                sys.settrace(None)
                names = {(code.co_filename, code.co_qualname) for code in called}
                found[test] = (time.process_time() - start, names if traced(test) else None)
            return found

        found = forked(work)
        if not isinstance(found, dict):
            raise pytest.UsageError(f"the tests fail with no mutant: {found}")
        return found

    def try_in_place(self, mutant, tests):
        """The first of these tests to fail with a mutant of a function's body."""
        code = compile(mutant.statement_source, str(mutant.path), "exec")
        for name in mutant.function.split("."):
            code = next(c for c in code.co_consts if getattr(c, "co_name", None) == name)
        function = self.functions[str(mutant.path), mutant.function]

        def work(finish):
            self.finish, function.__code__ = finish, code
            silence()
            for test in tests:
                self.run(test)

        return forked(work)
