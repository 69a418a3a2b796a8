"""Python's values as the native module takes them, and its answers as results or exceptions."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, count
from types import MethodType
from typing import TYPE_CHECKING, Any, TypeVar

from ._native import Error
from ._types import Agent, Deck, Input, Path, Player, Side

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ._native import _Seat

Native = TypeVar("Native")
Wrapped = TypeVar("Wrapped")

Error.partial = None


def settled(
    wrap: Callable[[Native], Wrapped], answer: tuple[Native, BaseException | None]
) -> Wrapped:
    """The result, or the exception that cut it short, with what was finished as `partial`."""
    result, error = wrap(answer[0]), answer[1]
    if error is not None:
        vars(error)["partial"] = result
        raise error
    return result


class Bar:
    """Shows each step of the work that takes over a second."""

    def __init__(self) -> None:
        self.step: tuple[str, int | None] | None = None
        self.bar: Any = None

    def __call__(self, unit: str, done: int, total: int | None) -> None:
        from tqdm import tqdm

        if self.step != (unit, total):
            self.close()
            self.step = (unit, total)
            self.bar = tqdm(total=total, unit=f" {unit}", unit_scale=True, leave=False, delay=1)
        self.bar.update(done - self.bar.n)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


@contextmanager
def watched(options: Mapping[str, Any], **more: Any) -> Iterator[dict[str, Any]]:
    """The keywords of a long call, with a bar if there is a terminal or a notebook for it."""
    keywords, bar = {**options, **more}, Bar()
    progress = keywords.get("progress")
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not callable(progress):
        keywords["progress"] = bar if progress else None
    try:
        yield keywords
    finally:
        bar.close()


def entry(given: Input) -> Path:
    if isinstance(given, str):
        return given
    if isinstance(given, os.PathLike):
        return given
    if isinstance(given, Mapping):
        return json.dumps(given)
    raise TypeError(f"expected text, a path or a game's JSON, not {type(given).__name__}")


def entries(given: Input | Iterable[Input]) -> list[Path]:
    if isinstance(given, str | bytes | os.PathLike | Mapping) or not isinstance(given, Iterable):
        return [entry(given)]
    return [entry(one) for one in given]


def deck_lines(decks: Iterable[Deck]) -> list[str]:
    """Each deck as one line, whether it was that, a list of cards or an array."""
    import numpy as np

    return [
        deck if isinstance(deck, str) else " ".join(map(str, np.asarray(deck).ravel()))
        for deck in decks
    ]


def whole_numbers(actions: ArrayLike) -> NDArray[np.int64]:
    import numpy as np

    try:
        array = np.asarray(actions)
    except ValueError as cause:
        raise Error("give one array, with an action for each game") from cause
    if array.ndim != 1 or array.dtype.kind not in "iu":
        raise Error(
            f"give one whole number for each game, not {array.dtype} of the shape {array.shape}"
        )
    return array.astype(np.int64, copy=False)


class _Named:
    def __init__(self, name: str, agent: Agent) -> None:
        self.name, self.agent = name, agent

    def __call__(self, observations: NDArray[np.uint8], legal: NDArray[np.bool_]) -> ArrayLike:
        return self.agent(observations, legal)


def named(name: str, player: Player) -> Player:
    """An agent or a bot under the name by which results, logs and shards are to know it."""
    if callable(player):
        return _Named(name, player)
    if isinstance(player, str) and player.startswith("bot:"):
        command = re.sub(r"^bot:\s*(\[[^\s\[][^\]]*\])?\s*", "", player)
        return f"bot:[{name}] {command}"
    return player


def _is_same(a: Agent, b: Agent) -> bool:
    # Agents that compare equal may still differ, and a method is a new object each time it is read.
    return a is b or (isinstance(a, MethodType) and a == b)


class Seating:
    """Gives each agent of one call a name of its own, by which results know it."""

    def __init__(self) -> None:
        self.agents: dict[str, Agent] = {}

    def side(self, side: Side) -> list[_Seat]:
        if isinstance(side, Sequence) and not isinstance(side, str):
            return [self.seat(player) for player in side]
        return [self.seat(side)]

    def seat(self, player: Player) -> _Seat:
        if isinstance(player, str | os.PathLike):
            return os.fspath(player)
        if not callable(player):
            raise TypeError(f"expected a convention's name or an agent, not {player!r}")
        agent = player
        own = getattr(agent, "name", None) or getattr(agent, "__name__", type(agent).__name__)
        stem = str(own).replace("<lambda>", "agent")
        names = chain([stem], (f"{stem} {number}" for number in count(2)))
        name = next(it for it in names if _is_same(self.agents.setdefault(it, agent), agent))
        return name, lambda observations, legal: whole_numbers(agent(observations, legal))
