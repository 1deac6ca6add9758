"""One seat's play in a team that signals."""

from collections.abc import Sequence
from random import Random

from jackpot import (
    Call,
    Dealt,
    Event,
    Fire,
    Observation,
    Pass,
    Phase,
    PlayerAction,
    SetSign,
    Suspect,
    Wait,
    four_in,
)
from jackpot.bots.signing.signer import Signer
from jackpot.bots.teamwork.attack import Attack
from jackpot.bots.teamwork.attempts import Attempts
from jackpot.bots.teamwork.calling import Calling
from jackpot.bots.teamwork.cues import Cues
from jackpot.bots.teamwork.defence import Defence
from jackpot.bots.teamwork.keeping import Keeping
from jackpot.bots.teamwork.opposition import Opposition
from jackpot.bots.teamwork.pass_signals import PassSignals
from jackpot.bots.teamwork.team_count import TeamCount
from jackpot.bots.teamwork.tuning import Tunings


class TeamPlay:
    """Hears a seat's news, finds out whether its team signals, and plays if so."""

    def __init__(self, view: Observation, tunings: Tunings) -> None:
        self._signals, self._count = signals, count = PassSignals(view), TeamCount(view)
        self._signer, self._cues = signer, cues = Signer(), Cues(view, signals)
        self._opposition = opposition = Opposition(view, count, tunings)
        self._keeping = Keeping(view.seat, count, cues, opposition)
        self._defence = Defence(view, signals=signals, count=count, opposition=opposition)
        self._attempts = attempts = Attempts(view, cues, opposition)
        self._attack = Attack(
            view, signer=signer, cues=cues, attempts=attempts, count=count, opposition=opposition
        )
        self._calling = Calling(
            view,
            signer=signer,
            signals=signals,
            cues=cues,
            attempts=attempts,
            count=count,
            opposition=opposition,
        )
        self._heard_a_deal = False

    @property
    def ruled_out(self) -> bool:
        """Whether a seat of this team has proved not to signal. That lasts for the game."""
        return self._signals.broken or self._count.contradicted

    @property
    def agreed(self) -> bool:
        """Whether the whole team signals."""
        return self._signals.greeted and not self.ruled_out

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        if self.ruled_out:
            return
        self._signer.update(view, news)
        for event in news:
            if self._heard_a_deal or type(event) is Dealt:
                self._heard_a_deal = True
                self._count.hear(event, self._signals.hear(event))
                self._opposition.hear(event)
                tuning = self._opposition.tuning
                self._count.set_trust(ours=tuning.our_trust, theirs=tuning.their_trust)
                self._cues.hear(event)
                self._keeping.hear(event)
                self._defence.hear(view, event)
                self._attempts.hear(event)
                self._attack.hear(event)
                self._calling.hear(event)

    def greet(
        self, view: Observation, answer: PlayerAction | Wait | None, rng: Random
    ) -> PlayerAction | Wait | None:
        """Before the team has `agreed`: another bot's answer, but with passes in their slots."""
        if self.ruled_out or not self._heard_a_deal or not _may_pass(view):
            return answer
        if self._signer.call(view):  # A partner's sign comes first, with its cover and its wait.
            return answer
        delay = self._signals.wait(view.clock)
        if not delay:
            return (
                answer if type(answer) is Pass else self._keeping.choose(view, rng, keep_four=True)
            )
        return Wait(delay) if answer is None or isinstance(answer, Pass | Wait) else answer

    def choose(self, view: Observation, rng: Random) -> PlayerAction | Wait | None:
        """The answer, once the team has `agreed`."""
        if view.beat:
            if view.beat.team is view.team:
                return None
            return self._defence.bid(view, rng)
        if view.phase is not Phase.PLAYING:
            return None
        delay = self._signals.wait(view.clock) if view.holder == view.seat else None
        if delay == 0:
            return self._keeping.choose(view, rng, keep_four=self._attack.is_counted_on(view))
        answer = (
            self._defence.catch(view)
            or self._signals.part_of_key(view, rng)
            or self._calling.choose(view, rng)
            or self._attack.choose(view, rng)
        )
        if delay and (answer is None or (type(answer) is Wait and answer.seconds > delay)):
            return Wait(delay)
        return answer

    def explain(self, view: Observation, answer: PlayerAction | Wait | None) -> str:
        """The reason for what `choose` has just answered."""
        count, four = self._count, four_in(view.hand)
        look = f"To a side that counts, its chance of a four is {count.mine.four:.0%}."
        match answer:
            case Pass():
                three = sum(count.theirs.lengths(answer.card.suit)[3:])
                return (
                    "The delay tells its partners which suit it was given. The chance that seat "
                    f"{count.watched} already has three {answer.card.suit} is {three:.0%}."
                )
            case Suspect() if view.beat:
                chance = self._defence.named()[answer.target]
                return f"The chance that the call names seat {answer.target} is {chance:.0%}."
            case Suspect():
                chance = self._defence.odds(view.clock)
                return f"By the team's count, the chance of a four is {chance:.0%}."
            case Fire():
                return f"{f'Signs, with four {four}' if four else 'A false tell'}. {look}"
            case SetSign() if len(answer.sign) > 1:
                return "A long sign, as part of the key that hides what its team's passes mean."
            case SetSign():
                return self._cues.explain(answer)
            case Call():
                return f"Seat {answer.target} signed in time, and has not shown its hand since."
            case Wait() if view.beat:
                return "Leaves a partner who is surer the time to suspect first."
            case Wait() if view.holder == view.seat:
                return "Holds the card for as long as names the suit that it was given."
            case Wait():
                return "Bides its time, to hide who has the four."
        return ""


def _may_pass(view: Observation) -> bool:
    return view.holder == view.seat and view.phase is Phase.PLAYING
