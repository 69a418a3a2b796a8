"""What the functions take. A keyword has the meaning of the command's flag of that name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Agent(Protocol):
    """Chooses a move in each of many games, and remembers nothing between calls."""

    def __call__(self, observations: NDArray[np.uint8], legal: NDArray[np.bool_], /) -> ArrayLike:
        """The number of a legal action for each row."""


Path: TypeAlias = str | PathLike[str]
#: A path, a file's text, one entry typed out, or a game's JSON.
Input: TypeAlias = Path | Mapping[str, Any]
#: A whole number, which may be written as 1e6 or "100k".
Count: TypeAlias = int | float | str
#: A line of a deal file, a list of cards, or an array of colours and ranks.
Deck: TypeAlias = str | Iterable[Any]
#: A convention, a code file, "bot:COMMAND" or an agent.
Player: TypeAlias = Path | Agent
#: One player for every seat, or one for each.
Side: TypeAlias = Player | Sequence[Player]
#: Hears what is counted, how many are done, and of how many if that is known.
Listener: TypeAlias = Callable[[str, int, int | None], object]


class Rules(TypedDict, total=False):
    players: int
    variant: str
    suits: int
    copies: Sequence[int]
    hand_size: int
    empty_clues: bool
    discard_at_max: bool
    strikes: int
    strikeout_zeroes: bool


class Watching(TypedDict, total=False):
    threads: int
    progress: bool | Listener


class Work(Watching, total=False):
    budget: Count
    memory: Count


class Options(Rules, Work, total=False):
    pass


class ProofOptions(Rules, Watching, total=False):
    pass


class Deals(Options, total=False):
    seed: int | str
    decks: Path | Iterable[Deck]


class Tables(Deals, total=False):
    retries: int
    forfeit: bool
    bot_timeout: float
    batch: int


class Shards(TypedDict, total=False):
    shard: tuple[int, int] | str
    rows: Literal["games", "losses"]


class BoundOptions(Deals, Shards, total=False):
    pass


class CompareOptions(Tables, Shards, total=False):
    pass


class PlayOptions(CompareOptions, total=False):
    rank_rules: bool
    log: Path


class LossOptions(Work, total=False):
    causes: bool
    luck: Count
    rows: Literal["games", "losses"]
    log: Path
