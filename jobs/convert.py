"""Take one document through the same stages as a run, without a store."""

import os
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import NamedTuple

import duckdb
import pyarrow as pa

from tablemill.engine.file_types import is_spreadsheet
from tablemill.engine.writers.table import FormatLimitError, TableRecord
from tablemill.jobs.errors import ConversionError, JobError
from tablemill.jobs.interpreter import collector_paused
from tablemill.jobs.maps.headers import is_amount
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.formats import check_template
from tablemill.jobs.parser.messages import Failure, Parsed
from tablemill.jobs.parser.supervisor import parse
from tablemill.jobs.query import table as public
from tablemill.jobs.stages.derive import derive, get_ready
from tablemill.jobs.stages.extract import check_reading_inputs, describe_flaws, reject_unread
from tablemill.jobs.stages.identity import document_id
from tablemill.jobs.stages.memory import out_of_memory
from tablemill.jobs.stages.relations import to_arrow
from tablemill.jobs.stages.table_records import (
    cells_by_table,
    decimals,
    records_of,
    table_records,
)
from tablemill.jobs.stages.write import (
    lone_files,
    tables_by_document,
    write_folder,
    write_lone_files,
)
from tablemill.jobs.user_files import MAX_NAME_BYTES, as_text, clipped
from tablemill.jobs.workers.job import THREADS_ALONE


class Conversion(NamedTuple):
    tables: Sequence[TableRecord]
    n_pages: int
    warning: str | None  # about pages that failed or need OCR


def derive_document(
    file: Path, options: Options, keep: Collection[str] = ("tables", "cells", "issues")
) -> tuple[dict[str, pa.Table], Parsed]:
    """Parse one file. Returns its relations of `keep`, and the parser's reply."""
    check_reading_inputs(options)
    if options.pages and is_spreadsheet(file.name):
        raise ConversionError(f"{as_text(file)}: a spreadsheet has no pages; leave out --pages")
    with ThreadPoolExecutor(1) as meanwhile:
        db = meanwhile.submit(get_ready)
        reply = reject_unread(parse(file.absolute(), options.anchored()))
    if isinstance(reply, Failure):
        raise ConversionError(f"{as_text(file)}: {reply.error}")
    assert isinstance(reply, Parsed)
    doc_id = document_id(file.parent.resolve(), file.name)
    extracted = to_arrow([(doc_id, part) for part in reply.parts])
    try:
        derived = derive(
            extracted,
            options.language_model,
            keep,
            max_memory=options.max_memory,
            n_threads=THREADS_ALONE,
            db=db.result(),
        )
    except duckdb.OutOfMemoryException as error:
        raise ConversionError(f"{as_text(file)}: {out_of_memory(options).error}") from error
    return derived, reply


def read_tables(file: Path, options: Options) -> Conversion:
    derived, reply = derive_document(file, options, keep=("tables", "cells"))
    tables = [table for _, found in tables_by_document(derived, (), options) for table in found]
    return Conversion(tables, reply.n_pages, describe_flaws(reply))


def convert(file: Path, output: Path, as_folder: bool, options: Options) -> Conversion:
    """Write a file in each format, or a folder with tables.json and each table's files."""
    for path in [output] if as_folder else lone_files(output, options.formats).values():
        _check_output(file, path, as_folder)
    check_template(options.layout)
    conversion = read_tables(file, options)
    try:
        if as_folder:
            _write_folder(output, as_text(file.name), conversion.tables, options)
        else:
            write_lone_files(output, as_text(file.name), conversion.tables, options)
    except FormatLimitError as error:
        raise ConversionError(f"{as_text(file)}: {error}") from error
    return conversion


def default_output(file: Path, as_folder: bool, extension: str) -> Path:
    """Name the output beside the source.

    It is never `<stem>.docx`, which is often the original that the PDF was printed from.
    """
    ending = "_tables" if as_folder else f"_tables.{extension}"
    room = MAX_NAME_BYTES - len("_tables.docx")  # no ending is longer
    stem = file.stem if len(os.fsencode(file.stem)) <= room else clipped(as_text(file.stem), room)
    return file.with_name(stem + ending)


def _check_output(file: Path, output: Path, as_folder: bool) -> None:
    if not output.exists():
        return
    if output.samefile(file):
        raise JobError(f"The output {output} is the source itself. Name another with -o.")
    if output.is_dir() and not as_folder:
        raise JobError(f"The output {output} is a folder. Name a file, or add --dir.")
    if as_folder and not output.is_dir():
        raise JobError(f"The output {output} is a file, and --dir writes a folder. Name another.")


def _write_folder(folder: Path, name: str, tables: Sequence[TableRecord], options: Options) -> None:
    if edited := write_folder(folder, name, tables, options).edited:
        raise JobError(
            f"Kept {', '.join(edited)} in {folder}: edited, or not written by tablemill. "
            "The other files are up to date; --force replaces these too."
        )


def tables_of(derived: Mapping[str, pa.Table]) -> public.Tables:
    """Turn one document's relations into the tables that `tablemill.read` returns."""
    stored = [
        each.name for each in fields(public.Table) if each.name in derived["tables"].column_names
    ]
    facts = derived["tables"].select(stored).to_pylist()
    cells = cells_by_table(derived["cells"], _cells)
    printed = (table for _, tables in table_records(derived) for table in tables)
    with collector_paused():
        return public.Tables(
            public.Table(**row, cells=[*next(cells)], _printed=next(printed), _is_amount=_is_amount)
            for row in facts
        )


@cache
def _is_amount(column: str) -> bool:
    return is_amount(column, [column])


def _cells(batch: pa.RecordBatch) -> list[public.Cell]:
    columns = (
        decimals(batch[name]) if name == "value" else batch[name].to_pylist()
        for name in public.Cell._fields
    )
    return records_of(public.Cell, columns)
