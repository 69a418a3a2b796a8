"""The Python package on one core: `pip install . open_spiel && python benches/python.py`.

`Games` must make 50 times as many random moves a second as OpenSpiel, each with the mover's
observation and legal moves as arrays. `solve` must answer 50,000 calls a second.
"""

import os
import random
import sys
import time
from collections.abc import Callable

import numpy as np
import pyspiel

import hanahat

ROUNDS = 7


def rate(work: Callable[[], int]) -> float:
    start = time.perf_counter()
    return work() / (time.perf_counter() - start)


def our_moves(players: int, count: int = 1024) -> int:
    games, rng = hanahat.Games(count, players=players), np.random.default_rng(0)
    steps = 500_000 // (count + 100)
    for _ in range(steps):
        games.observations()
        legal = games.legal()
        # A random byte for each action, of which the highest legal one wins.
        noise = rng.bit_generator.random_raw(legal.size // 8 + 1).view(np.uint8)[: legal.size]
        games.step(((noise.reshape(legal.shape) | 1) * legal).argmax(1))
        games.reset(games.done)
    return steps * count


def their_moves(players: int) -> int:
    game, rng, moves = pyspiel.load_game("hanabi", {"players": players}), random.Random(0), 0
    while moves < 10_000:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                # Any card that is left, which is quicker than drawing by the odds.
                state.apply_action(rng.choice(state.legal_actions()))
            else:
                state.observation_tensor()
                state.apply_action(rng.choice(state.legal_actions()))
                moves += 1
    return moves


def solves(inputs: list[str]) -> int:
    return sum(hanahat.solve(text, players=3).best > 0 for text in inputs)


def main() -> int:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    missed = False
    for players in range(2, 6):
        pairs = [
            (rate(lambda: our_moves(players)), rate(lambda: their_moves(players)))  # noqa: B023
            for _ in range(ROUNDS)
        ]
        ours, theirs = map(max, zip(*pairs, strict=True))
        print(f"{players} players: {ours:,.0f} moves/s, {ours / theirs:.0f} times {theirs:,.0f}")
        missed |= ours < 50 * theirs
    print(f"one game at a time: {rate(lambda: our_moves(2, 1)):,.0f} moves/s")

    ending = "stacks: r5 y5 g5 b4 p2; hands: b5 p4 x x x | p5 x x x x | x x x x x; deck: p3 x p4"
    for name, inputs in [
        ("deals", hanahat.Games(10_000, players=3).decks),
        ("hanab.live seeds", [f"p3v0s{number}" for number in range(10_000)]),
        ("typed positions", [f"{ending}; tokens: {1 + it % 8}" for it in range(10_000)]),
    ]:
        best = max(rate(lambda: solves(inputs)) for _ in range(ROUNDS))  # noqa: B023
        print(f"solve, {name}: {best:,.0f} calls/s")
        missed |= best < 50_000
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
