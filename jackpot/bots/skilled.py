"""The one player behind Reader, Expert and the levels, which differ only in their `Skill`.

It never makes a move at random. It is weak only in what it is late for, misses, or has not learned.
"""

from collections.abc import Sequence
from random import Random
from zlib import crc32

import attrs

from jackpot import (
    Bot,
    Call,
    Event,
    Observation,
    Passed,
    PlayerAction,
    Suspect,
    Wait,
    team_of,
)
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.counting.passing import CountedPassing, plain_pass
from jackpot.bots.explaining import explain_answer
from jackpot.bots.reading.suspecting import likeliest
from jackpot.bots.reading.tell_reader import TellReader
from jackpot.bots.signing.cover import cover, last_tell_at, time_to_spare
from jackpot.bots.signing.cued_signing import CuedSigning
from jackpot.bots.signing.false_tells import FalseTells
from jackpot.bots.signing.sign_changes import SignChanges
from jackpot.bots.signing.signer import Signer
from jackpot.bots.signing.timing import Timing
from jackpot.bots.tactics import bluff_when_believed, suspect_early

_MEMORY = 4.0  # Seconds for which a player who cannot read tells remembers one.
_SLOWNESS_TO_CALL = 0.4  # A sign is noticed in this share of the time that a four is.
_ATTENTION_SPAN = 4.0  # Seconds for which a player goes on watching the count, or not watching it.


@attrs.frozen(kw_only=True)
class Skill:
    """How well a `SkilledBot` plays."""

    slowness: float = 0
    """Seconds that it takes to notice its own four."""
    attention: float = 1
    """The share of the other side's calls that it reacts to before the beat is over."""
    covers: bool = False
    """Whether it bluffs, covers a partner's sign, and keeps its timing from undoing that cover."""
    reads: bool = False
    """Whether it learns the other side's tells, and has its own team fire all at once."""
    counting: float = 0
    """The share of the time in which it acts on a count of the cards."""


class SkilledBot(Bot):
    """Plays as well as its `Skill` lets it."""

    def __init__(self, rng: Random, skill: Skill) -> None:
        self._rng, self._skill = rng, skill
        self._signer = signer = Signer()
        self._changes = SignChanges(signer)
        self._signing = CuedSigning(
            signer, self._changes, slowness=skill.slowness, cue_tells=skill.reads
        )
        self._false_tells = FalseTells(signer)
        self._cards = cards = CardTracker() if skill.counting else None
        self._reader = TellReader(cards) if skill.reads else None
        self._passing = CountedPassing(cards) if cards else None
        self._timing = Timing()
        self._last: tuple[Observation, PlayerAction | Wait | None] | None = None  # For explain().

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        if self._reader:
            self._reader.update(view, news)
        # Most news is passes, and most aids need few of them or none.
        if signals := [event for event in news if type(event) is not Passed]:
            self._signer.update(view, signals)
            self._changes.update(view, signals)
            self._false_tells.update(view, signals)
        if signals or view.rules.players == 4:
            self._timing.update(view, news)
        self._signing.update(view, news)
        if self._passing:
            self._passing.update(view, news)
        answer = self._suspect_in_beat(view) if view.beat else self._choose(view)
        if answer and self._skill.covers:
            answer = self._timing.hide(view, answer)
        self._last = view, answer
        return answer

    def explain(self) -> str:
        """The reason for the last answer, with any odds, or nothing if it was ``None``."""
        if self._last is None:
            return ""
        return explain_answer(
            *self._last,
            signer=self._signer,
            changes=self._changes,
            signing=self._signing,
            reader=self._reader,
            cards=self._cards,
        )

    def _choose(self, view: Observation) -> PlayerAction | Wait | None:
        skill, changes, signing, rng = self._skill, self._changes, self._signing, self._rng
        if view.signed and (call := self._signer.call(view)):
            return self._for_partner(view, call)
        cards, reader, passing = self._cards, self._reader, self._passing
        counts = skill.counting == 1 or (
            skill.counting and _notices(view.clock // _ATTENTION_SPAN, view, skill.counting)
        )
        if counts and cards and reader and passing:
            return (
                signing.answer(view, rng)
                or suspect_early(view, cards, reader, signing, rng)
                or changes.withdraw(view, rng)
                or changes.new_sign(view, rng)
                or passing.choose(view, rng)
                or signing.start(view)
                or changes.hello(view)
                or bluff_when_believed(view, signing, self._false_tells, rng)
            )
        return (
            signing.answer(view, rng)  # Any level may inherit a seat that has said hello.
            or changes.withdraw(view, rng)
            or changes.new_sign(view, rng)
            or plain_pass(view, rng)
            or signing.start(view)
            or (changes.hello(view) if skill.reads else None)
            or (self._false_tells.bluff(view, rng) if skill.covers else None)
        )

    def _for_partner(self, view: Observation, call: Call) -> PlayerAction | Wait:
        """Notice a partner's sign, cover it and call. It hurries if the sign would be late."""
        assert call.target is not None
        noticed_at = last_tell_at(view, call.target) + _SLOWNESS_TO_CALL * self._skill.slowness
        delay = noticed_at - view.clock
        if 0 < delay < time_to_spare(view, call.target):
            return plain_pass(view, self._rng) or Wait(delay)
        return (cover(view, self._signer, self._rng) if self._skill.covers else None) or call

    def _suspect_in_beat(self, view: Observation) -> Suspect | None:
        assert view.beat is not None
        if view.beat.team is view.team:
            return None
        if not _notices(view.beat.ends_at, view, self._skill.attention):
            return None
        if self._reader:
            return likeliest(view, self._reader.named(), self._rng)
        called_at = round(view.beat.ends_at - view.rules.beat_length, 3)
        remembered = {
            fired.seat: 1.0
            for fired in view.tell_log
            if team_of(fired.seat) is not view.team and view.clock - _MEMORY < fired.at <= called_at
        }
        return likeliest(view, remembered, self._rng) if remembered else None


def _notices(moment: float, view: Observation, share: float) -> bool:
    """Whether this is one of a share of moments that do not slip by.

    It follows from the moment, so that a second wake or a restart is no second chance. Partners
    miss the same ones, or a large team would miss next to nothing.
    """
    return crc32(f"{moment:.3f} {view.sign}".encode()) < share * 2**32
