"""The rules once more, as plainly as they can be written, to check the engine against.

Nothing here comes from the package. Cards, tells, actions and events are strings, tuples and dicts,
times are whole milliseconds, and everything is worked out afresh from the round's history. Only
luck comes from outside: the caller says how each shuffle fell, and the model checks that it could.
"""

RANKS = "23456789TJQKA"
SUITS = "CDHS"
DECK = [rank + suit for suit in SUITS for rank in RANKS]


def in_order(cards):
    return sorted(cards, key=DECK.index)


def team(seat):
    return "A" if seat % 2 == 0 else "B"


def other(side):
    return "B" if side == "A" else "A"


def four(hand):
    """The cards of the suit that the hand has four of, lowest first, or none (P3)."""
    for suit in SUITS:
        cards = [card for card in in_order(hand) if card[1] == suit]
        if len(cards) >= 4:
            return cards
    return []


class Game:
    def __init__(self, options, tells, first_dealer):
        self.options = options
        self.players = options["players"]
        self.window = round(options["call_window"] * 1000)
        self.beat_length = round(options["beat_length"] * 1000)
        self.tells = tells
        self.now = None
        self.in_round = self.over = False
        self.winner = self.early_end = self.call = self.last_round = None
        self.score = {"A": 0, "B": 0}
        self.deals = self.moves = 0
        self.dealer = self.first_dealer = first_dealer
        self.hands = [[] for _ in range(self.players)]
        self.signs = {"A": [], "B": []}
        self.stock, self.discard, self.history, self.events = [], [], [], []
        self.passes = 0

    # What follows from the history of the round.

    def did(self, kind, **fields):
        return [e for e in self.history if e["type"] == kind and fields.items() <= e.items()]

    def holder(self):
        return next((seat for seat, hand in enumerate(self.hands) if len(hand) == 5), None)

    def tells_left(self, seat):
        return self.options["tells_per_round"] - len(self.did("Fired", seat=seat))

    def suspects_left(self, seat):
        wasted = self.did("Suspected", seat=seat, caught=False)
        return self.options["suspects_per_round"] - len(wasted)

    def sign_changes_left(self, side):
        most = self.options["sign_changes_per_round"]
        return None if most is None else most - len(self.did("SignChanged", team=side))

    def word_length(self):
        """The test's words have no marks but the grave and the acute."""
        return len(self.options["word"].replace("\u0300", "").replace("\u0301", ""))

    def phase(self):
        if self.over:
            return "over"
        if self.call:
            return "beat"
        return "playing" if self.in_round else "between_rounds"

    def fired_since_sign(self, side):
        fired = []
        for event in self.history:
            if event["type"] == "SignChanged" and event["team"] == side:
                fired = []
            if event["type"] == "Fired":
                fired.append(event)
        return fired

    def signed_at(self, seat):
        """When the seat completed its team's sign, if its latest tells are that sign (S5)."""
        fired = [event for event in self.fired_since_sign(team(seat)) if event["seat"] == seat]
        sign = self.signs[team(seat)]
        if fired and [event["tell"] for event in fired][-len(sign) :] == sign:
            return fired[-1]["at"]
        return None

    def fault(self, call):
        return self.sign_fault(call) if four(self.hands[call["target"]]) else "no_four"

    def sign_fault(self, call):
        if self.options["in_the_room"]:
            return None
        if call["signed_at"] is None:
            return "no_sign"
        return "late" if call["at"] - call["signed_at"] > self.window else None

    def beat_is_over(self, now):
        return self.call is not None and now >= self.call["at"] + self.beat_length

    # Refusals. The rulebook does not rank the causes of one step, so this gives them all.

    def objections(self, action, now):
        if self.now is not None and now < self.now:
            return {"earlier_time"}
        if action["type"] == "Tick":
            return set()
        named = [action.get("seat"), action.get("target")]
        strangers = [seat for seat in named if seat not in (None, *range(self.players))]
        causes = {"no_such_seat": strangers}
        playing = self.in_round and not self.beat_is_over(now)
        if self.over:
            causes["game_over"] = True
        elif action["type"] == "Concede":
            pass
        elif action["type"] == "Deal":
            causes["round_in_play"] = playing
        elif not playing:
            causes["between_rounds"] = True
        elif action["seat"] not in strangers:
            causes |= self.causes(action)
        return {cause for cause, applies in causes.items() if applies}

    def causes(self, action):
        seat, target, call = action["seat"], action.get("target"), self.call
        seated = target in range(self.players)
        if action["type"] == "Pass":
            return {
                "pass_in_beat": call,
                "not_holder": len(self.hands[seat]) != 5,
                "card_not_held": action["card"] not in self.hands[seat],
            }
        if action["type"] == "Fire":
            return {
                "tell_not_on_table": action["tell"] not in self.tells,
                "no_tells_left": self.tells_left(seat) == 0,
            }
        if action["type"] == "SetSign":
            return {
                "sign_in_beat": call,
                "no_sign_changes_left": self.sign_changes_left(team(seat)) == 0,
                "sign_length": not 1 <= len(action["sign"]) <= self.options["max_sign_length"],
                "tell_not_on_table": any(tell not in self.tells for tell in action["sign"]),
            }
        if action["type"] == "Call":
            return {
                "call_in_beat": call,
                "target_needed": target is None and self.players > 4,
                "target_is_self": target == seat,
                "not_a_teammate": seated and team(target) != team(seat),
            }
        ours = call and team(call["seat"]) == team(seat)
        return {
            "not_an_opponent": seated and team(target) == team(seat),
            "no_suspects_left": self.suspects_left(seat) == 0,
            "own_beat": ours,
            "no_beat_suspects_left": call
            and not ours
            and call["suspects"] == self.options["suspects_per_beat"],
        }

    # Steps.

    def step(self, action, now, luck):
        """Take an action that has no objections. `luck` has the hands, signs and stock after it."""
        self.events = []
        if self.beat_is_over(now):
            self.settle()
        self.now = now
        kind = action["type"]
        if kind == "Deal" and not self.over:
            self.deal(luck)
        elif kind == "Concede" and not self.over:
            self.early_end = "conceded" if action["team"] else "abandoned"
            self.end_game(action["team"] and other(action["team"]))
        elif kind == "Pass":
            self.pass_card(action["seat"], action["card"])
        elif kind == "Fire":
            self.say("Fired", seat=action["seat"], tell=action["tell"])
        elif kind == "SetSign":
            seat, sign = action["seat"], action["sign"]
            self.signs[team(seat)] = sign
            self.say("SignChanged", team=team(seat), seat=seat, sign=sign)
        elif kind == "Call":
            self.make_call(action["seat"], action["target"])
        elif kind == "Suspect":
            self.suspect(action["seat"], action["target"], luck)
        if kind in ("Pass", "Fire", "Call", "Suspect"):
            self.moves += 1
            if self.moves == self.options["max_moves"]:
                self.end_game(None)

    def say(self, kind, **fields):
        event = {"type": kind, "at": self.now, **fields}
        self.events.append(event)
        if kind != "Passed":  # They are many, and only their number matters.
            self.history.append(event)

    def deal(self, luck):
        self.dealer = (self.first_dealer + self.deals) % self.players
        self.deals += 1
        self.hands = [in_order(hand) for hand in luck["hands"]]
        self.stock, self.discard, self.history = list(luck["stock"]), [], []
        self.signs = dict(zip("AB", luck["signs"], strict=True))
        self.in_round, self.passes = True, 0
        assert in_order([card for hand in self.hands for card in hand] + self.stock) == DECK
        for seat, hand in enumerate(self.hands):
            assert len(hand) == (5 if seat == self.dealer else 4)
        assert all(len(sign) == 1 and sign[0] in self.tells for sign in luck["signs"])
        self.say("Dealt", dealer=self.dealer, hands=list(self.hands), signs=luck["signs"])

    def pass_card(self, seat, card):
        to = (seat + 1) % self.players
        self.hands[seat] = [kept for kept in self.hands[seat] if kept != card]
        self.hands[to] = in_order([*self.hands[to], card])
        self.say("Passed", seat=seat, to=to, card=card)
        self.passes += 1
        if self.passes == self.options["passes_per_player"] * self.players:
            self.end_round("dead_deal", None)

    def make_call(self, seat, target):
        if target is None:
            target = (seat + 2) % 4
        self.call = {"at": self.now, "seat": seat, "target": target, "suspects": 0}
        self.call["signed_at"] = self.signed_at(target)
        ends_at = self.now + self.beat_length
        self.say("Called", team=team(seat), ends_at=ends_at, seat=seat, target=target)

    def suspect(self, seat, target, luck):
        hand = self.hands[target]
        lost = four(hand)[: self.options["cards_lost"]]
        reshuffled = len(self.stock) < len(lost)
        if reshuffled:
            # The cards that came up from the old discard, then the rest of it.
            surfaced = [card for card in luck["hands"][target] if card in self.discard]
            shuffled = surfaced + luck["stock"]
            assert in_order(shuffled) == in_order(self.discard)
            self.stock, self.discard = self.stock + shuffled, []
        drawn, self.stock = self.stock[: len(lost)], self.stock[len(lost) :]
        self.discard = self.discard + lost
        self.hands[target] = in_order([card for card in hand if card not in lost] + drawn)
        shown = {"hand": hand, "caught": bool(lost), "lost": lost, "drawn": in_order(drawn)}
        self.say("Suspected", seat=seat, target=target, **shown)
        if reshuffled:
            self.say("Reshuffled")
        if self.call:
            self.call["suspects"] += 1
            if lost and target == self.call["target"]:
                self.call = None
                self.say("CallCancelled", team=team(target), target=target)

    def settle(self):
        call, self.call = self.call, None
        self.now = call["at"] + self.beat_length
        side, fault = team(call["seat"]), self.fault(call)
        named = {"team": side, "seat": call["seat"], "target": call["target"]}
        hand = self.hands[call["target"]]
        self.say("CallSettled", **named, hand=hand, won=fault is None, fault=fault)
        winner = other(side) if fault else side
        self.score[winner] += 1
        self.end_round("misfire" if fault else "jackpot", winner)
        if self.score[winner] == self.word_length():
            self.end_game(winner)

    def end_round(self, outcome, winner):
        self.in_round = False
        self.say("RoundEnded", outcome=outcome, winner=winner)
        self.last_round = self.events[-1]

    def end_game(self, winner):
        self.over, self.in_round, self.call, self.winner = True, False, None, winner
        self.say("GameEnded", winner=winner, early_end=self.early_end)

    # Who sees what. A spectator's seat is None.

    def table(self):
        seats, call = range(self.players), self.call
        changes = [self.sign_changes_left(side) for side in "AB"]
        beat = call and {
            "type": "Beat",
            "team": team(call["seat"]),
            "ends_at": call["at"] + self.beat_length,
            "suspects_left": self.options["suspects_per_beat"] - call["suspects"],
        }
        return {
            "type": "PublicView",
            "rules": self.options,
            "tells": self.tells,
            "clock": self.now or 0,
            "phase": self.phase(),
            "deals": self.deals,
            "dealer": self.dealer,
            "holder": self.holder(),
            "tell_log": self.did("Fired"),
            "tells_left": [self.tells_left(seat) for seat in seats],
            "suspects_left": [self.suspects_left(seat) for seat in seats],
            "discard": self.discard,
            "stock_size": len(self.stock),
            "passes": self.passes,
            "moves": self.moves,
            "score": [self.score["A"], self.score["B"]],
            "winner": self.winner,
            "early_end": self.early_end,
            "beat": beat,
            "last_round": self.last_round,
            "sign_changes_left": None if None in changes else changes,
        }

    def view(self, seat):
        side, call = team(seat), self.call
        times = {s: self.signed_at(s) for s in range(self.players) if team(s) == side}
        return self.table() | {
            "type": "Observation",
            "seat": seat,
            "team": side,
            "hand": self.hands[seat],
            "sign": self.signs[side],
            "sign_since": len(self.did("Fired")) - len(self.fired_since_sign(side)),
            "signed": [
                {"type": "Signed", "seat": s, "until": at + self.window}
                for s, at in times.items()
                if at is not None
            ],
            "named": call["target"] if call and call["seat"] == seat else None,
            "may_set_sign": self.phase() == "playing" and self.sign_changes_left(side) != 0,
        }

    def revealed(self):
        call = self.call and {
            "type": "RevealedCall",
            "seat": self.call["seat"],
            "target": self.call["target"],
            "sign_fault": self.sign_fault(self.call),
        }
        secrets = {"hands": self.hands, "signs": list(self.signs.values()), "call": call}
        return self.table() | {"type": "RevealedView", **secrets}

    def news(self, seat):
        side = None if seat is None else team(seat)
        told = [dict(event) for event in self.events]
        for event in told:
            kind = event["type"]
            if kind == "Dealt":
                event["hands"] = [h if s == seat else None for s, h in enumerate(event["hands"])]
                signs = zip("AB", event["signs"], strict=True)
                event["signs"] = [sign if owner == side else None for owner, sign in signs]
            if kind == "Passed" and seat not in (event["seat"], event["to"]):
                event["card"] = None
            if kind == "SignChanged" and side != event["team"]:
                event["seat"] = event["sign"] = None
            if kind == "Called" and seat != event["seat"]:
                event["seat"] = event["target"] = None
            if kind == "Suspected" and seat != event["target"]:
                event["drawn"] = None
            if kind == "CallSettled" and side != event["team"]:
                event["fault"] = None
        return told
