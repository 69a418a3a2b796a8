"""Observations and legal moves against those of hanabi-learning-environment, bit for bit."""

import multiprocessing
import os
import random
import unittest
from collections import Counter

import hle_games
import numpy as np
from hanabi_learning_environment import pyhanabi

import hanahat

#: For each number of players.
GAMES = int(os.environ.get("HLE_GAMES", "2500"))
BATCH = 50
DECK = Counter({card: [3, 2, 2, 2, 1][card % 5] for card in range(25)})


def compare(players, seed):
    """Replays some of the environment's games, and gives the turns that reached the last round."""
    lib, ffi = pyhanabi.lib, pyhanabi.ffi
    game = pyhanabi.HanabiGame({"players": players, "seed": seed})
    moves = [game.get_move(uid) for uid in range(game.max_moves())]
    encoder, observation = pyhanabi.ObservationEncoder(game), ffi.new("pyhanabi_observation_t*")
    seen, decks, records, rng = [], [], [], random.Random(seed)

    def watch(state):
        for seat in range(players):
            lib.NewObservation(state, seat, observation)
            text = lib.EncodeObservation(encoder._encoder, observation)
            seen[-1].append(ffi.string(text)[::2])
            lib.DeleteString(text)
            lib.DeleteObservation(observation)

    for _ in range(BATCH):
        seen.append([])
        line = hle_games.play(game, [move.c_move for move in moves], rng, watch)
        _, drawn, *positions = ([*map(int, part.split())] for part in line.split(";"))
        cards = drawn + list((DECK - Counter(drawn)).elements())
        decks.append(" ".join(f"{'RYGWB'[card // 5]}{card % 5 + 1}" for card in cards))
        records.append(positions)

    games, rows = hanahat.Games(BATCH, players=players, decks=decks), np.arange(BATCH)
    for turn in range(max(map(len, records))):
        at = [min(turn, len(record) - 1) for record in records]
        now = np.array([record[it][:14] for record, it in zip(records, at, strict=True)])
        bits = b"".join(
            b"".join(one[it * players :][:players]) for one, it in zip(seen, at, strict=True)
        )
        theirs = np.frombuffer(bits, np.uint8).reshape(BATCH, players, -1) - ord("0")
        assert np.array_equal(games.observations(every_seat=True), theirs), (players, seed, turn)
        assert np.array_equal(games.observations(), theirs[rows, games.movers])
        assert np.array_equal(games.done, now[:, 6]) and np.array_equal(games.scores, now[:, 5])
        assert np.array_equal(games.movers[~games.done], now[~games.done, 0])
        legal = now[:, 12, None] >> np.arange(len(moves)) & 1
        assert np.array_equal(games.legal(), legal), (players, seed, turn)
        each = games.legal(every_seat=True)
        assert np.array_equal(each[rows, games.movers], legal) and each.sum() == legal.sum()
        games.step(now[:, 13])
    return sum(record[-1][3] == 0 for record in records)


class Environment(unittest.TestCase):
    def test_every_seat_observes_the_same_at_every_turn(self):
        batches = [(players, seed) for players in range(2, 6) for seed in range(GAMES // BATCH)]
        with multiprocessing.Pool() as pool:
            emptied = sum(pool.starmap(compare, batches, chunksize=1))
        self.assertGreater(emptied, len(batches) * BATCH / 2)
