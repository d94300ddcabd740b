"""Print a query's result as a table, CSV or JSON, or save it in a file."""

from collections.abc import Callable, Container, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain
from operator import add, sub
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from duckdb import DuckDBPyRelation
from rich.cells import cell_len

from tablemill.engine.writers.csv import csv_field, csv_line
from tablemill.jobs.outputs.files import write_lone_file
from tablemill.jobs.query.values import PLAIN_SPELLERS, QueryResult, as_json, distinct, fetch
from tablemill.jobs.summary import printable

GUTTER = "  "
NUMBERS = {int, float, Decimal}

# Numbers and truths need neither quotes nor disarming.
CSV_SPELLERS = PLAIN_SPELLERS | {
    str: csv_field,
    list: lambda values: csv_field(as_json(values)),
    dict: lambda pairs: csv_field(as_json(pairs)),
}

CHUNK_BYTES = 1 << 20

GROUP_ROWS = 122_880  # as in DuckDB's own files


def table_lines(result: QueryResult, to_right: Container[int] = ()) -> Iterator[str]:
    """Line up columns for a terminal, where a Chinese character is two places wide.

    Numbers stand to the right, and so do the columns in `to_right`.
    """
    rows = [result.columns, *result.rows]
    columns = [
        _padded(column, col in to_right) for col, column in enumerate(zip(*rows, strict=True))
    ]
    for line in zip(*columns, strict=True):
        yield GUTTER.join(line).rstrip() + "\n"


def _padded(column: Sequence[object], to_right: bool) -> list[str]:
    """Return a column's name, a rule and its values, all padded to one width."""
    texts = [PLAIN_SPELLERS[type(value)](value) for value in column]
    if not all(map(str.isprintable, texts)):
        texts = list(map(printable, texts))
    justify = str.ljust if NUMBERS.isdisjoint(map(type, column)) and not to_right else str.rjust
    # How many more characters each text has than places; below 0 for Chinese.
    spares = [0 if text.isascii() else len(text) - cell_len(text) for text in texts]
    width = max(map(sub, map(len, texts), spares))
    name, *values = map(justify, texts, [width + spare for spare in spares])
    return [name, "-" * width, *values]


def csv_lines(result: QueryResult) -> Iterator[str]:
    """Yield CSV in which a document's text never becomes a spreadsheet's formula."""
    for row in chain([result.columns], result.rows):
        yield csv_line([CSV_SPELLERS[type(value)](value) for value in row])


def json_lines(result: QueryResult) -> Iterator[str]:
    """Yield one array of objects, a row to a line."""
    keys, separator = [f"{as_json(key)}: " for key in distinct(result.columns)], "\n"
    yield "["
    for row in result.rows:
        yield f"{separator}{{{', '.join(map(add, keys, map(as_json, row)))}}}"
        separator = ",\n"
    yield "\n]\n"


RENDERERS: dict[str, Callable[[QueryResult], Iterator[str]]] = {
    "table": table_lines,
    "csv": csv_lines,
    "json": json_lines,
}


def save(relation: DuckDBPyRelation, format_name: str, path: Path, force: bool) -> int:
    """Write a result to a file. Returns how many numbers and dates it could hold only as text."""
    if render := RENDERERS.get(format_name):
        write_lone_file(path, map(str.encode, render(fetch(relation))), force)
        return 0
    with TemporaryFile() as file:
        n_kept_as_text = _write_binary(relation, format_name, file)
        file.seek(0)
        write_lone_file(path, iter(partial(file.read, CHUNK_BYTES), b""), force)
    return n_kept_as_text


def _write_binary(relation: DuckDBPyRelation, format_name: str, file: IO[bytes]) -> int:
    """Write xlsx or Parquet, and import only that format's library."""
    if format_name == "xlsx":
        from tablemill.jobs.query.xlsx import write_xlsx

        return write_xlsx(relation, file)

    write_parquet(relation, file)
    return 0


def write_parquet(relation: DuckDBPyRelation, file: IO[bytes]) -> None:
    """Write Parquet through Arrow.

    DuckDB's own writer would turn a sum of integers into a double.
    """
    import pyarrow.parquet as pq  # slow to import

    names = distinct(relation.columns)
    batches = relation.to_arrow_reader(GROUP_ROWS)
    schema = batches.schema.empty_table().rename_columns(names).schema
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch.rename_columns(names))
