"""Where a seat's process runs, and under what restraint."""

import os
import sys
from pathlib import Path

import attrs

from jackpot.arena.entrants import Command, Entrant, NamedBot, PythonRecipe, Recipe
from jackpot.arena.seats.box import Box
from jackpot.arena.seats.confinement import Confinement, runtime_of
from jackpot.arena.seats.launch import Launch
from jackpot.arena.seats.launcher import bots_environment
from jackpot.arena.terms import Limits


@attrs.frozen(kw_only=True)
class Placement:
    """All that is settled for a seat before its process starts."""

    launch: Launch
    limits: Limits | None
    box: Box | None = None

    @property
    def import_path(self) -> list[str]:
        return self.box.import_path() if self.box else [*map(os.path.abspath, sys.path)]

    def moved(self, recipe: PythonRecipe) -> PythonRecipe:
        """A recipe that loads the bot's copy, if it has one."""
        if self.box is None or not isinstance(recipe, NamedBot):
            return recipe
        source = self.box.word_for(os.path.expanduser(recipe.parts.source))
        return NamedBot(parts=recipe.parts._replace(source=source), base=self.box.base)

    def shortened(self, output: bytes) -> bytes:
        """A bot's output, with the paths in its box as the contest's file would write them."""
        return output.replace(os.fsencode(f"{self.box.base}{os.sep}"), b"") if self.box else output


def in_the_open(recipe: Recipe, limits: Limits | None) -> Placement:
    """For a user's own bot, which has their files and their environment."""
    command, folder = None, Path.cwd()
    if isinstance(recipe, Command):
        command, folder, limits = recipe.words, recipe.folder, recipe.limits
    launch = Launch(
        command=command,
        folder=folder,
        environment=bots_environment(clean=False),
        memory=limits.memory if limits else None,
    )
    return Placement(launch=launch, limits=limits)


def in_a_box(recipe: Recipe, entrant: Entrant, limits: Limits) -> Placement:
    """For a contest's entrant, which plays among copies of its files."""
    assert entrant.sources is not None
    box = Box(entrant.sources)
    environment = bots_environment(clean=entrant.confined)
    command, programs, confinement = None, [Path(sys.executable)], None
    if isinstance(recipe, Command):
        program = recipe.executable or Path(recipe.words[0])
        command = tuple(map(box.word_for, (str(program), *recipe.words[1:])))
        programs = [each for each in (program, recipe.interpreter) if each]
        programs = [each for each in programs if each not in box.originals]
    if entrant.confined:
        environment |= {"HOME": str(box.home), "TMPDIR": str(box.home)}
        readable = (*runtime_of(tuple(programs), entrant.sources.hidden), *box.originals)
        confinement = Confinement(box=box.root, readable=readable)
    else:
        limits = attrs.evolve(limits, memory=None)
    launch = Launch(
        command=command,
        folder=box.base,
        environment=environment,
        memory=limits.memory,
        confinement=confinement,
    )
    return Placement(launch=launch, limits=limits, box=box)
