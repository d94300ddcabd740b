"""Cut a sheet into blocks: tables, key-value pairs, text and junk."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.tables.rules import unite
from tablemill.engine.sheets import ranges as r
from tablemill.engine.sheets.layout import arrange_tables
from tablemill.engine.sheets.links import MAX_BLANKS, distance, find_groups, find_links, flatten
from tablemill.engine.sheets.lists import is_key_line, lone_list
from tablemill.engine.sheets.sheet import Block, Sheet
from tablemill.engine.sheets.surroundings import LEFT, NONE, RIGHT, UP, Surroundings, survey
from tablemill.models.runtime import Classifier, shipped

Model = Callable[[Array], Array]
MAX_PAIRS = 20  # rows of two columns without colons; more are a table
MIN_TEXT_LENGTH = 10  # characters in a cell; a shorter stray is junk


class Proposal(NamedTuple):
    around: Surroundings
    ranges: Array  # those that have the shape of a table, none overlapping another


def find_blocks(sheet: Sheet, link_model: Path | None = None) -> list[Block]:
    """Cut a sheet into blocks, with the shipped link model or one from `train sheets`."""
    links = shipped("sheets/links")
    if link_model:  # a parser can outlive the training of a new one
        links = own_model(link_model, link_model.stat().st_mtime_ns)
    return cut(sheet, links, shipped("sheets/blocks"))


@lru_cache(maxsize=1)
def own_model(path: Path, _modified: int) -> Classifier:
    return Classifier(path.read_bytes())


def propose(sheet: Sheet, link_model: Model) -> Proposal:
    around = survey(sheet)
    links = find_links(sheet, around)
    groups = find_groups(
        len(sheet.rows), links, link_model(links.features)[:, 1].astype(np.float64)
    )
    ranges = r.group_ranges(sheet, groups, np.ones(len(groups), np.bool_))
    return Proposal(around, arrange_tables(sheet, around, ranges))


def cut(sheet: Sheet, link_model: Model, block_model: Model) -> list[Block]:
    """Take the Tables that the workbook defines as they are, and cut the rest with the models."""
    defined = np.ascontiguousarray(sheet.tables[:, :4])
    tables = [Block._make(("table", *own, 1.0)) for own in defined.tolist()]
    if tables:
        sheet = with_only(sheet, r.outside_ranges(sheet, defined))
    if not len(sheet.rows):
        return tables
    around, ranges = propose(sheet, link_model)
    facts = r.describe_ranges(sheet, around, ranges)
    probabilities = block_model(facts)[:, 1]
    is_table = probabilities >= 0.5
    if not tables and not is_table.any():  # a sheet is seldom made for no table at all
        if len(ranges):
            own = facts[likeliest := probabilities.argmax()].tolist()
            is_whole = own[r.OF_SHEET] == 1 and own[r.N_COLS] > 2
            is_table[likeliest] = is_whole or kind_of(own) != "key_value"
        elif column := lone_list(sheet, around):
            tables.append(Block("table", *column, 1.0))
    tables += [
        Block._make(("table", *own, round(probability, 3)))
        for own, probability in zip(
            ranges[is_table].tolist(), probabilities[is_table].tolist(), strict=True
        )
    ]
    return tables + other_blocks(sheet, around, tables)


def other_blocks(sheet: Sheet, around: Surroundings, tables: list[Block]) -> list[Block]:
    taken = np.array([table[1:5] for table in tables], np.int32).reshape(-1, 4)
    rest = other_ranges(sheet, around, r.outside_ranges(sheet, taken))
    facts, tops = r.describe_ranges(sheet, around, rest).tolist(), {table.top for table in tables}
    blocks = []
    for (top, left, bottom, right), own in zip(rest.tolist(), facts, strict=True):
        has_keys = bottom + 1 in tops and is_key_line(sheet, around, top, left, right)
        kind = "key_value" if has_keys else kind_of(own)
        blocks.append(Block(kind, top, left, bottom, right, 1.0))
    return blocks


def with_only(sheet: Sheet, is_kept: Array) -> Sheet:
    lengths = np.diff(sheet.offsets)
    of_cells = ("rows", "cols", "kinds", "fills", "indents", "levels")
    of_font = ("is_bold", "is_underlined", "is_struck")
    return sheet._replace(
        utf8=sheet.utf8[sheet.offsets[0] : sheet.offsets[-1]][np.repeat(is_kept, lengths)],
        offsets=np.append(0, np.cumsum(lengths[is_kept])),
        **{name: getattr(sheet, name)[is_kept] for name in (*of_cells, *of_font)},
    )


def kind_of(facts: list[float]) -> Literal["key_value", "text", "junk"]:
    """Classify a block that is not a table."""
    is_paired = 1.5 <= facts[r.N_CELLS] / facts[r.N_ROWS] <= 2 or facts[r.LABELS] >= 0.3
    has_keys = facts[r.SIDE_LABELS] >= 0.5 or (
        facts[r.N_COLS] == 2
        and facts[r.N_ROWS] <= MAX_PAIRS
        and not facts[r.SIDE_AMOUNTS]
        and not facts[r.NOTES]
    )
    if is_paired and has_keys and facts[r.N_CELLS] > facts[r.N_ROWS]:
        return "key_value"
    return "text" if facts[r.LENGTH] >= MIN_TEXT_LENGTH and facts[r.FIGURES] < 0.5 else "junk"


@kernel
def other_ranges(sheet: Sheet, around: Surroundings, is_free: Array) -> Array:
    """Group the cells outside tables: near ones in a row, and like rows that touch."""
    groups = np.arange(len(is_free))
    for i in range(len(is_free)):
        left, up = around.neighbours[i, LEFT], around.neighbours[i, UP]
        if (
            is_free[i]
            and left != NONE
            and is_free[left]
            and distance(sheet, around, left, i) <= MAX_BLANKS + 1
        ):
            unite(groups, i, left)
        is_under = up != NONE and is_free[up] and sheet.rows[i] - sheet.rows[up] == 1
        if is_free[i] and is_under and is_alone(around, i) == is_alone(around, up):
            unite(groups, i, up)
    return r.group_ranges(sheet, flatten(groups), is_free)


@kernel
def is_alone(around: Surroundings, i: int) -> bool:
    return bool(around.neighbours[i, LEFT] == around.neighbours[i, RIGHT] == NONE)
