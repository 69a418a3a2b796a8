"""Prints games that hanabi-learning-environment played, for tests/bots/environment.rs to replay.

A game is a line: the players, the cards in the order drawn, then every position, all split by `;`.
A position is the mover, tokens, lives, deck size, discards, score, whether the game is over, the
five stacks, the mask of legal move numbers, the move made, and the mover's cards.
"""

import random
import sys
from collections.abc import Callable

from hanabi_learning_environment import pyhanabi

lib = pyhanabi.lib
CARD = pyhanabi.ffi.new("pyhanabi_card_t*")


def held(state: object, seat: int, slot: int) -> int:
    lib.StateGetHandCard(state, seat, slot, CARD)
    return int(CARD.color * 5 + CARD.rank)


def choose(
    rng: random.Random, care: float, hand: list[int], stacks: list[int], legal: list[int]
) -> int:
    """Any legal move or, with probability `care`, one that keeps the game going."""
    if rng.random() < care:
        for slot, card in enumerate(hand):
            if stacks[card // 5] == card % 5:
                return len(hand) + slot
        trash = [slot for slot, card in enumerate(hand) if stacks[card // 5] > card % 5]
        if trash and legal[0] == 0:
            return trash[0]
        legal = [move for move in legal if move // len(hand) != 1]
    return rng.choice(legal)


def play(
    game: pyhanabi.HanabiGame,
    moves: list[object],
    rng: random.Random,
    watch: Callable[[object], object] = id,
) -> str:
    """One game's line. `watch` sees the state of each position."""
    owner = game.new_initial_state()
    state, size, players = owner._state, game.hand_size(), game.num_players()
    deck, positions = [], []
    for order in range(players * size):
        lib.StateDealRandomCard(state)
        deck.append(held(state, order // size, order % size))
    care, is_legal = rng.choice([0, 0.9, 0.97, 1, 1, 1]), lib.MoveIsLegal
    while True:
        watch(state)
        mover, over = lib.StateCurPlayer(state), lib.StateEndOfGameStatus(state) != 0
        stacks = [lib.StateFireworks(state, color) for color in range(5)]
        hand = [held(state, mover, slot) for slot in range(lib.StateGetHandSize(state, mover))]
        legal = [] if over else [uid for uid, move in enumerate(moves) if is_legal(state, move)]
        uid = 0 if over else choose(rng, care, hand, stacks, legal)
        position = (
            mover,
            lib.StateInformationTokens(state),
            lib.StateLifeTokens(state),
            lib.StateDeckSize(state),
            lib.StateDiscardPileSize(state),
            lib.StateScore(state),
            int(over),
            *stacks,
            sum([1 << uid for uid in legal]),
            uid,
            *hand,
        )
        positions.append(" ".join(map(str, position)))
        if over:
            return ";".join([str(players), " ".join(map(str, deck)), *positions])
        lib.StateApplyMove(state, moves[uid])
        if lib.StateCurPlayer(state) == pyhanabi.CHANCE_PLAYER_ID:
            lib.StateDealRandomCard(state)
            deck.append(held(state, mover, size - 1))


def main() -> None:
    players, games = map(int, sys.argv[1:])
    game = pyhanabi.HanabiGame({"players": players, "seed": players})
    moves = [game.get_move(uid) for uid in range(game.max_moves())]
    pointers, rng = [move.c_move for move in moves], random.Random(players)
    for _ in range(games):
        print(play(game, pointers, rng))


if __name__ == "__main__":
    main()
