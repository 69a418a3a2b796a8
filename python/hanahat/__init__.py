"""Exact analysis of Hanabi: best scores, proofs for hat conventions, and where points are lost.

>>> import hanahat
>>> hanahat.solve("p3v0s1").best
25
>>> hanahat.losses("mod20", players=4, games=1000, seed=1).games
1000

Each function is the command of the same name, and `to_dict()` of its result is the command's JSON.
`Games` steps many games at once, for agents that take the arrays of hanabi-learning-environment.
"""

from ._calls import named
from ._games import Games, Values
from ._native import VERSION as __version__
from ._native import Error
from ._results import (
    Analysis,
    Answer,
    Bound,
    Comparison,
    CrossPlay,
    Ending,
    Habits,
    Losses,
    Record,
    Result,
    Results,
    Review,
    Reviews,
    Scores,
    Study,
    Verified,
)
from ._studies import analyze, bound, compare, crossplay, losses, merge, simulate
from ._tasks import endings, review, solve, solve_all, verify
from ._types import Agent, Player, Side

__all__ = [
    "Agent",
    "Analysis",
    "Answer",
    "Bound",
    "Comparison",
    "CrossPlay",
    "Ending",
    "Error",
    "Games",
    "Habits",
    "Losses",
    "Player",
    "Record",
    "Result",
    "Results",
    "Review",
    "Reviews",
    "Scores",
    "Side",
    "Study",
    "Values",
    "Verified",
    "__version__",
    "analyze",
    "bound",
    "compare",
    "crossplay",
    "endings",
    "losses",
    "merge",
    "named",
    "review",
    "simulate",
    "solve",
    "solve_all",
    "verify",
]
