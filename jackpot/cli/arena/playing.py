"""Playing every pairing, in worker processes. No bot's code runs in the command's own process."""

from concurrent.futures import BrokenExecutor
from contextlib import closing
from itertools import chain, combinations, repeat
from pathlib import Path

import attrs
from rich.progress import Progress

from jackpot.arena import BotCrash, Game, Interrupted, match
from jackpot.arena.matchup import Matchup
from jackpot.arena.pool import Pool
from jackpot.arena.reruns import page_of, repeats
from jackpot.cli.arena.failures import crash_message, death_message, stuck_message
from jackpot.cli.arena.losses import save_loss, save_new
from jackpot.cli.arena.run import Run
from jackpot.cli.progress import above_the_bar, progress_bar
from jackpot.cli.text import printable
from jackpot.errors import JackpotError
from jackpot.record import Record


@attrs.frozen(kw_only=True)
class Saving:
    """Where the first side's lost games go, and whether each gets a page too."""

    folder: Path
    pages: bool


def play_all(run: Run, jobs: int, saving: Saving | None) -> str:
    """Fill in a run's results, up to Ctrl-C or a failure. Gives what to say of a stuck bot."""
    with progress_bar() as progress, above_the_bar(progress) as output:
        pool = Pool(jobs, output)
        try:
            with closing(pool):
                pool.start()
                for bot in chain(*run.sides):
                    pool.submit(bot.load).result()
                _Pairings(run=run, pool=pool, progress=progress, saving=saving).play()
        except KeyboardInterrupt:
            run.interrupted = True
            return stuck_message(run, pool.endings)
        except BrokenExecutor:
            run.error = printable(death_message(run, pool.endings))
        except JackpotError as error:
            run.error = printable(str(error))
    return ""


@attrs.frozen(kw_only=True)
class _Pairings:
    run: Run
    pool: Pool
    progress: Progress
    saving: Saving | None

    def play(self) -> None:
        pairings = list(combinations(range(len(self.run.sides)), 2))
        task = self.progress.add_task("Playing", total=self.run.games * len(pairings))
        for done, (a, b) in enumerate(pairings, 1):
            self._play_match(a, b)
            self.progress.update(task, completed=self.run.games * done)
            if not self.pool.submit(repeats, self.run.results[a, b].games[:2]).result():
                self.run.unrepeatable.add((a, b))

    def _play_match(self, a: int, b: int) -> None:
        run = self.run
        lost: dict[int, Path] = {}

        def save(game: Game, record: Record) -> None:
            assert self.saving is not None
            lost[game.number] = save_loss(
                self.saving.folder, run.sides[a], run.sides[b], game, record
            )
            run.saved.append(lost[game.number])

        try:
            run.results[a, b] = match(
                run.sides[a],
                run.sides[b],
                games=run.games,
                rules=run.rules,
                pace=run.pace,
                seed=run.seed,
                executor=self.pool,
                stop_early=run.stop_early,
                on_game=lambda _: self.progress.advance(self.progress.task_ids[0]),
                on_loss=save if self.saving and a == 0 else None,
            )
            if self.saving and self.saving.pages:
                self._save_pages(run.matchup(a, b), lost)
        except Interrupted as interrupted:
            if interrupted.result.games:
                run.results[a, b] = interrupted.result
            raise
        except BotCrash as crash:
            command = run.replay_command(run.names[a], run.names[b], crash.number)
            raise JackpotError(crash_message(crash, command)) from crash

    def _save_pages(self, matchup: Matchup, lost: dict[int, Path]) -> None:
        """Play each lost game again, asking the bots for their notes."""
        task = self.progress.add_task("Writing pages", total=len(lost))
        pages = self.pool.map(page_of, repeat(matchup), lost, lost.values())
        for path, page in zip(lost.values(), pages, strict=True):
            self.run.pages.append(save_new(path.with_suffix(".html"), page.encode()))
            self.progress.advance(task)
        self.progress.remove_task(task)
