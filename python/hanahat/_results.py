"""Results: the command's JSON as attributes, its rows as columns, and its report."""

from __future__ import annotations

import html
import json
from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar, overload

from . import _native
from ._types import Path

Interval: TypeAlias = list[float]
Columns: TypeAlias = dict[str, list[Any]]
Forms: TypeAlias = "_native.Shown | Rendered"


class Record(dict[str, Any]):
    """An object of the JSON, whose fields are also attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"no field {name!r}: the fields are {', '.join(self)}") from None


_decode = json.JSONDecoder(object_hook=Record).decode


class Rendered:
    """The forms of a result as plain data, which can be pickled."""

    def __init__(self, forms: Forms) -> None:
        self._json, self._text, self._html = forms.json(), forms.text(), forms.html()
        self._rows = {kind: forms.rows(kind) for kind in (None, "games", "losses", "findings")}
        self._view, self._stored = forms.view(), forms.stored()

    def json(self) -> str:
        return self._json

    def text(self) -> str:
        return self._text

    def html(self) -> str:
        return self._html

    def view(self) -> str:
        return self._view

    def add_rows(self, kind: str, rows: list[dict[str, Any]]) -> None:
        self._rows[kind] = json.dumps(rows)

    def rows(self, kind: str | None) -> str | None:
        return self._rows.get(kind)

    def range(self) -> None:
        return None

    def stored(self) -> bytes | None:
        return self._stored


def _cells(item: dict[str, Any]) -> dict[str, Any]:
    """An item of a list, with each interval as two cells."""
    cells = {}
    for key, value in item.items():
        if key.endswith("interval"):
            stem = key.removesuffix("interval")
            cells[f"{stem}low"], cells[f"{stem}high"] = value or (None, None)
        else:
            cells[key] = value
    return cells


def _columns(rows: list[dict[str, Any]]) -> Columns:
    keys = dict.fromkeys(key for row in rows for key in row)
    return {key: [row.get(key) for row in rows] for key in keys}


class Result:
    """What a command prints. Each field of its JSON is an attribute."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms
        self._fields: Record | None = None

    def _record(self) -> Record:
        if self._fields is None:
            self._fields = _decode(self._forms.json())
        return self._fields

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        fields = self._record()
        # The JSON leaves out some fields that have no value.
        if name not in fields and name in self._optional:
            return None
        return getattr(fields, name)

    _optional: tuple[str, ...] = ()

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *self._record()]

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        fields: dict[str, Any] = json.loads(self._forms.json())
        return fields

    def columns(self, table: str | None = None) -> Columns:
        """Rows for `pandas.DataFrame`: the command's CSV, or a table by name.

        A table is a list of the JSON, such as "causes", or the rows that `rows=` asked for.
        """
        return _columns(self._rows(table))

    def _rows(self, table: str | None) -> list[dict[str, Any]]:
        if (text := self._forms.rows(table)) is not None:
            rows: list[dict[str, Any]] = json.loads(text)
            return rows
        fields = self.to_dict()
        # `analyze` keeps most of its lists one level down.
        inner = fields["losses"] if isinstance(fields.get("losses"), dict) else {}
        tables = {
            name: items
            for name, items in (inner | fields).items()
            if isinstance(items, list) and all(isinstance(item, dict) for item in items)
        }
        if table in tables:
            return [_cells(item) for item in tables[table]]
        hint = f"; pass rows={table!r} to the study" if table in ("games", "losses") else ""
        raise _native.Error(
            f"there is no table {table!r}: the tables are {', '.join(tables) or 'none'}{hint}"
        )

    def to_html(self) -> str:
        """The command's report, as one self-contained page."""
        return self._forms.html()

    def save_html(self, path: Path) -> None:
        """Writes that page. It replaces no file but an earlier report."""
        _native.write_page(path, self.to_html())

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and the notebook's apart.
        return (
            '<iframe title="hanahat report" sandbox="allow-scripts allow-popups '
            'allow-popups-to-escape-sandbox" style="width:100%;height:40rem;border:0" '
            f'srcdoc="{html.escape(self._forms.view())}"></iframe>'
        )

    def __repr__(self) -> str:
        return self._forms.text().rstrip()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._forms.json() == other._forms.json()

    def __hash__(self) -> int:
        return hash(self._forms.json())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (Rendered(self._forms),)


class Answer(Result):
    """The best score with every card known: from `best` to `upper`, which are equal if `proven`."""

    max: int
    turn: int
    rules: str
    reason: str | None
    reason_kind: str | None
    moves: list[str] | None
    link: str | None
    _optional = ("reason", "reason_kind", "moves", "link")

    def _range(self) -> tuple[int, int]:
        return self._forms.range() or (self._record().best, self._record().upper)

    @property
    def best(self) -> int:
        """The highest score that a line was found for."""
        return self._range()[0]

    @property
    def upper(self) -> int:
        """No line scores more."""
        return self._range()[1]

    @property
    def proven(self) -> bool:
        """Whether the two are equal. They differ only past the budget."""
        return self.best == self.upper

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


class Ending(Result):
    """The chance of each move with the deck hidden or, with `story=True`, of each turn."""

    rules: str


class Verified(Result):
    """The verdict on each property of a hat code."""

    rules: str


class Review(Result):
    """Where one game's points went. `score` counts the stacks; a strikeout makes `recorded` 0."""

    id: int | None
    max: int
    best: int
    upper: int
    score: int
    recorded: int
    undecided: int
    turns: int
    strikes: int
    ending: str
    rules: str
    players: list[str]
    remarks: list[str]
    losses: list[Record]
    findings: list[Record] | None
    _optional = ("findings",)


class Habits(Result):
    """Sums over reviewed games."""

    games: int
    max: int
    score: int
    recorded: int
    unavoidable: int
    undecided: int
    reasons: list[Record]
    players: list[Record]


class Study(Result):
    """The figures of many deals."""

    players: int
    variant: str
    rules: str
    command: str

    def _stored(self) -> bytes:
        if (stored := self._forms.stored()) is None:
            raise _native.Error("only a finished study of random deals can be stored or merged")
        return stored

    def save(self, path: Path) -> None:
        """Stores the run, for `merge` here or in the shell."""
        _native.write_run(path, self._stored())


class Bound(Study):
    """What the deals allow, with every card known."""

    deals: int
    max: int
    mean_best: float
    mean_best_interval: Interval
    winnable: float
    winnable_interval: Interval
    unresolved: int
    histogram: dict[str, int]
    reasons: list[Record]


class Scores(Study):
    """How a side scores."""

    convention: str
    games: int
    max: int
    mean: float
    mean_interval: Interval
    perfect: float
    perfect_interval: Interval
    strikeouts: float
    strikeouts_interval: Interval
    histogram: dict[str, int]


class Losses(Scores):
    """Where it loses its points. With `causes=True` it also has `causes`."""

    unavoidable: float
    unavoidable_interval: Interval
    unresolved: int
    reasons: list[Record]
    by_rule: list[Record]
    by_turn: list[Record]


class Comparison(Study):
    """The first side less the second, on the same deals."""

    games: int
    difference: float
    interval: Interval
    perfect_difference: float
    perfect_difference_interval: Interval
    a: Record
    b: Record


class Analysis(Study):
    """The bound, the decode check and the losses, on the same deals."""

    bound: Record
    verify: Record | None
    losses: Record
    causes: list[Record]


class CrossPlay(Result):
    """Each agent beside each other one."""

    agents: list[str]
    cells: list[Record]
    players: int
    rules: str

    def matrix(self, field: str = "mean") -> list[list[Any]]:
        """A field of the cells, with a row for each agent and a column for each partner."""
        cells = {(cell.agent, cell.partner): getattr(cell, field) for cell in self.cells}
        return [[cells.get((agent, partner)) for partner in self.agents] for agent in self.agents]


Item = TypeVar("Item", bound=Result)


class Results(Sequence[Item], Generic[Item]):
    """One result for each entry, in order."""

    def __init__(self, items: list[Item]) -> None:
        self._items = items

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        return self._items[index]

    def to_dicts(self) -> list[dict[str, Any]]:
        """The command's lines of JSON."""
        return [item.to_dict() for item in self]

    def columns(self, table: str | None = None) -> Columns:
        """The rows of them all, for `pandas.DataFrame`."""
        return _columns([row for item in self for row in item._rows(table)])

    def __repr__(self) -> str:
        rest = [f"and {len(self) - 10} more"] if len(self) > 10 else []
        return "\n".join([*map(repr, self[:10]), *rest])


class Reviews(Results[Review]):
    """The review of each game, and their `summary`.

    Its attributes and JSON are the game's if there is one, and otherwise the summary's.
    """

    def __init__(self, items: list[Review], summary: Habits) -> None:
        super().__init__(items)
        self.summary = summary

    def _whole(self) -> Result:
        return self[0] if len(self) == 1 else self.summary

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._whole(), name)

    def to_dict(self) -> dict[str, Any]:
        """The JSON of the one game, or of the summary. `to_dicts()` has every game's."""
        return self._whole().to_dict()

    def to_html(self) -> str:
        """The command's report, as one self-contained page."""
        return self.summary.to_html()

    def save_html(self, path: Path) -> None:
        """Writes that page. It replaces no file but an earlier report."""
        self.summary.save_html(path)

    def _repr_html_(self) -> str:
        return self.summary._repr_html_()

    def __repr__(self) -> str:
        return repr(self._whole())
