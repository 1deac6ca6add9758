"""What holds in every game of the arcade, however it is played."""

import pickle
from collections import Counter
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

import pytest
from attrs import astuple, evolve
from hypothesis import given, settings
from hypothesis import strategies as st
from measure.arcade_bots import shares
from support.arcade import arcade_rule, cards, refused

import jackpot as jp
from examples.arcade import events as ev
from examples.arcade import jass, jass_cards, jig, joker_hearts
from examples.arcade.table import Reason, Refused

DECKS = {jass: jass_cards.CARDS, jig: jp.DECK, joker_hearts: joker_hearts.CARDS}
TABLES = [(jass, 2), (jass, 3), (jass, 4), (jig, 2), (jig, 5), (jig, 8), (joker_hearts, 4)]
MOST_ACTIONS = {jass: 2000, jig: 52, joker_hearts: 12 * 52}

every_table = pytest.mark.parametrize(
    ("game", "players"), TABLES, ids=lambda value: getattr(value, "__name__", str(value))
)
# One example is a whole game, of hundreds of positions.
whole_games = settings(max_examples=settings().max_examples // 25)
seeds = st.integers()


class Step(NamedTuple):
    before: object
    action: object
    after: object
    events: list


def random_game(game, players, seed):
    state, random, steps = game.new_game(players, seed)[0], Random(seed), []
    while state.turn is not None:
        assert len(steps) < MOST_ACTIONS[game], "the game does not end"
        action = random.choice(game.legal_actions(game.observe(state, state.turn)))
        steps.append(Step(state, action, *game.apply(state, state.turn, action)))
        state = steps[-1].after
    return steps


def places(state):
    """Everywhere that a card can be."""
    piles = [getattr(state, name, ()) for name in ("stock", "spare", "trick", "gone")]
    return [*state.hands, *piles, *getattr(state, "taken", ())]


@every_table
@whole_games
@given(seed=seeds)
def test_every_game_ends_and_no_card_is_lost(game, players, seed):
    steps = random_game(game, players, seed)
    deck = Counter(DECKS[game])
    for step in steps:
        assert Counter(card for place in places(step.after) for card in place) == deck
    assert [e for s in steps for e in s.events if isinstance(e, ev.GameEnded)] == step.events[-1:]
    assert refused(game, step.after, "AS", seat=0) is Reason.GAME_OVER


@every_table
@whole_games
@given(seed=seeds)
def test_the_points_add_up(game, players, seed):
    scores, in_tricks = [0] * players, 0
    for step in random_game(game, players, seed):
        for event in step.events:
            if isinstance(event, ev.TookTrick | ev.MeldsScored):
                scores[event.seat] += event.points
                in_tricks += event.points * isinstance(event, ev.TookTrick)
            elif isinstance(event, ev.DealEnded):
                assert in_tricks == points_in_a_deal(step.before)
                assert event.scores == tuple(scores)
                in_tricks = 0
    if game is jig:
        scores[event.winners[0]] = 52 - len(step.after.gone)
    assert event.scores == tuple(scores)


def points_in_a_deal(state):
    if isinstance(state, joker_hearts.State):
        return 17
    return 162 - sum(jass_cards.points(card, state.trump_card.suit) for card in state.spare)


def with_other_secrets(state, seat, random):
    """The same position to this seat, with another seed and all that it cannot see moved about."""
    stock, spare = getattr(state, "stock", ()), getattr(state, "spare", ())
    others = [hand for other, hand in enumerate(state.hands) if other != seat]
    hidden = sorted((card for place in (*others, stock[:-1], spare) for card in place), key=str)
    random.shuffle(hidden)

    def draw(like):
        return type(like)(hidden.pop() for _ in like)

    hands = tuple(hand if other == seat else draw(hand) for other, hand in enumerate(state.hands))
    if isinstance(state, jig.State):
        return evolve(state, hands=hands)
    if isinstance(state, jass.State):
        state = evolve(state, stock=draw(stock[:-1]) + stock[-1:], spare=draw(spare))
    return evolve(state, hands=hands, seed=state.seed + 1)


@arcade_rule("AR2")
@every_table
@whole_games
@given(seed=seeds)
def test_views_and_events_keep_secrets(game, players, seed):
    random = Random(seed)
    for step in random_game(game, players, seed):
        seat = random.randrange(players)
        other = with_other_secrets(step.before, seat, random)
        assert game.observe(other, seat) == game.observe(step.before, seat)
        trump_cards = [getattr(state, "trump_card", None) for state in (step.before, step.after)]
        shown = {step.action, *trump_cards, *getattr(step.after, "gone", ())}
        for event in step.events:
            fields = astuple(event, recurse=False)
            assert {field for field in fields if isinstance(field, jp.Card | frozenset)} <= shown


@every_table
@whole_games
@given(seed=seeds)
def test_apply_is_pure_and_takes_just_the_legal_actions(game, players, seed):
    random = Random(seed)
    for step in random_game(game, players, seed)[::10]:
        state = pickle.loads(pickle.dumps(step.before))
        assert hash(state) == hash(step.before)
        assert game.apply(state, state.turn, step.action) == (step.after, step.events)
        seat = random.choice([state.turn, random.randrange(players)])
        legal = game.legal_actions(game.observe(state, seat))
        assert bool(legal) == (seat == state.turn)
        for action in {*legal, *state.hands[seat], *cards("AS joker swap pass KH+QH")}:
            if action in legal:
                game.apply(state, seat, action)
            else:
                with pytest.raises(Refused):
                    game.apply(state, seat, action)
        assert state == step.before


@arcade_rule("AR1")
@every_table
def test_the_deal_moves_left_and_the_seat_after_the_dealer_leads(game, players):
    events = game.new_game(players, 1)[1] + [
        event for step in random_game(game, players, 1) for event in step.events
    ]
    deals = [place for place, event in enumerate(events) if isinstance(event, ev.Dealt)]
    assert len(deals) > (0 if game is jig else 2)
    for deal, place in enumerate(deals):
        lead = next(event for event in events[place:] if isinstance(event, ev.Played))
        assert (events[place].dealer, lead.seat) == (deal % players, (deal + 1) % players)


@pytest.mark.parametrize("game", [jass, joker_hearts])
def test_each_deal_of_each_seed_is_a_new_one(game):
    steps = random_game(game, 4, 1) + random_game(game, 4, 2)
    deals = [frozenset(s.after.hands) for s in steps if s.before.deal != s.after.deal]
    assert len(set(deals)) == len(deals) > 4


@pytest.mark.parametrize(
    ("game", "players"), [(jass, 1), (jass, 5), (jig, 1), (jig, 9), (joker_hearts, 3)]
)
def test_a_wrong_number_of_players_or_seat_is_refused(game, players):
    with pytest.raises(jp.InvalidValue, match=f"players must be .*, not {players}"):
        game.new_game(players, 0)
    for seat in (-1, 4):
        with pytest.raises(jp.InvalidValue, match="seat must be from 0 to 3"):
            game.observe(game.new_game(4, 0)[0], seat)


@pytest.mark.parametrize(
    ("name", "players", "games"),
    [
        *(("jass", players, 12) for players in (2, 3, 4)),
        ("jig", 2, 30),
        ("jig", 4, 120),
        ("joker-hearts", 4, 24),
    ],
)
def test_a_bot_beats_random_play_by_three_standard_errors(name, players, games):
    won = list(shares(name, players=players, games=games))
    assert mean(won) - 3 * stdev(won) / games**0.5 > 1 / players
