"""The rulebook's worked example, on the bare reducer: one position and its four endings."""

import jackpot as jp
from jackpot import review

NAMES = ["Ada", "Bisi", "Chidi", "Dayo"]
ADA, BISI, CHIDI, DAYO = range(4)

start = jp.arrange(
    jp.Rules(players=4),
    ["2H 5H 9H 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S KH"],
    signs=(["cap", "yawn"], ["sip"]),
    stock="QS QD",
    tells="sip yawn shrug tap phone cap wink cough nod stretch sniff smile",
)


def run(state: jp.GameState, *actions: jp.Action) -> jp.GameState:
    """Apply actions a second apart, let any beat run out, and tell it as Ada sees it."""
    for action in actions:
        state = tell(jp.apply(state, action, state.clock + 1))
    deadline = jp.next_deadline(state)
    return state if deadline is None else tell(jp.apply(state, jp.Tick(), deadline))


def tell(state: jp.GameState) -> jp.GameState:
    for event in jp.news(state, ADA):
        print(f"  {event.at:2.0f} s  {jp.describe(event, NAMES)}")
    return state


print("A pass brings Ada her fourth heart, and she signs")
signed = run(start, jp.Pass(DAYO, "KH"), jp.Fire(ADA, "cap"), jp.Fire(ADA, "yawn"))

# The rulebook's pictures of the call: the whole table, and the little that Bisi has to go on.
called = jp.apply(signed, jp.Call(CHIDI), signed.clock + 1)
pictures = {
    "worked-example-table.svg": review.svg(called, NAMES),
    "worked-example-bisi.svg": review.svg(jp.observe(called, BISI), NAMES),
}

# States never change, so each ending starts from the same one.
endings: dict[str, list[jp.Action]] = {
    "They suspect Ada": [jp.Call(CHIDI), jp.Suspect(BISI, ADA)],
    "They suspect her partner": [jp.Call(CHIDI), jp.Suspect(BISI, CHIDI)],
    "They suspect nobody": [jp.Call(CHIDI)],
    "Ada taps before the call": [jp.Fire(ADA, "tap"), jp.Call(CHIDI)],
}
for title, actions in endings.items():
    print(title)
    print(f"  Score: {run(signed, *actions).score}")
