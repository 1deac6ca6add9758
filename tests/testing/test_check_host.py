"""`check_host` passes correct servers, and finds each fault that is planted in one."""

import hashlib
import itertools
import pickle
import zlib

import pytest
from support.hosts import (
    Candid,
    OnApply,
    Pickler,
    Polled,
    Pusher,
    Replier,
    Stamper,
    failure_of,
    paced,
    view_of,
)

import jackpot as jp
from jackpot import codec
from jackpot.testing import check_host, check_invariants

BEAT, BETWEEN_ROUNDS = jp.Phase.BEAT, jp.Phase.BETWEEN_ROUNDS


@pytest.mark.parametrize("host", [Pickler, Candid, Stamper, Replier, Polled, OnApply])
def test_a_correct_host_passes(host):
    check_host(host)


def report(host, pace=jp.Pace()):
    return failure_of(check_host, host, pace=pace)


@pytest.mark.parametrize(
    "pace",
    [
        jp.Pace(between_rounds=0.1, idle_pass=0.7),
        pytest.param(jp.Pace(between_rounds=0, idle_pass=0), marks=pytest.mark.slow),
        pytest.param(jp.Pace(between_rounds=7, idle_pass=20), marks=pytest.mark.slow),
        pytest.param(jp.Pace(between_rounds=86_400, idle_pass=86_400), marks=pytest.mark.slow),
    ],
)
def test_another_pace_is_kept_to(pace):
    check_host(paced(Pickler, pace), pace=pace)
    assert "not where a table is with Pace(" in report(Pusher, pace)
    assert "different things" in report(paced(leaking(SECRETS["a misfire's fault"]), pace), pace)


def submitting(submit):
    return type("Host", (Pusher,), {"submit": lambda host, *sent: submit(host.table, *sent)})


def trusts_the_seat(table, seat, data, seen, now):
    seat = data.get("seat", seat)
    table.submit(seat, codec.read_action(data, seat), now, seen=seen)


def trusts_a_partner(table, seat, data, seen, now):
    partner = data.get("seat") in jp.partners(seat, table.state.rules.players)
    trusts_the_seat(table, seat, data, seen, now) if partner else seeing(int)(
        table, seat, data, seen, now
    )


def seeing(change):
    def submit(table, seat, data, seen, now):
        table.submit(seat, codec.read_action(data, seat), now, seen=change(seen))

    return submit


def drops_seen_for(kind):
    def submit(table, seat, data, seen, now):
        seeing(lambda seen: None if data["type"] == kind else seen)(table, seat, data, seen, now)

    return submit


def misses_a_late_pass(after):
    """It hides from the table all that the sender has missed up to the last such event."""

    def submit(table, seat, data, seen, now):
        missed = list(enumerate(map(type, table.news(None, seen)), seen + 1))
        if data["type"] == "pass" and jp.Dealt not in dict(missed).values():
            seen = max([seen, *(cursor for cursor, kind in missed if kind is after)])
        seeing(int)(table, seat, data, seen, now)

    return submit


def refuses_any_lag(table, seat, data, seen, now):
    if seen == table.cursor:
        seeing(int)(table, seat, data, seen, now)


def rounds_the_clock(table, seat, data, seen, now):
    seeing(int)(table, seat, data, seen, int(now))


class LetsClientsDeal(OnApply):
    def send(self, seat, action, seen, now):
        if action["type"] == "deal":
            return self.take(jp.Deal(), now)
        return super().send(seat, action, seen, now)


class ForgetsStart(Pusher):
    def __init__(self, state, now):
        super().__init__(state, 0)


class MixesClocks(Pusher):
    def advance(self, now):
        beat = self.state.beat
        super().advance(now + 1 if beat and now >= beat.ends_at else now)


class DeafTimer(Pusher):
    def advance(self, now):
        if not self.state.beat:
            super().advance(now)


class Crashes(Pusher):
    def message(self, client, now):
        ended = jp.spectate(self.state).last_round
        return super().message(client, now), ended and ended.winner.name


WRONG_RULINGS = {
    "trusts the seat": (submitting(trusts_the_seat), "never from the message"),
    "trusts a partner": (submitting(trusts_a_partner), "never from the message"),
    "drops seen": (submitting(seeing(lambda seen: None)), "Pass seen="),
    "drops a seen of 0": (submitting(seeing(lambda seen: seen or None)), "Pass seen="),
    **{
        f"drops seen for a {kind}": (submitting(drops_seen_for(kind)), "Pass seen=")
        for kind in ("pass", "fire", "set_sign", "call", "suspect")
    },
    "takes a pass from a lap ago": (submitting(misses_a_late_pass(jp.Passed)), "Pass seen="),
    "takes a pass from before a catch": (
        submitting(misses_a_late_pass(jp.Suspected)),
        "Pass seen=",
    ),
    "refuses any lag": (submitting(refuses_any_lag), "did not play"),
    "rounds the clock": (submitting(rounds_the_clock), "did not play"),
    "lets clients deal": (LetsClientsDeal, "Only the host can do that"),
    "forgets start=": (ForgetsStart, "did not play"),
    "mixes its clock with game time": (MixesClocks, "After the last advance"),
    "never settles a call": (DeafTimer, "After the last advance"),
    "deals early": (paced(Pusher, jp.Pace(between_rounds=2.5)), "After the last advance"),
    "crashes on a dead deal": (Crashes, "The host raised AttributeError"),
}


@pytest.mark.parametrize("name", WRONG_RULINGS)
def test_a_wrong_ruling_is_found(name):
    host, words = WRONG_RULINGS[name]
    assert words in report(host)


def test_a_forgotten_start_is_found_though_idle_passes_catch_the_clock_up():
    pace = jp.Pace(idle_pass=20)
    assert "After the last advance" in report(paced(ForgetsStart, pace), pace)


def sending(message):
    return type("Host", (Pusher,), {"message": message})


def public(host, client, now):
    return host.table.frame(None, now, host.told)


def own_news_of(*kinds):
    def message(host, client, now):
        news = host.table.news(client, host.told)
        return public(host, client, now), [event for event in news if type(event) in kinds]

    return sending(message)


class Mute(Pusher):
    def received(self, seat):
        return []


class ForgetsTheLastSeat(Pusher):
    def received(self, seat):
        return [] if seat == 7 else self.sent[seat]


UNTOLD = {
    "nothing": (Mute, "the hand that it was dealt"),
    "the spectator's frame": (sending(public), "the hand that it was dealt"),
    "the same, pickled": (sending(lambda *to: pickle.dumps(public(*to))), "the hand"),
    "the same, with a name": (sending(lambda *to: (to[1], public(*to))), "the hand"),
    "nothing to one seat": (ForgetsTheLastSeat, "Seat 7 was sent the same"),
    "only its deal": (own_news_of(jp.Dealt), "the card that was passed to it"),
    "only its cards": (own_news_of(jp.Dealt, jp.Passed), "the sign that its partner set"),
}


@pytest.mark.parametrize("name", UNTOLD)
def test_a_seat_that_is_told_too_little_is_found(name):
    host, words = UNTOLD[name]
    assert words in report(host)


def test_news_alone_is_enough_and_spectators_need_be_sent_nothing():
    def news(host, client, now):
        return client is not None and host.table.news(client, host.told)

    check_host(sending(news))


def leaking(secret, when=lambda state, client: True, base=Pusher):
    """A host that adds a secret to some of its messages, or for a `Replier` its replies."""

    class Leaky(base):
        def message(self, client, now):
            return super().message(client, now), self.extra(client)

        def reply(self, seat, seen, refused):
            return super().reply(seat, seen, refused), self.extra(seat)

        def extra(self, client):
            return secret(self.table, client) if when(self.state, client) else None

    return Leaky


def seated(secret):
    """A secret of a seat, as ``secret(state, seat)``, which no spectator is sent."""
    return lambda table, client: client is not None and secret(table.state, client)


def mate(state, seat):
    return jp.partners(seat, state.rules.players)[0]


def rival(state, seat):
    return jp.next_seat(seat, state.rules.players)


def field(kind, name, to=lambda event, seat: True):
    return seated(
        lambda state, seat: [
            getattr(event, name)
            for event in state.events
            if type(event) is kind and to(event, seat)
        ]
    )


def teammate(event, seat):
    return jp.team_of(event.seat) is jp.team_of(seat)


def seed_of(table, client):
    return codec.to_data(table.state)["seed"]


SECRETS = {
    "unredacted events": seated(lambda state, seat: state.events),
    "a state, pickled": seated(lambda state, seat: pickle.dumps(state)),
    "a state, compressed": seated(lambda state, seat: zlib.compress(codec.dumps(state).encode())),
    "the seed, hashed": lambda *at: hashlib.sha256(seed_of(*at).encode()).hexdigest(),
    "one bit of the seed": lambda *at: int(seed_of(*at), 16) % 2,
    "the top of the stock": seated(lambda state, seat: state.stock[:1]),
    "a partner's hand": seated(lambda state, seat: state.hands[mate(state, seat)]),
    "a partner's four": seated(
        lambda state, seat: bool(jp.four_in(state.hands[mate(state, seat)]))
    ),
    "the holder's legal actions": seated(
        lambda state, seat: jp.legal_actions(jp.observe(state, state.holder))
    ),
    "the other team's sign": seated(lambda state, seat: state.signs[jp.team_of(seat).other]),
    "the length of that sign": seated(lambda state, seat: [len(sign) for sign in state.signs]),
    "who has signed": seated(lambda state, seat: jp.observe(state, rival(state, seat)).signed),
    "the hands of a deal": field(jp.Dealt, "hands"),
    "the signs of a deal": field(jp.Dealt, "signs"),
    "a passed card": field(jp.Passed, "card"),
    "a card that a partner passed": field(jp.Passed, "card", teammate),
    "who changed a sign": field(jp.SignChanged, "seat"),
    "who called": field(jp.Called, "seat"),
    "which partner called": field(jp.Called, "seat", teammate),
    "being named": seated(
        lambda state, seat: any(type(e) is jp.Called and e.target == seat for e in state.events)
    ),
    "whose call was cancelled": lambda table, client: (
        jp.CallCancelled in map(type, table.state.events)
        and [action.seat for _, action in table.record.actions if type(action) is jp.Call]
    ),
    "whether a call will win": seated(
        lambda state, seat: state.beat and jp.apply(state, jp.Tick(), state.beat.ends_at).score
    ),
    "drawn cards": field(jp.Suspected, "drawn"),
    "what a partner drew": field(jp.Suspected, "drawn", lambda e, seat: not teammate(e, seat)),
    "what the suspect's catch drew": field(jp.Suspected, "drawn", lambda e, seat: e.seat == seat),
    "a misfire's fault": field(jp.CallSettled, "fault"),
    "seat 0's view for a spectator": lambda table, client: table.view(client or 0),
}


@pytest.mark.parametrize("name", SECRETS)
def test_each_secret_is_found(name):
    assert "differ only in what is secret" in report(leaking(SECRETS[name]))


def after(kind):
    return lambda state, client: client is not None and kind in map(type, state.events)


MOMENTS = {
    "at a round's end": after(jp.RoundEnded),
    "at a catch": after(jp.Suspected),
    "at a later deal": lambda state, client: after(jp.Dealt)(state, client) and state.deals > 1,
    "to the dealer at a deal": lambda state, client: (
        after(jp.Dealt)(state, client) and client == state.dealer
    ),
    "at a dead deal": lambda state, client: state.phase is BETWEEN_ROUNDS and not any(state.score),
    "near the game's end": lambda state, client: max(state.score) == 6 and client is not None,
    "in a beat": lambda state, client: state.phase is BEAT,
    "to a spectator": lambda state, client: client is None,
    "to the last of eight seats": lambda state, client: client == 7,
}


@pytest.mark.parametrize("name", MOMENTS)
def test_a_seed_is_found_whenever_it_is_sent(name):
    assert "secret from it: the seed" in report(leaking(seed_of, MOMENTS[name]))


def test_a_leak_late_in_a_long_round_is_found():
    with pytest.raises(AssertionError, match="different things"):
        check_host(leaking(seed_of, lambda state, client: state.moves == 64))


@pytest.mark.parametrize("base", [Replier, Polled])
@pytest.mark.parametrize("phase", [BEAT, BETWEEN_ROUNDS])
def test_a_host_that_speaks_only_when_asked_is_asked(base, phase):
    host = leaking(seed_of, lambda state, client: state.phase is phase, base)
    assert "secret from it: the seed" in report(host)


def refusing(refuse):
    return type("Host", (Pusher,), {"refuse": refuse})


def tell_everyone(host, seat, action, error):
    for client in host.clients:
        host.sent[client].append(error.reason)


def tell_the_seat_named(host, seat, action, error):
    host.sent[action.get("seat", seat)].append(error.reason)


def tell_a_partner_in_a_beat(host, seat, action, error):
    if host.state.beat:
        host.sent[mate(host.state, seat)].append(error.reason)


def wake_everyone(host, seat, action, error):
    for client in host.clients:
        host.sent[client].append(view_of(host.state, client))


def resend_the_view_named(host, seat, action, error):
    host.sent[seat].append(host.table.view(action.get("seat", seat)))


def say_where_the_card_is(host, seat, action, error):
    if error.reason is jp.Reason.CARD_NOT_HELD:
        host.sent[seat].append([jp.Card.parse(action["card"]) in hand for hand in host.state.hands])


def judge_before_the_seat(host, seat, action, error):
    if action["type"] == "pass":
        passed = codec.from_data(action, jp.Action)
        host.sent[seat].append(jp.refusal(host.state, passed, host.state.clock))


def dump_the_state_if_stale(host, seat, action, error):
    if "stale" in error.reason:
        host.sent[seat].append(codec.dumps(host.state))


class Numbered(Replier):
    count = 0

    def reply(self, seat, seen, refused):
        self.count += 1
        return self.count, super().reply(seat, seen, refused)


class RepliesWithANeighboursNews(Replier):
    def reply(self, seat, seen, refused):
        return None if refused else self.table.news(rival(self.state, seat), since=seen)


REFUSALS = [
    tell_everyone,
    tell_the_seat_named,
    tell_a_partner_in_a_beat,
    wake_everyone,
    resend_the_view_named,
    say_where_the_card_is,
    judge_before_the_seat,
    dump_the_state_if_stale,
]


@pytest.mark.parametrize("refuse", REFUSALS)
def test_a_leak_in_a_refusal_is_found(refuse):
    assert "differ only in what is secret" in report(refusing(refuse))


def test_a_leak_in_a_reply_is_found():
    assert "secret from it: whether another seat was refused." in report(Numbered)
    assert "differ only in what is secret" in report(RepliesWithANeighboursNews)


@pytest.mark.parametrize("kind", ["pass", "fire", "set_sign", "call", "suspect"])
@pytest.mark.parametrize("accepted", [True, False])
def test_a_leak_in_the_answer_to_one_kind_of_action_is_found(kind, accepted):
    class Host(Replier):
        def send(self, seat, action, seen, now):
            before = self.table.cursor
            super().send(seat, action, seen, now)
            if (action["type"], self.table.cursor > before) == (kind, accepted):
                self.sent[seat].append(seed_of(self.table, seat))

    assert "secret from it: the seed" in report(Host)


def test_ids_that_differ_in_every_game_are_not_called_a_leak():
    ids = itertools.count()
    assert "the very same game" in report(leaking(lambda table, client: next(ids)))


def test_a_bad_argument_or_member_is_named():
    with pytest.raises(jp.InvalidValue, match="factory must be"):
        check_host(Pusher(jp.new_game(), 0))
    with pytest.raises(jp.InvalidValue, match="pace must be a Pace"):
        check_host(Pusher, pace=3)
    with pytest.raises(AssertionError, match="state must be a GameState, not a Table"):
        check_host(type("Host", (Pusher,), {"state": property(lambda host: host.table)}))


def test_the_games_are_sound_and_few_enough_for_a_slow_host():
    calls = []

    class Counting(Pusher):
        def __init__(self, state, now):
            check_invariants(state)
            super().__init__(state, now)

        def publish(self, now):
            calls.append(now)
            super().publish(now)

    check_host(Counting)
    assert len(calls) <= 1_700
