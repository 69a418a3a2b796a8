"""The questions about many deals.

A side is a convention, a code file, "bot:COMMAND" or an agent; or a list with one for each seat.
By default they play 10,000 games, `crossplay` 1,000 a table, and `bound` solves 100,000 deals.
"""

from __future__ import annotations

import inspect
import json
import os
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._calls import Seating, deck_lines, entry, named, settled, watched
from ._results import (
    Analysis,
    Bound,
    Comparison,
    CrossPlay,
    Losses,
    Rendered,
    Result,
    Scores,
    Study,
)
from ._types import BoundOptions, CompareOptions, Count, Path, Player, PlayOptions, Side, Tables

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Seat

Kind = TypeVar("Kind", bound=Result)

_KINDS: dict[str, type[Study]] = {
    "analyze": Analysis,
    "bound": Bound,
    "compare": Comparison,
    "losses": Losses,
    "simulate": Scores,
}


def _study(
    kind: type[Kind],
    command: str,
    sides: Sequence[Sequence[_Seat]],
    options: Mapping[str, Any],
    **more: Any,
) -> Kind:
    if (decks := options.get("decks")) is not None:
        is_one = isinstance(decks, str | os.PathLike)
        more["decks"] = [entry(decks) if is_one else "\n".join(deck_lines(decks)) + "\n"]
    if isinstance(shard := options.get("shard"), tuple | list):
        more["shard"] = "/".join(map(str, shard))
    with watched(options, **more) as keywords:
        return settled(kind, _native.study(command, sides, keywords))


def analyze(
    side: Side,
    *,
    games: Count | None = None,
    causes: bool = False,
    luck: Count | None = None,
    **options: Unpack[PlayOptions],
) -> Analysis:
    """The main job: the bound, the decode check and the causes of the losses, on the same deals."""
    sides = [Seating().side(side)]
    return _study(Analysis, "analyze", sides, options, games=games, causes=causes, luck=luck)


def bound(*, deals: Count | None = None, **options: Unpack[BoundOptions]) -> Bound:
    """The best score of each random deal, with every card known."""
    return _study(Bound, "bound", [], options, deals=deals)


def simulate(
    side: Side,
    *,
    games: Count | None = None,
    bound: bool = False,
    audit: bool = False,
    **options: Unpack[PlayOptions],
) -> Scores:
    """Plays many games. `bound` also solves each deal, and `audit` checks each clue."""
    sides = [Seating().side(side)]
    return _study(Scores, "simulate", sides, options, games=games, bound=bound, audit=audit)


def losses(
    side: Side,
    *,
    games: Count | None = None,
    causes: bool | None = None,
    luck: Count | None = None,
    audit: bool = False,
    **options: Unpack[PlayOptions],
) -> Losses:
    """Plays many games, and charges each lost point to the deal or to a move.

    `causes` plays each deal again with each kind of mishap lifted, to measure what that is worth.
    By default it does so if the side has an agent.
    """
    seating = Seating()
    sides = [seating.side(side)]
    causes = bool(seating.agents) if causes is None else causes
    asked = {"games": games, "causes": causes, "luck": luck, "audit": audit}
    return _study(Losses, "losses", sides, options, **asked)


def compare(
    a: Side, b: Side, *, games: Count | None = None, **options: Unpack[CompareOptions]
) -> Comparison:
    """Plays two sides on the same deals, and gives the first less the second."""
    seating = Seating()
    return _study(Comparison, "compare", [seating.side(a), seating.side(b)], options, games=games)


def crossplay(
    agents: Iterable[Player] | Mapping[str, Player],
    *,
    games: Count | None = None,
    log: Path | None = None,
    **options: Unpack[Tables],
) -> CrossPlay:
    """Plays each in one seat with each in all the others, for `games` a table.

    That seat moves on with each deal. The keys of a mapping name its agents and bots.
    """
    if isinstance(agents, str):
        raise TypeError("crossplay() takes a list of conventions, bots or agents")
    if isinstance(agents, Mapping):
        agents = [named(name, player) for name, player in agents.items()]
    seating = Seating()
    sides = [seating.side(player) for player in agents]
    return _study(CrossPlay, "crossplay", sides, options, games=games, log=log)


def merge(shards: Iterable[Study | Path]) -> Study:
    """The study that these shards make: results of `shard=(i, n)`, or the paths of stored runs."""
    parts = [shards] if isinstance(shards, str | os.PathLike) else list(shards)
    stored = [one._stored() if isinstance(one, Study) else one for one in parts]
    return settled(lambda shown: _joined(shown, parts), _native.merge(stored, {}))


def _joined(shown: _native.Shown, shards: Sequence[Study | Path]) -> Study:
    """The result of its command, with the rows that all its shards kept."""
    forms = Rendered(shown)
    for kind in ("games", "losses"):
        kept = [one._forms.rows(kind) if isinstance(one, Study) else None for one in shards]
        if None not in kept:
            rows = [row for text in kept for row in json.loads(text or "[]")]
            forms.add_rows(kind, sorted(rows, key=lambda row: row["id"]))
    return _KINDS[Study(forms).command.split()[1]](forms)


# `help` shows no more of `**options` than its name.
for _function in (analyze, simulate, losses, compare, crossplay, bound):
    _options = {bound: BoundOptions, compare: CompareOptions, crossplay: Tables}
    _names = ", ".join(_options.get(_function, PlayOptions).__annotations__)
    _function.__doc__ = f"{inspect.getdoc(_function)}\n\n{textwrap.fill(f'Options: {_names}.')}"
