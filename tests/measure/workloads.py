"""The work that is timed, ours and the peers'. Each function gives a job that returns its steps."""

import random

import chess
import pyspiel
import rlcard

import jackpot as jp
from jackpot.bots import Bluffer, Collector, Reader

STEPS = 3_000
"""About how many steps a peer's job takes."""


def recorded_game():
    """Each (state, action, clock) of an eight-player game of Readers against Bluffers."""
    record = jp.play(jp.Rules(players=8), [Reader, Bluffer] * 4, seed=1)
    return _steps(record.start, record.actions)


def _steps(state, actions):
    steps = []
    for clock, action in actions:
        steps.append((state, action, clock))
        state = jp.apply(state, action, clock)
    return steps


def branch(steps):
    apply = jp.apply

    def job():
        for state, action, clock in steps:
            apply(state, action, clock)
        return len(steps)

    return job


def replay(steps):
    """One game in order, keeping no states."""
    apply = jp.apply

    def job():
        state = steps[0][0]
        for _, action, clock in steps:
            state = apply(state, action, clock)
        return len(steps)

    return job


def turn(steps):
    """The actor's view and choices, then the action. Seat 0 looks on at a deal or a tick."""
    apply, observe, legal_actions = jp.apply, jp.observe, jp.legal_actions
    turns = [(getattr(action, "seat", 0), action, clock) for _, action, clock in steps]

    def job():
        state = steps[0][0]
        for seat, action, clock in turns:
            legal_actions(observe(state, seat))
            state = apply(state, action, clock)
        return len(turns)

    return job


def play():
    rules, bots = jp.Rules(players=4), [Collector] * 4
    return lambda: sum(jp.play(rules, bots, seed=seed).final.moves for seed in range(4))


def long_round():
    """Every step of a round of 3,900 passes."""
    state = start = jp.apply(jp.new_game(jp.Rules(passes_per_player=600), seed=1), jp.Deal(), 0)
    rng, actions = random.Random(1), []
    for count in range(3_900):
        action = jp.Pass(state.holder, rng.choice(state.hands[state.holder]))
        actions.append((count * 0.7, action))
        state = jp.apply(state, action, count * 0.7)
    return _steps(start, actions)


def _hearts_games():
    """Random games: the state after the deal, and the players' actions from there."""
    game, rng, games = pyspiel.load_game("hearts"), random.Random(1), []
    while sum(len(actions) for _, actions in games) < STEPS:
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        dealt, actions = state.clone(), []
        while not state.is_terminal():
            actions.append(rng.choice(state.legal_actions()))
            state.apply_action(actions[-1])
        games.append((dealt, actions))
    return games


def hearts_branch():
    steps = []
    for state, actions in _hearts_games():
        for action in actions:
            steps.append((state, action))
            state = state.child(action)

    def job():
        for state, action in steps:
            state.child(action)
        return len(steps)

    return job


def hearts_replay():
    games = _hearts_games()

    def job():
        for state, actions in games:
            for action in actions:
                state = state.child(action)
        return sum(len(actions) for _, actions in games)

    return job


def hearts_in_place():
    """OpenSpiel's quickest way, which changes the state that it is given. We have no such step."""
    games = _hearts_games()

    def job():
        for dealt, actions in games:
            state = dealt.clone()
            for action in actions:
                state.apply_action(action)
        return sum(len(actions) for _, actions in games)

    return job


def hearts_turn():
    games = _hearts_games()

    def job():
        for dealt, actions in games:
            state = dealt.clone()
            for action in actions:
                state.information_state_string()
                state.legal_actions()
                state.apply_action(action)
        return sum(len(actions) for _, actions in games)

    return job


def chess_branch():
    rng, board, steps = random.Random(1), chess.Board(), []
    while len(steps) < STEPS:
        if board.is_game_over() or board.ply() == 120:
            board = chess.Board()
        steps.append((board.copy(stack=False), rng.choice(list(board.legal_moves))))
        board.push(steps[-1][1])

    def job():
        for board, move in steps:
            board.copy(stack=False).push(move)
        return len(steps)

    return job


def uno_step():
    env, rng = rlcard.make("uno", config={"seed": 1}), random.Random(1)

    def job():
        count = 0
        while count < STEPS // 4:
            state, _ = env.reset()
            while not env.is_over():
                state, _ = env.step(rng.choice(list(state["legal_actions"])))
                count += 1
        return count

    return job
