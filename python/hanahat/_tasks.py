"""The questions about given deals, games, positions and codes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from . import _native
from ._calls import entries, entry, settled, watched
from ._results import Answer, Ending, Habits, Results, Review, Reviews, Verified
from ._types import Count, Input, Options, Path, ProofOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    position: Input, *, turn: int | None = None, line: bool = False, **options: Unpack[Options]
) -> Answer:
    """The most that one deal, game or position can score, with every card known.

    `position` is a hanab.live seed, link or export, a deal (with `players`), a typed position, or a
    file that holds one. `line` also gives moves that reach the score.
    """
    keywords = {"turn": turn, "line": line, **options}
    return settled(Answer, _native.solve(entry(position), keywords))


def solve_all(
    positions: Input | Iterable[Input],
    *,
    turn: int | None = None,
    line: bool = False,
    **options: Unpack[Options],
) -> Results[Answer]:
    """As `solve`, for each entry of a list, a file or a folder, on every core."""
    with watched(options, turn=turn, line=line) as keywords:
        answers = _native.solve_all(entries(positions), keywords)
    return settled(lambda shown: Results([Answer(one) for one in shown]), answers)


def endings(
    position: Input,
    *,
    turn: int | None = None,
    view: Literal["table", "seat"] = "table",
    target: int | None = None,
    story: bool = False,
    plan: int = 0,
    seed: int = 0,
    max_orders: Count | None = None,
    samples: Count | None = None,
    **options: Unpack[Options],
) -> Ending:
    """The exact chance of each move with the deck hidden. Past the budget the chances are ranges.

    `story` tells a game's whole ending, and `plan` gives so many branches of what to do next.
    """
    asked = {"turn": turn, "view": view, "target": target, "story": story, "plan": plan}
    with watched(options, **asked, seed=seed, max_orders=max_orders, samples=samples) as keywords:
        return settled(Ending, _native.endings(entry(position), keywords))


def review(
    *games: Input | Iterable[Input],
    format: Literal["hle", "ah2ac2"] | None = None,
    ledger: bool = False,
    line: bool = False,
    luck: Count | None = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Reviews:
    """Charges each point that each game missed to the deal or to a move, and traces its cause.

    It reads hanab.live games, folders of them and the logs of `log=`. With `format="hle"` it takes
    the paths of decks and of actions, and with `format="ah2ac2"` those of safetensors files.
    `ledger` leaves out the verdicts, and is far quicker. `luck` is a number of orders of the deck.
    """
    given = [one for some in games for one in entries(some)]
    with watched(
        options, format=format, ledger=ledger, line=line, luck=luck, seed=seed
    ) as keywords:
        shown = _native.review(given, keywords)
    return settled(lambda it: Reviews([Review(one) for one in it[1:]], Habits(it[0])), shown)


def verify(
    convention: Path,
    *,
    opening: bool = False,
    position: Input | None = None,
    turn: int | None = None,
    games: int | None = None,
    seed: int = 0,
    **options: Unpack[ProofOptions],
) -> Verified:
    """Proves that a hat code decodes, or shows a table where it does not, and audits `games`."""
    place = None if position is None else entry(position)
    with watched(
        options, opening=opening, position=place, turn=turn, games=games, seed=seed
    ) as keywords:
        return settled(Verified, _native.verify(os.fspath(convention), keywords))
