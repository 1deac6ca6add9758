"""Keeping a seat's process, and all that it starts, inside its box.

Linux's Landlock does it. A process lists what it may still read and write, and can never widen
that. Landlock also keeps it from signalling, tracing or reading the memory of any process outside.
But it knows only some kinds of socket, and nothing of shared memory or of a file's mode and times,
so the system calls for those are turned off as well.
"""

import errno
import os
import struct
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import attrs

from jackpot.arena.entrants.objects import library_folders

# From linux/landlock.h. The calls have the same numbers on every processor.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_ALL_FILE_ACCESS, _ALL_TCP, _SOCKETS_AND_SIGNALS = (1 << 16) - 1, 0b11, 0b11
_FIRST_WITH_SIGNALS = 6  # Landlock's version in Linux 6.12.
_NO_NEW_PRIVILEGES, _CAPABILITIES_VERSION = 38, 0x20080522
SET_SUBREAPER = 36

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf", "/etc/crypto-policies"),
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
)
_SETTINGS_OF_LANGUAGES = ("java*", "perl", "php*", "python*", "R")  # In /etc.
# What an installation, or a manager of versions such as pyenv, has beside its bin folder.
_PARTS_OF_A_RUNTIME = (
    *("bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg"),
    *("shims", "version", "versions", "plugins", "pyenv.d"),
)

_REFUSED_CALLS = (
    *("socket", "socketcall", "io_uring_setup", "mq_open", "add_key", "keyctl", "request_key"),
    *("shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl"),
    *("msgget", "msgsnd", "msgrcv", "msgctl", "ioprio_set"),
)
# These seem to succeed, since an honest bot makes them whenever it copies a file.
_IGNORED_CALLS = (
    *("chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat", "setxattr", "lsetxattr", "fsetxattr"),
    *("setxattrat", "removexattr", "lremovexattr", "fremovexattr", "removexattrat"),
)
# These name a process, in the argument given. They may be made only with 0, which means the caller.
_OWN_PROCESS_ONLY = (
    *(("prlimit64", 0), ("setpriority", 0), ("setpriority", 1), ("sched_setaffinity", 0)),
    *(("sched_setscheduler", 0), ("sched_setparam", 0), ("sched_setattr", 0)),
)


@attrs.frozen(kw_only=True)
class Confinement:
    """All that a seat may reach."""

    box: Path
    readable: tuple[Path, ...]

    def enter(self) -> None:
        """Confine this process for good. It must have one thread."""
        libc = c_library()
        handled = struct.pack("3Q", _ALL_FILE_ACCESS, _ALL_TCP, _SOCKETS_AND_SIGNALS)
        ruleset = _checked(libc.syscall(_CREATE_RULESET, handled, len(handled), 0))
        _allow(ruleset, self.box, _ALL_FILE_ACCESS)
        _allow(ruleset, Path(os.devnull), _READ_FILE | _WRITE_FILE | _TRUNCATE)
        for path in self.readable:
            with suppress(FileNotFoundError, PermissionError):
                _allow(ruleset, path, _EXECUTE | _READ_FILE | _READ_DIR * path.is_dir())
        _checked(libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0))
        # If the organiser is root, the bot must not be able to do all that root can.
        _checked(libc.capset(struct.pack("Ii", _CAPABILITIES_VERSION, 0), bytes(24)))
        _checked(libc.syscall(_RESTRICT_SELF, ruleset, 0))
        os.close(ruleset)
        call_filter().load()


@lru_cache(maxsize=256)
def runtime_of(programs: tuple[Path, ...], hidden: frozenset[Path]) -> list[Path]:
    """The system's libraries, Python's, and the installations that these programs belong to.

    :param hidden: What must stay out of reach even if it lies among them, as in /usr/src/app.
    """
    places = [*map(Path, _SYSTEM), *library_folders()]
    places += [path for name in _SETTINGS_OF_LANGUAGES for path in Path("/etc").glob(name)]
    for program in {each for path in programs for each in (path, path.resolve())}:
        places.append(program)
        if program.parent.name in ("bin", "shims"):
            places += [program.parent.parent / part for part in _PARTS_OF_A_RUNTIME]
    secret = {*hidden, Path(gettempdir()).resolve()}
    return [path for place in dict.fromkeys(places) for path in _without(place, secret)]


def why_impossible() -> str:
    """Why this machine cannot confine a bot, or nothing if it can."""
    if sys.platform != "linux" or _landlock_version() < _FIRST_WITH_SIGNALS:
        return "that needs Linux 6.12 or later, with Landlock"
    try:
        call_filter()
    except (ImportError, OSError, RuntimeError):
        return "that needs libseccomp"
    return ""


def limit_memory(megabytes: int) -> None:
    """Make this process's larger allocations fail, and its larger files."""
    import resource

    # Not its address space, since Java and Node.js reserve many times what they use.
    for kind in resource.RLIMIT_DATA, resource.RLIMIT_FSIZE:
        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(kind, (megabytes << 20, megabytes << 20))


@cache
def call_filter() -> Any:
    """The filter of system calls, ready to load."""
    import pyseccomp as seccomp

    calls, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EACCES)
    for action, names in (refuse, _REFUSED_CALLS), (seccomp.ERRNO(0), _IGNORED_CALLS):
        for name in names:
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:  # It may be too new.
                calls.add_rule(action, name)
    for name, argument in _OWN_PROCESS_ONLY:
        calls.add_rule(refuse, name, seccomp.Arg(argument, seccomp.NE, 0))
    # It must go on adopting its orphans, or their time would not be charged to it.
    calls.add_rule(refuse, "prctl", seccomp.Arg(0, seccomp.MASKED_EQ, 2**32 - 1, SET_SUBREAPER))
    return calls


def _without(place: Path, secret: Collection[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder with a secret in it is allowed piece by piece."""
    real = os.path.realpath(place)
    inside = [path for path in map(str, secret) if f"{path}/".startswith(f"{real}/")]
    if not inside:
        yield place
    elif real not in inside:
        for child in place.glob("*"):
            if not child.is_symlink():
                yield from _without(child, secret)


def _allow(ruleset: int, path: Path, access: int) -> None:
    descriptor = os.open(path, os.O_PATH)
    rule = struct.pack("=Qi", access, descriptor)
    _checked(c_library().syscall(_ADD_RULE, ruleset, _PATH_BENEATH, rule, 0))
    os.close(descriptor)


def _landlock_version() -> int:
    return int(c_library().syscall(_CREATE_RULESET, None, 0, _ASK_VERSION))


@cache
def c_library() -> Any:
    """The C library, for the system calls that Python lacks."""
    import ctypes

    return ctypes.CDLL(None, use_errno=True)


def _checked(result: int) -> int:
    if result < 0:
        import ctypes

        raise OSError(f"it could not be confined: {os.strerror(ctypes.get_errno())}")
    return result
