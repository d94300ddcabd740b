"""Parse again only the pages whose areas were corrected, and keep a document's other rows.

A page's rows, and their ids, depend on no other page. So the result is that of a full parse.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from tablemill.engine.arrays import Array
from tablemill.jobs.parser.messages import Parsed
from tablemill.jobs.parser.supervisor import parse
from tablemill.jobs.stages.relations import ID_BITS, SCHEMAS, to_arrow
from tablemill.jobs.store.layout import as_duckdb_sees
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import corrections_stamp, remarked_pages
from tablemill.jobs.workers.correcting import note_unheeded
from tablemill.jobs.workers.job import Job
from tablemill.jobs.workers.stored import StoredDocument, read_stored, restated, try_to_finish


def redo_marked_pages(ledger: Ledger, job: Job, doc_id: str) -> None:
    """Make a document's new shard and outputs. Do nothing where only a full parse can tell."""
    query = "select * exclude (edited), 'derive' as redone from ledger.documents where doc_id = ?"
    [entry] = ledger.db.sql(query, params=[doc_id]).to_arrow_table().to_pylist()
    attempt = restated(entry, ledger)
    source, stored_rows = attempt.source, entry["recipe"]["rows"]
    scans = job.recipe.scans if stored_rows.endswith(job.recipe.scans) else ""
    rows = job.recipe.rows + corrections_stamp(source.corrections) + scans
    changed = remarked_pages(stored_rows, rows)
    pages = [page for page in changed if page <= (attempt.n_pages or 0)]
    # Records are read from lines that are not stored.
    if not pages or attempt.status == "failed" or job.templates_for(source):
        return
    options = replace(job.options, pages=tuple(range(page, page + 1) for page in pages))
    reply = parse(Path(source.root, source.path), options, corrections=source.corrections)
    if not isinstance(reply, Parsed) or reply.sha256 != attempt.sha256:
        return

    shard = as_duckdb_sees(ledger.store).shards / entry["shard"]
    fresh = to_arrow([(doc_id, part) for part in reply.parts])
    stored = read_stored(shard, ["pages"], [StoredDocument(attempt, doc_id)])["pages"]
    # The document's own status sums up those of its pages.
    if _outcomes(stored.filter(np.isin(stored["page"], pages))) != _outcomes(fresh["pages"]):
        return
    attempt = note_unheeded(attempt, reply.parts, changed)
    attempt = attempt._replace(stored_recipe=entry["recipe"] | {"rows": rows})
    try_to_finish(shard, [StoredDocument(attempt, doc_id)], job, partial(_spliced, fresh, pages))


def _outcomes(pages: pa.Table) -> list[dict[str, str]]:
    return list(pages.select(["status", "reason"]).to_pylist())


def _spliced(
    fresh: dict[str, pa.Table], pages: Collection[int], stored: dict[str, pa.Table]
) -> dict[str, pa.Table]:
    """Put the fresh rows of these pages in place of the stored ones."""
    spliced = dict(stored)
    for name in SCHEMAS.keys() - {"bookmarks"}:  # which no correction changes
        others = stored[name].filter(~np.isin(_page_numbers(stored[name]), list(pages)))
        rows = pa.concat_tables([others, fresh[name].cast(others.schema)])
        spliced[name] = rows.take(np.argsort(_page_numbers(rows), kind="stable"))
    return spliced


def _page_numbers(rows: pa.Table) -> Array:
    if "page" in rows.column_names:
        return np.asarray(rows["page"])
    return np.asarray(rows["cell_id"].to_numpy() >> 2 * ID_BITS)
