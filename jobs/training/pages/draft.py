"""What a table says, before it is laid out, and how its header is invented."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tablemill.jobs.training.pages.flow import START
from tablemill.jobs.training.pages.writer import Source, Writer

Role = Literal["header", "data", "section", "total"]


class Column(NamedTuple):
    title: str
    source: Source
    kind: Literal["text", "token", "figure"]  # only text wraps
    align: float = START
    blanks: float = 0  # share of its cells
    currency: str = ""  # a sign that stands apart, at the left of the cell


class DraftCell(NamedTuple):
    text: str
    row: int
    col: int
    row_span: int = 1
    col_span: int = 1
    depth: int = 0  # of indentation


@dataclass
class Draft:
    kind: str
    columns: list[Column]
    cells: list[DraftCell] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)  # of each row

    def add(self, role: Role, texts: list[str], depth: int = 0) -> None:
        row = len(self.roles)
        self.cells += [
            DraftCell(text, row, col, 1, 1, 0 if col else depth)
            for col, text in enumerate(texts)
            if text
        ]
        self.roles.append(role)

    def add_across(self, role: Role, text: str, col: int = 0) -> None:
        self.cells.append(DraftCell(text, len(self.roles), col, 1, len(self.columns) - col))
        self.roles.append(role)

    def widen(self, row: int, col_span: int) -> None:
        """Let a row's label cover the empty cells that follow it."""
        self.cells = [
            cell._replace(col_span=col_span) if (cell.row, cell.col) == (row, 0) else cell
            for cell in self.cells
        ]


def add_header(
    draft: Draft, writer: Writer, first: int, period: int, levels: int, end: int = 0
) -> None:
    """Group the columns from `first` up to `end` by `period`, and again on a third level."""
    dice, count = writer.dice, len(draft.columns)
    end = end or count
    tops = [0] * count  # the first row that no group takes, for each column
    for row in range(levels - 1):
        span = period if row == levels - 2 else dice.pick(end - first, 2 * period)
        name = writer.either(
            lambda: writer.phrase(5), writer.patterned("20##"), lambda: writer.any("places")
        )
        for col in range(first, end - 1, span):
            stop = min(col + span, end)
            title = writer.any("periods") if draft.kind == "accounts" else name()
            draft.cells.append(DraftCell(title, row, col, 1, stop - col))
            tops[col:stop] = [row + 1] * (stop - col)
    for col, (column, top) in enumerate(zip(draft.columns, tops, strict=True)):
        if column.title:
            draft.cells.append(DraftCell(column.title, top, col, levels - top))
    draft.roles += ["header"] * levels
    if dice.chance(0.25 if writer.language == "ru" else 0.2 if levels > 2 else 0.03):
        form = dice.pick("{}", "{}", "({})")
        draft.add("header", [form.format(col + 1) for col in range(count)])
    elif draft.kind == "statistics" and count - first > 1 and dice.chance(0.06):
        draft.add_across("header", writer.any("units"), first)
