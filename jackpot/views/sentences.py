"""The English for each event. `narration` chooses among these.

Each is a whole sentence, since languages differ in word order, and in what changes for "you".
"""

from typing import NamedTuple

from jackpot.messages import N_
from jackpot.model.events import Fault, Outcome
from jackpot.model.tells import Tell


class OnePlayer(NamedTuple):
    """A sentence about ``{name}``."""

    other: str
    you: str


class TwoPlayers(NamedTuple):
    """A sentence about what ``{name}`` does to ``{target}``."""

    others: str
    by_you: str
    to_you: str


class OneTeam(NamedTuple):
    """A sentence about a team. A name may be singular or plural, so it is never a subject."""

    lettered: str
    named: str


DEALS = OnePlayer(N_("{name} deals."), N_("You deal."))
GETS = OnePlayer(N_("{name} gets {cards}."), N_("You get {cards}."))
SIGN_IS = OneTeam(N_("Team {letter}'s sign is {sign}."), N_("The sign for {team} is {sign}."))

PASSES = TwoPlayers(
    N_("{name} passes {card} to {target}."),
    N_("You pass {card} to {target}."),
    N_("{name} passes {card} to you."),
)
PASSES_UNSEEN = TwoPlayers(
    N_("{name} passes a card to {target}."),
    N_("You pass a card to {target}."),
    N_("{name} passes a card to you."),
)

GESTURES = {
    Tell.SIP: OnePlayer(N_("{name} sips a drink."), N_("You sip a drink.")),
    Tell.YAWN: OnePlayer(N_("{name} yawns."), N_("You yawn.")),
    Tell.SHRUG: OnePlayer(N_("{name} shrugs."), N_("You shrug.")),
    Tell.TAP: OnePlayer(N_("{name} taps the table."), N_("You tap the table.")),
    Tell.PHONE: OnePlayer(N_("{name} checks a phone."), N_("You check a phone.")),
    Tell.CAP: OnePlayer(N_("{name} adjusts a cap."), N_("You adjust a cap.")),
    Tell.WINK: OnePlayer(N_("{name} winks."), N_("You wink.")),
    Tell.COUGH: OnePlayer(N_("{name} coughs."), N_("You cough.")),
    Tell.NOD: OnePlayer(N_("{name} nods."), N_("You nod.")),
    Tell.STRETCH: OnePlayer(N_("{name} stretches."), N_("You stretch.")),
    Tell.SNIFF: OnePlayer(N_("{name} sniffs."), N_("You sniff.")),
    Tell.SMILE: OnePlayer(N_("{name} smiles."), N_("You smile.")),
    Tell.FROWN: OnePlayer(N_("{name} frowns."), N_("You frown.")),
    Tell.SCRATCH: OnePlayer(N_("{name} scratches an ear."), N_("You scratch an ear.")),
    Tell.WHISTLE: OnePlayer(N_("{name} whistles."), N_("You whistle.")),
    Tell.LEAN: OnePlayer(N_("{name} leans back."), N_("You lean back.")),
}

SETS_SIGN = OneTeam(
    N_("{name} sets team {letter}'s sign to {sign}."),
    N_("{name} sets the sign for {team} to {sign}."),
)
YOU_SET_SIGN = N_("You set your team's sign to {sign}.")
SIGN_CHANGES = OneTeam(N_("Team {letter} changes its sign."), N_("The sign for {team} changes."))

CALLS = TwoPlayers(
    N_("{name} calls Jackpot for {target}!"),
    N_("You call Jackpot for {target}!"),
    N_("{name} calls Jackpot for you!"),
)
TEAM_CALLS = OneTeam(N_("Team {letter} calls Jackpot!"), N_("A call of Jackpot from {team}!"))

SUSPECTS_IN_VAIN = TwoPlayers(
    N_("{name} suspects {target}, who shows {cards}: no four."),
    N_("You suspect {target}, who shows {cards}: no four."),
    N_("{name} suspects you, and you show {cards}: no four."),
)
CATCHES = TwoPlayers(
    N_("{name} suspects {target}, who shows {cards}: caught!"),
    N_("You suspect {target}, who shows {cards}: caught!"),
    N_("{name} suspects you, and you show {cards}: caught!"),
)
LOSES = OnePlayer(N_("{name} loses {cards}."), N_("You lose {cards}."))
LOSES_AND_DRAWS = OnePlayer(
    N_("{name} loses {cards} and draws {drawn}."), N_("You lose {cards} and draw {drawn}.")
)
RESHUFFLED = N_("The discards are shuffled and go under the stock.")

CANCELLED = OneTeam(
    N_("Team {letter}'s call was for {target}, so it is cancelled."),
    N_("The call from {team} was for {target}, so it is cancelled."),
)
CANCELLED_FOR_YOU = OneTeam(
    N_("Team {letter}'s call was for you, so it is cancelled."),
    N_("The call from {team} was for you, so it is cancelled."),
)

SETTLED = {
    None: TwoPlayers(
        N_("{name} called for {target}, who shows {cards}."),
        N_("You called for {target}, who shows {cards}."),
        N_("{name} called for you, and you show {cards}."),
    ),
    Fault.NO_FOUR: TwoPlayers(
        N_("{name} called for {target}, who shows {cards}: no four."),
        N_("You called for {target}, who shows {cards}: no four."),
        N_("{name} called for you, and you show {cards}: no four."),
    ),
    Fault.NO_SIGN: TwoPlayers(
        N_("{name} called for {target}, who shows {cards}: no sign."),
        N_("You called for {target}, who shows {cards}: no sign."),
        N_("{name} called for you, and you show {cards}: no sign."),
    ),
    Fault.LATE: TwoPlayers(
        N_("{name} called for {target}, who shows {cards}: the call was late."),
        N_("You called for {target}, who shows {cards}: the call was late."),
        N_("{name} called for you, and you show {cards}: the call was late."),
    ),
}

WINS_ROUND = {
    Outcome.JACKPOT: OneTeam(
        N_("Jackpot! Team {letter} wins the round."), N_("Jackpot! The round goes to {team}.")
    ),
    Outcome.MISFIRE: OneTeam(
        N_("Misfire! Team {letter} wins the round."), N_("Misfire! The round goes to {team}.")
    ),
}
DEAD_DEAL = N_("Dead deal: nobody scores.")
WINS_GAME = OneTeam(N_("Team {letter} wins the game!"), N_("The game goes to {team}!"))
DRAW = N_("The game is a draw.")
CONCEDES = OneTeam(N_("Team {letter} concedes."), N_("A concession from {team}."))
ABANDONED = N_("The game is abandoned, with no winner.")
