"""The write stage of `run`, `write` and `convert`: turn a document's tables into its files."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pyarrow as pa

from tablemill.engine.writers.manifest import write_tables_json
from tablemill.engine.writers.table import TableRecord
from tablemill.jobs.options import FORMATS, Options
from tablemill.jobs.outputs.files import (
    BLOCKED,
    MANIFEST,
    RECEIPTS,
    Receipts,
    own_files,
    table_file,
    update_folder,
    write_lone_file,
)
from tablemill.jobs.outputs.formats import needs_readings, render, why_not_in_word
from tablemill.jobs.stages.hidden import check_marked, without_hidden
from tablemill.jobs.stages.table_records import table_records

SINGLE_PATHS = {extension: f"tables.{extension}" for extension in FORMATS}


class TableChoice(NamedTuple):
    """The tables of a document to write again, while its other files stay."""

    numbers: Set[int]
    single: bool  # all in one file


class KeptFiles(NamedTuple):
    edited: list[str]  # kept in place of their new versions
    spared: Set[str]  # outside the choice, and so not looked at


class FoundFormats(NamedTuple):
    """The formats of tablemill's files in a document's folder, whichever command wrote them."""

    per_table: Set[str] = frozenset()
    single: Set[str] = frozenset()

    @classmethod
    def of(cls, folder: Path) -> "FoundFormats":
        try:
            names = {
                name for name in Receipts(folder / RECEIPTS).names if (folder / name).is_file()
            }
        except BLOCKED:  # writing reports it
            return cls()
        per_table = {PurePosixPath(name).suffix[1:] for name in names if name.startswith("tables/")}
        return cls(per_table, {key for key, path in SINGLE_PATHS.items() if path in names})


def with_formats(options: Options, more: Set[str]) -> Options:
    added = [name for name in FORMATS if name in more and name not in options.formats]
    return replace(options, formats=(*options.formats, *added)) if added else options


def tables_by_document(
    relations: Mapping[str, pa.Table], doc_ids: Iterable[str], options: Options
) -> Iterator[tuple[str, list[TableRecord]]]:
    """Yield each document's id and tables. Those of `doc_ids` that have no table come last."""
    tableless = dict.fromkeys(doc_ids)
    shown = relations if options.include_hidden else without_hidden(relations)
    for doc_id, tables in table_records(shown, needs_readings(options)):
        tableless.pop(doc_id, None)
        yield doc_id, tables
    yield from ((doc_id, []) for doc_id in tableless)


def write_folder(
    folder: Path,
    source: str,
    tables: Sequence[TableRecord],
    options: Options,
    *,
    choice: TableChoice | None = None,
    other_files: Mapping[str, bytes] | None = None,
    spared: Set[str] = frozenset(),
    single_formats: Set[str] = frozenset(),
) -> KeptFiles:
    """Bring the folder of the document at the path `source` up to date.

    Without a choice, every table is written and tablemill's older files are deleted, but `spared`.
    In `single_formats`, all the tables are also written into one file.
    """
    check_marked(source, tables)
    shown = _with_rows(tables)
    chosen = [table for table in shown if choice is None or table.number in choice.numbers]
    if choice and choice.single:
        files = _single_files(source, chosen, {*options.formats}, options)
    else:
        files = _table_files(source, chosen, options)
        files |= _single_files(source, chosen, single_formats, options)
    if choice:
        spared = own_files(folder, among=_files_of(shown)) - files.keys()
    if options.formats or single_formats:
        name = source.rpartition("/")[2]
        files |= _manifest(name, tables, files.keys() | spared, chosen, options)
    contents = {**(other_files or {}), **files}
    return KeptFiles(update_folder(folder, contents, options.force, spared), spared)


def write_lone_files(
    output: Path, source: str, tables: Sequence[TableRecord], options: Options
) -> None:
    """Write all the tables into one file for each format."""
    shown = _with_rows(tables)
    for extension, path in lone_files(output, options.formats).items():
        write_lone_file(path, [render(shown, extension, options, source)], options.force)


def lone_files(output: Path, formats: Sequence[str]) -> dict[str, Path]:
    """Return the path for each format. Several formats share the name of `output`."""
    if len(formats) == 1 or output.is_dir():
        return {formats[0]: output}
    stem = output.stem if output.suffix[1:].lower() in formats else output.name
    return {extension: output.with_name(f"{stem}.{extension}") for extension in formats}


def _with_rows(tables: Sequence[TableRecord]) -> list[TableRecord]:
    """Drop the tables that are hidden whole. Only tables.json lists those."""
    return [table for table in tables if table.n_rows]


def _table_files(source: str, tables: Sequence[TableRecord], options: Options) -> dict[str, bytes]:
    return {
        _table_path(table, extension): render([table], extension, options, source)
        for table in tables
        for extension in options.formats
        if extension != "docx" or not why_not_in_word(table, options)
    }


def _single_files(
    source: str, tables: Sequence[TableRecord], formats: Set[str], options: Options
) -> dict[str, bytes]:
    options = with_formats(options, formats)
    return {
        SINGLE_PATHS[extension]: render(tables, extension, options, source)
        for extension in formats
        if tables
    }


def _files_of(tables: Sequence[TableRecord]) -> set[str]:
    """List every path at which these tables could lie."""
    paths = {_table_path(table, extension) for table in tables for extension in FORMATS}
    return paths.union(SINGLE_PATHS.values()) if tables else set()


def _manifest(
    name: str,
    tables: Sequence[TableRecord],
    present: Container[str],
    in_single: Iterable[TableRecord],
    options: Options,
) -> dict[str, bytes]:
    """Make tables.json. It names a table's own file if one is present, in the first of FORMATS."""
    single = next((path for path in SINGLE_PATHS.values() if path in present), None)
    fallbacks = {table.number: single for table in in_single}
    listed = [_own_file(table, present) or fallbacks.get(table.number) for table in tables]
    notes = {table.number: note for table in tables if (note := _note(table, present, options))}
    return {MANIFEST: write_tables_json(name, tables, listed, notes)}


def _note(table: TableRecord, present: Container[str], options: Options) -> str:
    too_long = None if _table_path(table, "docx") in present else why_not_in_word(table, options)
    return " ".join(filter(None, [table.left_out, too_long]))


def _own_file(table: TableRecord, present: Container[str]) -> str | None:
    paths = (_table_path(table, extension) for extension in FORMATS)
    return next((path for path in paths if path in present), None)


def _table_path(table: TableRecord, extension: str) -> str:
    return table_file(table.number, extension)
