"""Tell which document each found file is, so that one that has moved stays the same document.

A file is known by its path; failing that by its full path, under another root; and failing that
by its bytes, if the document that had them is no longer in its place.
"""

import base64
import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import pyarrow as pa

from tablemill.engine.limits import MAX_FILE_BYTES
from tablemill.jobs.outputs.files import BLOCKED, RECORDS_FILE, move_folder
from tablemill.jobs.store.claims import claim_folders
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.user_files import as_text

CHUNK_ROWS = 50_000  # that are held in memory at once

TemplatesFor = Callable[[str], object]  # gives the record templates that apply to a path


def document_id(root: str | Path, path: str) -> str:
    digest = hashlib.sha256(os.fsencode(f"{root}\0{path}")).digest()
    return base64.urlsafe_b64encode(digest).translate(None, b"-_")[:12].decode()


def identify_files(ledger: Ledger, roots: Sequence[Path], templates_for: TemplatesFor) -> None:
    """Give each file of the table `seen` its document, in the table `identified`."""
    ledger.execute("identified")
    if not ledger.value("select count(*) from unidentified"):
        return
    ledger.execute("identity_lists")
    if ledger.value("select count(*) from ledger.documents"):
        ledger.execute("identify_by_location")
        _identify_by_content(ledger)
        _follow_roots(ledger, roots)
        _enter_moves(ledger, templates_for)
    _identify_as_new(ledger)


def hash_files(ledger: Ledger, query: str) -> None:
    """Add the files that a query lists to the table `hashed`. The parser reports bad ones."""
    while files := list(ledger.rows(query, max_bytes=MAX_FILE_BYTES, at_most=CHUNK_ROWS)):
        _insert(ledger, "hashed", [(location, _hash(location)) for (location,) in files])


def _hash(location: bytes) -> str | None:
    with suppress(OSError), open(location, "rb", buffering=0) as file:  # noqa: PTH123 - bytes
        digest = hashlib.sha256()
        while block := file.read(1 << 16):  # file_digest's buffer costs more than a small file
            digest.update(block)
        return digest.hexdigest()
    return None


def _identify_by_content(ledger: Ledger) -> None:
    hash_files(ledger, "maybe_moved")
    unfound = ledger.rows("unfound")
    gone = [(doc_id,) for doc_id, former, location in unfound if _has_left(former, location)]
    _insert(ledger, "vacated", gone)
    for likeness in ("path", "name", "bytes"):  # so that each of several copies stays itself
        if gone and ledger.value("select count(*) from unidentified"):
            ledger.execute("identify_by_content", likeness=likeness)


def _has_left(former: str, location: bytes) -> bool:
    """Tell whether a file is gone from its former place, or that is another way to `location`."""
    try:
        return os.path.samefile(former, location)  # noqa: PTH121 - bytes
    except PermissionError:
        return False
    except OSError:
        return True


def _follow_roots(ledger: Ledger, roots: Sequence[Path]) -> None:
    """Where a whole source has moved, take along its files that were changed or deleted too."""
    named = set(map(as_text, roots))
    for former, root in list(ledger.rows("moved_roots")):
        if root in named and former not in named and _is_vacant(former):
            ledger.execute("identify_by_root", former=former, root=root)
            ledger.execute("move_root", former=former, root=root)


def _is_vacant(folder: str) -> bool:
    try:
        return not any(Path(folder).iterdir())
    except OSError as error:
        return not isinstance(error, PermissionError)


def _enter_moves(ledger: Ledger, templates_for: TemplatesFor) -> None:
    """Move the documents' outputs, and enter their new paths in the ledger."""
    ledger.execute("moves")
    outputs, renamed = ledger.store.output, []
    moves = list(ledger.rows("renamed_outputs"))
    claim_folders(ledger.store, ((doc_id, free) for doc_id, *_, free in moves if free))
    for doc_id, former_path, path, output, free_output in moves:
        new_output = _move_outputs(outputs, output, free_output or output)
        # Records name their document's path and folder, and only the source can give them again.
        has_records = os.path.exists(outputs / new_output / RECORDS_FILE)  # noqa: PTH110
        needs_source = has_records or templates_for(former_path) != templates_for(path)
        renamed.append((doc_id, new_output, needs_source))
    _insert(ledger, "followed", renamed)
    ledger.execute("enter_moves")
    ledger.execute("enter_revised")


def _move_outputs(outputs: Path, former: str, wanted: str) -> str:
    """Move a document's output folder if it can be moved, and return where it now is."""
    try:
        move_folder(outputs / former, outputs / wanted, within=outputs)
    except BLOCKED:
        return former
    return wanted


def _identify_as_new(ledger: Ledger) -> None:
    """Make ids from paths. A document that has moved keeps its id, so that one may be taken."""
    salt, unidentified = "", ledger.db.sql("select location, root, path from unidentified")
    while files := unidentified.limit(CHUNK_ROWS).fetchall():
        ids = [(location, document_id(root, path + salt)) for location, root, path in files]
        ledger.db.execute("truncate proposed")
        _insert(ledger, "proposed", ids)
        [(n_accepted,)] = ledger.rows("identify_as_new")
        salt = "" if n_accepted else salt + "\0"


def _insert(ledger: Ledger, table: str, rows: Sequence[tuple[object, ...]]) -> None:
    if rows:
        columns = {str(n): column for n, column in enumerate(zip(*rows, strict=True))}
        ledger.db.from_arrow(pa.table(columns)).insert_into(table)
