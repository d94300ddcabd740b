"""What a workbook states besides its values, and the step that adds it to a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.addresses import cell_address
from tablemill.engine.arrays import Array
from tablemill.engine.sheets.readers.number_formats import GENERAL, find_codes, shown_texts
from tablemill.engine.sheets.readers.packing import spell_texts
from tablemill.engine.sheets.readers.rich_text import Font, RichCells, spell_runs
from tablemill.engine.sheets.sheet import NUMBER, TEXT, Sheet, Tab, cell_texts, text_arrays
from tablemill.engine.style import NO_COLOR, WHITE


class Style(NamedTuple):
    is_bold: bool = False
    fill: int = NO_COLOR
    indent: int = 0
    number_format: str = GENERAL
    is_underlined: bool = False
    is_struck: bool = False
    is_raised: bool = False


class Formatting(NamedTuple):
    """A sheet's formatting. Rows and columns count from 0."""

    styles: Sequence[Style]  # a cell that is not listed has the first
    cells: Array  # one row each: row, col, index of its style
    rows: Array  # one row each: row, outline level, whether it is hidden
    hidden_cols: Sequence[int]
    n_frozen_rows: int
    unsaved: Sequence[tuple[int, int]] = ()  # the formulas that have no saved result
    tables: Sequence[Sequence[int]] = ()  # as in `Sheet`
    merges: Sequence[Sequence[int]] | None = None  # or else calamine is asked for them
    printed: Sequence[str | None] = ()  # the text of each of `cells`, where the file holds it
    rich: RichCells | None = None  # the cells in which a part may be struck out or raised


def as_rows(records: Sequence[Sequence[int]], width: int) -> Array:
    return np.array(records, np.int32).reshape(-1, width)


def formatted(tab: Tab, stated: Formatting) -> Tab:
    sheet, styles = tab.sheet, [*stated.styles] or [Style()]
    listed = _find(_keys(sheet.rows, sheet.cols), _keys(stated.cells[:, 0], stated.cells[:, 1]))
    style_of = np.append(stated.cells[:, 2], np.int32(0))[listed]
    style_of[(style_of < 0) | (style_of >= len(styles))] = 0
    is_bold, fills, indents, formats, underlined, struck, _ = map(
        np.array, zip(*styles, strict=True)
    )
    rows, levels, is_hidden = stated.rows.T
    sheet = sheet._replace(
        merges=np.concatenate([sheet.merges, as_rows(stated.merges or (), 4)]),
        is_bold=is_bold[style_of],
        is_underlined=underlined[style_of],
        is_struck=struck[style_of],
        fills=np.where(fills == WHITE, NO_COLOR, fills).astype(np.int32)[style_of],
        indents=indents.astype(np.uint8)[style_of],
        levels=np.append(levels, 0).astype(np.uint8)[_find(sheet.rows, rows)],
        hidden_rows=np.unique(rows[is_hidden > 0]),
        hidden_cols=np.unique(np.array(stated.hidden_cols, np.int32)),
        frozen_rows=np.arange(min(stated.n_frozen_rows, sheet.rows.max(initial=0)), dtype=np.int32),
        tables=as_rows(stated.tables, 5),
    )
    if stated.rich:
        sheet = _with_rich_text(sheet, stated.rich, styles, style_of)
    tab = tab._replace(sheet=sheet, doubt=_unsaved_doubt(tab.name, stated.unsaved))
    is_formatted = (sheet.kinds == NUMBER) & (formats != GENERAL)[style_of]
    if not is_formatted.any():
        return tab
    formats, format_of = np.unique(formats, return_inverse=True)
    format_of = format_of[style_of[is_formatted]]
    numbers = cell_texts(sheet).filter(is_formatted).cast(pa.float64()).to_numpy()
    if stated.printed:
        texts = pa.array([*stated.printed, None], pa.large_string()).take(listed[is_formatted])
    else:
        texts = shown_texts(numbers, formats.tolist(), format_of)
    return tab._replace(
        sheet=_with_codes(sheet, is_formatted, find_codes(numbers, texts, format_of)),
        shown=texts.take(pa.array(np.cumsum(is_formatted) - 1, mask=~is_formatted)),
    )


def _with_rich_text(sheet: Sheet, rich: RichCells, styles: list[Style], style_of: Array) -> Sheet:
    places, runs = as_rows(list(rich), 2), list(rich.values())
    listed = _find(_keys(sheet.rows, sheet.cols), _keys(places[:, 0], places[:, 1]))
    is_rich = (listed < len(runs)) & (sheet.kinds == TEXT)
    fonts = [Font(style.is_struck, style.is_raised) for style in styles]
    spelled = [
        spell_runs([(text, font.over(fonts[style])) for text, font in runs[index]])
        for index, style in zip(listed[is_rich], style_of[is_rich], strict=True)
    ]
    is_struck = sheet.is_struck.copy()
    is_struck[is_rich] = [is_all_struck for _, is_all_struck in spelled]
    own = spell_texts(np.array([text for text, _ in spelled], object))
    utf8, offsets = text_arrays(pc.replace_with_mask(cell_texts(sheet), is_rich, own))
    return sheet._replace(utf8=utf8, offsets=offsets, is_struck=is_struck)


def _with_codes(sheet: Sheet, is_formatted: Array, is_code: Array) -> Sheet:
    kinds = sheet.kinds.copy()
    kinds[np.flatnonzero(is_formatted)[is_code]] = TEXT
    return sheet._replace(kinds=kinds)


def _keys(rows: Array, cols: Array) -> Array:
    return np.asarray(rows.astype(np.int64) << 32 | cols)


def _find(wanted: Array, keys: Array) -> Array:
    """Return the index of each wanted key, or the number of keys for one that is missing."""
    if not len(keys):
        return np.zeros(len(wanted), np.uint8)
    order = np.argsort(keys, kind="stable")
    nearest = order.take(np.searchsorted(keys[order], wanted), mode="clip")
    return np.where(keys[nearest] == wanted, nearest, len(keys))


def _unsaved_doubt(name: str, unsaved: Sequence[tuple[int, int]]) -> str | None:
    if not unsaved:
        return None
    return (
        f"sheet {name!r} has formulas with no saved result ({len(unsaved)}, the first in "
        f"{cell_address(*unsaved[0])}); open the workbook in a spreadsheet program, "
        "recalculate it and save it"
    )
