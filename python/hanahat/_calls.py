"""Python's values as the native module takes them, and its answers as results or exceptions."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from ._native import Error
from ._types import Agent, Input, Path, Player, Side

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


def whole_numbers(actions: ArrayLike) -> NDArray[np.int64]:
    import numpy as np

    array = np.asarray(actions)
    if array.ndim != 1 or array.dtype.kind not in "iu":
        raise Error(
            f"give one whole number for each game, not {array.dtype} of the shape {array.shape}"
        )
    return array.astype(np.int64, copy=False)


class Seating:
    """Gives each agent of one call a name of its own, by which results know it."""

    def __init__(self) -> None:
        self.agents: dict[str, Agent] = {}

    def side(self, side: Side, name: str | None = None) -> list[_Seat]:
        if isinstance(side, Sequence) and not isinstance(side, str):
            return [self.seat(player) for player in side]
        return [self.seat(side, name)]

    def seat(self, player: Player, name: str | None = None) -> _Seat:
        if isinstance(player, str | os.PathLike):
            return os.fspath(player)
        if not callable(player):
            raise TypeError(f"expected a convention's name or an agent, not {player!r}")
        agent = player
        name = name or getattr(agent, "name", None) or getattr(agent, "__name__", None)
        stem = name = str(name or type(agent).__name__).replace("<lambda>", "agent")
        while self.agents.setdefault(name, agent) != agent:
            name = f"{stem} {len(self.agents) + 1}" if name == stem else f"{name}'"
        return name, lambda observations, legal: whole_numbers(agent(observations, legal))
