"""Teams that were written to beat the top of the ladder, by reading its source.

They play fair: each seat has only its own view, news and generator. Each looks for one weakness:

- `Talker`: a reader of tells that can be rehearsed, with sign changes as a private chat.
- `Stonewall`: a side that signs its fours even when they are known, and so runs out of tells.
- `Framer`: a count that supposes that nobody passes the suit that they collect.
- `Pouncer` and `EagerFramer`: a side that catches at once, as each catch deals two hidden cards.
- `Disarmer`: a side that spends its last suspect on a count that is one pass out of date.
- `Huddler`: a side that lowers its guard unless it sees its opponents signal.
- `Mirror`: a suspect that can be foreseen, by running Champion's own defence on what is public.
- `Squeezer`: passes that can be steered, until two fours are forced in a row and share one suspect.
- `Drainer`: spare suspects that run out, so that a four can stand unseen while another is the bait.
- `Pursuer`: the same, with a search that knows when and how Champion spreads its suits.

They stay, so that Champion does not regain a weakness.
A new one goes in a file of its own, with a line above and a place in `EXPLOITERS`.
"""

from support.rivals.disarmer import Disarmer
from support.rivals.drainer import Drainer
from support.rivals.framers import EagerFramer, Framer, Pouncer, Stonewall
from support.rivals.huddler import Huddler
from support.rivals.mirror import Mirror
from support.rivals.pursuer import Pursuer
from support.rivals.squeezer import Squeezer
from support.rivals.talker import Talker

EXPLOITERS = [
    Talker,
    Stonewall,
    Framer,
    Pouncer,
    EagerFramer,
    Disarmer,
    Huddler,
    Mirror,
    Squeezer,
    Drainer,
    Pursuer,
]
