"""A small numpy agent for two players, from play to its loss report.

python examples/python/agent.py [GAMES] [REPORT.html]
"""

import sys

import numpy as np
from numpy.typing import NDArray

import hanahat


def careful(observations: NDArray[np.uint8], legal: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Plays a card that must fit, or else clues a playable one, or else discards the oldest."""
    bits = observations.astype(bool)
    partner = bits[:, :125].reshape(-1, 5, 5, 5)  # slot, colour, rank
    tops = bits[:, 167:192].reshape(-1, 5, 5)
    knowledge = bits[:, 308:].reshape(-1, 2, 5, 35)  # seat, slot, bit
    mine, theirs = knowledge[:, 0], knowledge[:, 1]

    playable = np.concatenate([~tops.any(2, keepdims=True), tops[:, :, :4]], axis=2)
    must_fit = ~(mine[:, :, :25] & ~playable.reshape(-1, 1, 25)).any(2)
    is_clued = mine[:, :, 25:].any(2)
    wanted = partner & playable[:, None]
    new_colours = (wanted.any(3) & ~theirs[:, :, 25:30]).any(1)
    new_ranks = (wanted.any(2) & ~theirs[:, :, 30:]).any(1)

    # A score for each action: five discards, five plays, five colours and five ranks.
    discards = 10 - np.arange(5) - 5 * is_clued
    plays = np.where(must_fit, 100, -1)
    scores = np.concatenate([discards, plays, 50 * new_colours, 60 * new_ranks], axis=1)
    actions: NDArray[np.intp] = np.where(legal, scores, -2).argmax(1)
    return actions


def main(count: str = "1000", page: str = "hanahat-careful.html") -> None:
    # The loop of a training run.
    games = hanahat.Games(count, players=2, seed=1)
    while not games.done.all():
        games.step(careful(games.observations(), games.legal()))
    print(f"mean score: {games.scores.mean():.3f}")

    # Given the agent itself, hanahat also replays each deal with each kind of mishap lifted.
    report = games.losses(careful)
    for reason in report.reasons[:3]:
        print(f"lost to {reason.reason}: {reason.points:.3f} points a game")
    for cause in report.causes[:3]:
        print(f"gained by lifting {cause.mishap}: {cause.gain:+.3f}")
    report.save_html(page)
    print(f"wrote {page}")


if __name__ == "__main__":
    main(*sys.argv[1:])
