"""The size of replay pages, and the CPU time to make them, for whole games at a table of eight.

Run it as ``PYTHONPATH=tests python tests/measure/replay_size.py``.
"""

import time

from support.replays import random_game

import jackpot as jp
from jackpot import review
from jackpot.bots import Expert

MIXED = {jp.Pass: 6, jp.Fire: 3, jp.Suspect: 1}
GAMES = {
    "Experts": lambda: jp.play(jp.Rules(), [Expert] * 8, seed=1),
    "random moves": lambda: random_game(jp.Rules(), MIXED),
    "and a sign change for each": lambda: random_game(jp.Rules(), {**MIXED, jp.SetSign: 10}),
    "and five for each": lambda: random_game(jp.Rules(), {**MIXED, jp.SetSign: 50}),
    "most suspects and tells": lambda: random_game(
        jp.Rules(suspects_per_round=10, tells_per_round=30, passes_per_player=1),
        {jp.Pass: 1, jp.Fire: 20, jp.Suspect: 20},
    ),
    "most deals": lambda: random_game(jp.Rules(passes_per_player=1), {jp.Pass: 1}),
}

for title, make in GAMES.items():
    record = make()
    changes = sum(type(action) is jp.SetSign for _, action in record.actions)
    began = time.process_time()
    whole = len(review.html(record, review.ALL))
    spent = time.process_time() - began
    print(
        f"{title:28} {record.final.moves:5} moves {changes:6} sign changes "
        f"{record.final.deals:4} deals: {whole / 1e6:.2f} MB in {spent:.1f} s, "
        f"{len(review.html(record, 0)) / 1e6:.2f} MB for one seat"
    )
