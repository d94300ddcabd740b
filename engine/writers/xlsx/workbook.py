"""Put sheets of finished cells together as one Excel file. Equal content gives equal bytes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from tablemill.engine.addresses import column_letters
from tablemill.engine.writers.ooxml import (
    DECLARATION,
    RELATIONSHIPS,
    SCHEMAS,
    THEME,
    Package,
    Part,
    encoded,
    listings,
    pack_parts,
    theme_xml,
)
from tablemill.engine.writers.xlsx.cells import SharedStrings, check_size, sheet_escape
from tablemill.engine.writers.xlsx.styles import Styles

NAMESPACES = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{RELATIONSHIPS}"'
MAIN = Part("workbook.xml", "spreadsheetml.sheet.main", "officeDocument")
STYLES = Part("styles.xml", "spreadsheetml.styles", "styles")
STRINGS = Part("sharedStrings.xml", "spreadsheetml.sharedStrings", "sharedStrings")
WIDEST_COLUMN = 255  # characters
LONGEST_TITLE = 120  # a page's header holds 255 characters, and each & is doubled


class Worksheet(NamedTuple):
    name: str  # holds nothing that XML or a reference would need escaped
    widths: Sequence[float]  # in characters
    rows: Iterable[Sequence[str]]  # each cell's XML after `<c r="B2"`
    n_rows: int | None = None  # if it is known before they are read
    header_rows: int = 0  # these stay in view, and are printed on each page
    merges: Sequence[str] = ()
    title: str | None = None  # printed at the top of each page
    heights: Mapping[int, float] = {}  # points, for the rows that do not fit themselves


class Workbook:
    """An Excel file to which exactly `n_sheets` sheets are added."""

    def __init__(self, n_sheets: int = 1) -> None:
        self.styles, self.strings = Styles(), SharedStrings()
        self._sheets: list[tuple[str, int]] = []
        self._package = Package(_fixed_parts(n_sheets))

    def add(self, sheet: Worksheet) -> None:
        self._sheets.append((sheet.name, sheet.header_rows))
        self._add_part(_sheet_part(len(self._sheets)), "worksheet", _sheet_xml(sheet))

    def packed(self) -> bytes:
        self._add_part(MAIN, "workbook", [_workbook_xml(self._sheets)])
        self._add_part(STYLES, "styleSheet", [self.styles.xml()])
        self._add_part(STRINGS, "sst", self.strings.xml())
        return self._package.finish()

    def _add_part(self, part: Part, tag: str, content: Iterable[str]) -> None:
        xml = chain([f"{DECLARATION}<{tag} {NAMESPACES}>"], content, [f"</{tag}>"])
        self._package.add(f"xl/{part.name}", encoded(xml))


def _sheet_xml(sheet: Worksheet) -> Iterator[str]:
    check_size(sheet.n_rows or 0, len(sheet.widths))
    letters = list(map(column_letters, range(len(sheet.widths))))
    extent = f'<dimension ref="A1:{letters[-1]}{sheet.n_rows}"/>' if sheet.n_rows else ""
    yield f"{extent}{_view(sheet.header_rows)}{_columns(sheet.widths)}<sheetData>"
    for number, cells in enumerate(sheet.rows, start=1):
        check_size(number, 0)
        row = str(number)
        placed = [f'<c r="{col}{row}"{cell}' for col, cell in zip(letters, cells, strict=True)]
        points = sheet.heights.get(number - 1)
        height = f' ht="{points:.1f}" customHeight="1"' if points else ""
        yield f'<row r="{row}"{height}>{"".join(placed)}</row>'
    yield f"</sheetData>{_merges(sheet.merges)}{_title(sheet.title)}"


def _view(header_rows: int) -> str:
    pane = (
        f'<pane ySplit="{header_rows}" topLeftCell="A{header_rows + 1}" '
        'activePane="bottomLeft" state="frozen"/>'
    )
    view = f'<sheetView workbookViewId="0">{pane if header_rows else ""}</sheetView>'
    return f"<sheetViews>{view}</sheetViews>"


def _columns(widths: Sequence[float]) -> str:
    columns = "".join(
        f'<col min="{col}" max="{col}" width="{min(width, WIDEST_COLUMN):.2f}" customWidth="1"/>'
        for col, width in enumerate(widths, start=1)
    )
    return columns and f"<cols>{columns}</cols>"


def _merges(ranges: Sequence[str]) -> str:
    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in ranges)
    return merges and f'<mergeCells count="{len(ranges)}">{merges}</mergeCells>'


def _title(title: str | None) -> str:
    if not title:
        return ""
    centred = sheet_escape("&C" + title[:LONGEST_TITLE].replace("&", "&&"))
    return f"<headerFooter><oddHeader>{centred}</oddHeader></headerFooter>"


def _workbook_xml(sheets: Sequence[tuple[str, int]]) -> str:
    """List the sheets, given each one's name and number of header rows."""
    listed = "".join(
        f'<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>'
        for number, (name, _) in enumerate(sheets, start=1)
    )
    titles = "".join(
        f'<definedName name="_xlnm.Print_Titles" localSheetId="{index}">'
        f"'{name}'!$1:${header_rows}</definedName>"
        for index, (name, header_rows) in enumerate(sheets)
        if header_rows
    )
    return (
        f"<bookViews><workbookView/></bookViews><sheets>{listed}</sheets>"
        f"{titles and f'<definedNames>{titles}</definedNames>'}"
    )


@lru_cache(maxsize=16)
def _fixed_parts(n_sheets: int) -> bytes:
    parts = [*map(_sheet_part, range(1, n_sheets + 1)), STYLES, STRINGS, THEME]
    files = listings("xl", MAIN, parts) | {f"xl/{THEME.name}": (DECLARATION + theme_xml()).encode()}
    return pack_parts(files)


def _sheet_part(number: int) -> Part:
    return Part(f"worksheets/sheet{number}.xml", "spreadsheetml.worksheet", "worksheet")
