"""Many games that are stepped at once."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native, _studies
from ._calls import deck_lines, settled, watched, whole_numbers
from ._results import Losses, Scores
from ._types import Agent, Count, Deck, LossOptions, Path, Rules, Work

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack


class Values(NamedTuple):
    """The best score after each action, with every card known, or -1 where it is illegal.

    A line was found for `best`, and none scores over `upper`. They differ only past the budget.
    """

    best: NDArray[np.int8]
    upper: NDArray[np.int8]


class Games:
    """Games with the observations and action numbers of hanabi-learning-environment.

    Every array has a row for each game. `seats` has for each seat a convention, or `None` for the
    caller's agent. A step makes the agent's move and then the conventions' that follow it; with
    `every_turn` it makes one move, whoever's that is. The deals are those of `seed`, in order, or
    else `decks`.
    """

    def __init__(
        self,
        count: Count,
        *,
        seats: Sequence[Path | None] = (None,),
        seed: int = 0,
        decks: Iterable[Deck] | None = None,
        every_turn: bool = False,
        **rules: Unpack[Rules],
    ) -> None:
        if isinstance(seats, str) or isinstance(decks, str):
            raise TypeError("seats and decks are lists, with a name or a deck in each place")
        self._seats, self._seed, self._rules = list(seats), seed, rules
        if any(map(callable, self._seats)):
            raise TypeError("a seat that you step is None; use `movers` to tell your agents apart")
        self._has_decks = decks is not None
        # One convention for all seats still has them filled one by one.
        if len(self._seats) == 1 and self._seats[0] is not None:
            self._seats *= rules.get("players", 2)
        self._games = _native.Games(
            [("agent", None) if seat is None else os.fspath(seat) for seat in self._seats],
            {
                **rules,
                "games": count,
                "seed": seed,
                "decks": None if decks is None else deck_lines(decks),
                "every_turn": every_turn,
            },
        )
        _, self.players, self.observation_size, self.action_count = self._games.shape

    def __len__(self) -> int:
        return self._games.shape[0]

    def __repr__(self) -> str:
        return f"<{len(self)} games, {self.done.sum()} of them over: {self.rules}>"

    @property
    def rules(self) -> str:
        """The rules in force."""
        return self._games.rules()

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether each game is over."""
        return self._games.done()

    @property
    def scores(self) -> NDArray[np.int64]:
        """The cards played, or zero after a strikeout where the rules say so."""
        return self._games.numbers("scores")

    @property
    def movers(self) -> NDArray[np.int64]:
        """The seat that is to move, from 0."""
        return self._games.numbers("movers")

    @property
    def turns(self) -> NDArray[np.int64]:
        """The moves made so far."""
        return self._games.numbers("turns")

    @property
    def strikes(self) -> NDArray[np.int64]:
        """The misplays so far."""
        return self._games.numbers("strikes")

    @property
    def last_actions(self) -> NDArray[np.int64]:
        """The latest move, whoever made it, or -1 before the first."""
        return self._games.numbers("last_actions")

    @property
    def deals(self) -> NDArray[np.int64]:
        """The number of each game's deal, which is its `id` in rows and logs."""
        return self._games.numbers("deals")

    @property
    def decks(self) -> list[str]:
        """Each game's cards from the top, as `solve` reads them. No agent should see these."""
        return self._games.decks()

    def observations(self, *, every_seat: bool = False) -> NDArray[np.uint8]:
        """The mover's bits, as games x bits; or each seat's, as games x players x bits."""
        return self._games.observations(every_seat)

    def legal(self, *, every_seat: bool = False) -> NDArray[np.bool_]:
        """Whether each action is legal. None is, out of turn or in a game that is over."""
        return self._games.legal(every_seat)

    def step(self, actions: ArrayLike) -> NDArray[np.int8]:
        """Makes an action in each game, and returns the change in its score.

        The action is ignored where the game is over or a convention is to move. If any other is
        illegal, `Error` names it and no game moves.
        """
        return self._games.step(whole_numbers(actions))

    def reset(self, rows: ArrayLike | None = None) -> None:
        """Gives the next deals to all games, or to those marked, as in `reset(games.done)`."""
        import numpy as np

        marks = np.ones(len(self), bool) if rows is None else np.asarray(rows)
        if marks.ndim != 1 or marks.dtype != bool:
            raise _native.Error("give True or False for each game, such as `games.done`")
        self._games.reset(marks)

    def values(self, **options: Unpack[Work]) -> Values:
        """The solver's value of each legal move, as labels. It sees every card and the deck."""
        with watched(options) as keywords:
            return Values(*self._games.values(keywords))

    def losses(self, agent: Agent | None = None, **options: Unpack[LossOptions]) -> Losses:
        """The ledger and the mishaps of the games that are over.

        Given the agent, it plays these deals afresh instead, and also measures what each kind of
        mishap costs. Its games are numbered by row, and those here stay as they are.
        """
        if agent is None:
            with watched({"causes": True, **options}) as keywords:
                return settled(Losses, self._games.study("losses", keywords))
        is_fresh = not self._has_decks and self.deals.max() < len(self)
        deals: dict[str, Any] = (
            {"games": len(self), "seed": self._seed} if is_fresh else {"decks": self.decks}
        )
        side = [agent if seat is None else seat for seat in self._seats]
        return _studies.losses(side, **{**deals, **self._rules, **options})

    def save(self, path: Path) -> Scores:
        """Writes the games that are over as a log that `review` reads, and gives their scores."""
        return settled(Scores, self._games.study("simulate", {"log": path}))
