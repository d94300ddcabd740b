"""Add and remove a document's corrections, and show their result in the store at once.

An entry is a dict such as `{"kind": "header", "table": 1, "rows": 2}`.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import tomlkit
from duckdb import DuckDBPyConnection
from filelock import FileLock
from tomlkit.items import Whitespace

from tablemill import sql
from tablemill.jobs.corrections import (
    HASH_DIGITS,
    Action,
    Correction,
    add_correction,
    checked_correction,
    corrections_text,
    parse_corrections,
    read_corrections,
)
from tablemill.jobs.errors import JobError
from tablemill.jobs.outputs.files import write_whole
from tablemill.jobs.stages.edits import RESULT_COLUMNS, result_of, start_of, table_at
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import FORMAT_VERSION, BusyError, Store
from tablemill.jobs.workers.one_document import redo_document

Entry = Mapping[str, Any]

BUSY = "Saved. A run is using the store, so the next run will apply it."


class Outcome(NamedTuple):
    is_applied: bool  # or else it is only saved, and waits for the next run
    message: str
    unapplied: Sequence[str] = ()  # a line for each of the document's entries that has no effect

    def __str__(self) -> str:
        return self.message


class Document(NamedTuple):
    doc_id: str
    root: str
    path: str
    sha256: str
    names: list[str]

    def owns(self, found: Correction) -> bool:
        return found.document in self.names and found.fits(self.sha256)


def entries(store: Store, doc_id: str) -> list[dict[str, Any]]:
    """List the entries for this version of a document, each with its table's number now."""
    by_name = read_corrections(store.corrections)
    if not by_name:
        return []
    check_mendable(store)
    with open_catalog(store) as db:
        document = _document(db, doc_id)
        return [*_listed(db, document, by_name).values()] if document else []


def mend(store: Store, doc_id: str, add: Sequence[Entry], remove: Sequence[Entry]) -> Outcome:
    """Save a document's entries, and redo it. One that decides a thing anew replaces the old."""
    check_mendable(store)
    with FileLock(store.corrections_lock), open_catalog(store) as db:
        if not (document := _document(db, doc_id)):
            raise JobError(f"The store has no converted document {doc_id!r}. Run the job first.")
        text = corrections_text(store.corrections)
        listed = _listed(db, document, parse_corrections(text, store.corrections))
        try:
            kept = _revised(db, document, listed, add, remove)
        except ValueError as error:
            raise JobError(f"The correction of {document.path} is not saved: {error}.") from None
        text = _rewritten(text, set(listed) - set(kept), [c for c in kept if c not in listed])
        parse_corrections(text, store.corrections)  # never save what would stop a run
        write_whole(store.corrections.resolve(), text.encode())
    try:
        obstacle, unapplied = redo_document(store, doc_id)
    except BusyError:
        return Outcome(False, BUSY)
    if obstacle:
        return Outcome(False, f"Saved, but not applied: {obstacle}.", unapplied)
    return Outcome(True, "; ".join(["Saved", *unapplied]) + ".", unapplied)


def check_mendable(store: Store) -> None:
    if store.format_version() < FORMAT_VERSION:
        raise JobError(
            f"An earlier release made the store {store.folder}, so its tables cannot be mended "
            "yet. Run the job once, or leave out --serve."
        )


def _document(db: DuckDBPyConnection, doc_id: str) -> Document | None:
    found = db.execute(sql.text("store/corrected_one"), {"doc_id": doc_id}).fetchall()
    return Document(doc_id, *found[0]) if found else None


def _listed(
    db: DuckDBPyConnection, document: Document, by_name: Mapping[str, Sequence[Correction]]
) -> dict[Correction, dict[str, Any]]:
    named = (found for name in document.names for found in by_name.get(name, ()))
    own = list(filter(document.owns, named))
    starts = {found.start for found in own if found.start}
    numbers = {start: table_at(db, document.doc_id, start) for start in starts}
    listed = {found: {"kind": str(found.action), **found.fields} for found in own}
    for found, entry in listed.items():
        if found.start:
            entry["table"] = numbers[found.start] or found.table
    return listed


def _revised(
    db: DuckDBPyConnection,
    document: Document,
    listed: Mapping[Correction, Entry],
    add: Sequence[Entry],
    remove: Sequence[Entry],
) -> list[Correction]:
    kept = [found for found in listed if not any(_names(one, listed[found]) for one in remove)]
    for entry in add:
        new = _completed(db, document, entry)
        same = [old for old in listed if new.table and _is_redecided(listed[old], old, new)]
        if same and new.action is Action.CELL:
            new = new._replace(was=same[0].was)
        is_reversal = new.action in (Action.JOIN, Action.SPLIT)
        same += [old for old in kept if is_reversal and new.contradicts(old)]
        kept = [old for old in kept if old not in same]
        add_correction(new, kept)
    return kept


def _names(wanted: Entry, entry: Entry) -> bool:
    """Tell whether `wanted` names an entry. It may lack the keys that `mend` fills in."""
    filled_in = {"was", "result"} | ({"table"} if "start" in wanted else {"start"})
    return all(wanted.get(key) == entry.get(key) for key in {*wanted, *entry} - filled_in)


def _is_redecided(entry: Entry, old: Correction, new: Correction) -> bool:
    if (old.action, entry.get("table"), old.row, old.col) != (
        new.action,
        new.table,
        new.row,
        new.col,
    ):
        return False
    is_same_page = not (old.start and new.start) or old.start[0] == new.start[0]
    if new.action is Action.DROP:  # a dropped table's number is not kept up to date
        return old.start == new.start
    return is_same_page and new.was in (old.was, old.text)


def _completed(db: DuckDBPyConnection, document: Document, entry: Entry) -> Correction:
    """Check an entry against the catalog, and fill in `start`, `was` and `result`."""
    if entry.get("kind") not in list(Action):
        raise ValueError(f"its kind must be one of {', '.join(Action)}")
    action, fields = Action(entry["kind"]), {k: v for k, v in entry.items() if k != "kind"}
    blank = {Action.CELL: {"was": ""}, Action.CHECKED: {"result": ""}}.get(action, {})
    names = {"document": document.names[0], "sha256": document.sha256[:HASH_DIGITS]}
    new = checked_correction(action, blank | fields | names)
    if not new.table or new.start:  # one with a `start` was saved before, and is put back
        return new
    table_id = f"{document.doc_id}-{new.table}"
    table = db.sql("from tables where table_id = ?", params=[table_id]).to_arrow_table()
    if not table:
        raise ValueError(f"it has no table {new.table}")
    [size] = table.select(["n_rows", "n_cols"]).to_pylist()
    if new.row + new.row_span > size["n_rows"] or new.col + new.col_span > size["n_cols"]:
        raise ValueError(f"the {new} reaches outside that table")
    if action is Action.HEADER and new.rows >= size["n_rows"]:
        raise ValueError("a header must leave a row for the table's body")
    if action is Action.CELL:
        cell = "select text from cells where table_id = ? and row = ? and col = ?"
        if not (found := db.execute(cell, [table_id, new.row, new.col]).fetchall()):
            raise ValueError(f"the {new} lies inside a merged cell; name that cell's first slot")
        new = new if "was" in fields else new._replace(was=found[0][0])
    if action is Action.CHECKED:
        cells = f"select {', '.join(RESULT_COLUMNS)} from cells where table_id = ?"
        new = new._replace(
            result=result_of(table, db.sql(cells, params=[table_id]).to_arrow_table())
        )
    start = start_of(db, table_id)
    return new._replace(start=(int(start[0]), start[1], start[2]) if start else None)


def _rewritten(text: str, removed: set[Correction], added: Sequence[Correction]) -> str:
    """Change the file's entries, and keep its comments, also those beside a removed entry."""
    if removed:
        pieces = _pieces(text)
        text = "".join(
            _comments_of(piece) if _is_among(piece, removed) else piece for piece in pieces
        )
    kept = text.strip("\n") and text.rstrip("\n") + "\n"
    return "\n".join(filter(None, [kept, *map(Correction.as_toml, added)]))


def _pieces(text: str) -> Iterator[str]:
    """Cut the file before each entry. tomlkit would move entries of one kind together."""
    piece = ""
    for part in re.split(r"(?m)^(?=[ \t]*\[\[)", text):
        piece += part
        with suppress(tomllib.TOMLDecodeError):  # that cut lay inside a long text
            tomllib.loads(piece)
            yield piece
            piece = ""


def _is_among(piece: str, corrections: set[Correction]) -> bool:
    return any(
        checked_correction(Action(kind), fields) in corrections
        for kind, tables in tomllib.loads(piece).items()
        for fields in tables
    )


def _comments_of(piece: str) -> str:
    parsed = tomlkit.parse(piece)
    if not piece.lstrip().startswith("[["):
        raise JobError("That entry is not written under [[...]]. Remove it from the file by hand.")
    [[table]] = parsed.values()
    items = [table, *(item for _, item in table.value.body)]
    comments = (item.trivia.comment for item in items if not isinstance(item, Whitespace))
    return "".join(f"{comment}\n" for comment in comments if comment)
