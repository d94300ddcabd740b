"""The publish stage: prune, tidy the shards, and record the run in the next catalog."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from tablemill.jobs.errors import JobError
from tablemill.jobs.stages.discover import SourceSearch, UnreadablePath
from tablemill.jobs.store.erasure import ErasedDocument, ErasureOrder
from tablemill.jobs.store.layout import Workspace, as_duckdb_sees, patterns
from tablemill.jobs.store.ledger import Ledger, compact
from tablemill.jobs.store.shards import ShardDraft, relation_file
from tablemill.jobs.summary import FileProblem, RecordCount, Stopwatch, Summary, counted
from tablemill.jobs.user_files import as_text

MAX_LISTED_PROBLEMS = 200


class Pruned(NamedTuple):
    n_documents: int = 0
    remains: Sequence[FileProblem] = ()


def check_prunable(ledger: Ledger, roots: Sequence[Path]) -> None:
    """Refuse to prune a source without documents: a share that is not mounted looks like one."""
    stocked = {root for (root,) in ledger.db.sql("select distinct root from seen").fetchall()}
    for root in roots:
        if as_text(root) not in stocked:
            raise JobError(
                f"The source {root} holds no documents, so --prune would delete all its data. "
                "Check its mount, or run without --prune."
            )


def prune(ledger: Ledger, search: SourceSearch, force: bool) -> Pruned:
    """Order the documents whose sources are gone to be erased, and delete their outputs."""
    roots = [as_text(root) for root in search.roots]
    spared = [folder.full_path for folder in _offline_folders(ledger, search) + search.unreadable]
    gone = ledger.rows("prune", roots=roots, spared=spared)
    order = ErasureOrder(list(map(ErasedDocument._make, gone)), force)
    return Pruned(len(order.documents), order.begin(ledger))


def _offline_folders(ledger: Ledger, search: SourceSearch) -> list[UnreadablePath]:
    """List the empty folders and broken links that documents are missing from."""
    folders = search.offline
    counts = ledger.rows("offline_folders", folders=[folder.full_path for folder in folders])
    return [_as_offline(folders[place - 1], count) for place, count in counts] if folders else []


def _as_offline(folder: UnreadablePath, n_documents: int) -> UnreadablePath:
    documents = counted(n_documents, "document")
    advice = (
        f"so --prune keeps its {documents}; mount it, or delete it if it is gone for good"
        if folder.path
        else f"so the store keeps its {documents} as missing; check its mount"
    )
    return folder._replace(reason=f"{folder.reason}, {advice}")


def tidy_shards(ledger: Ledger, workspace: Workspace, has_changed: bool) -> None:
    """Merge and retire shards, and leave at least one for the views to read."""
    if has_changed:
        compact(ledger, workspace)
    ledger.retire_shards()
    if not ledger.value("select count(*) from ledger.shards where not retired"):
        ledger.enter_shard(_write_empty_shard(workspace))


def summarize(ledger: Ledger, search: SourceSearch, pruned: Pruned, watch: Stopwatch) -> Summary:
    tally = ledger.execute("tally", run=ledger.run)
    counts = dict(zip([name for name, *_ in tally.description], tally.fetchall()[0], strict=True))
    listed = ledger.rows("problems", since_run=ledger.run, at_most=MAX_LISTED_PROBLEMS)
    return Summary(
        **counts,
        with_stray_text=_count_with_issue(ledger, "stray_text"),
        with_ambiguous_numbers=_count_with_issue(ledger, "ambiguous_number"),
        pruned=pruned.n_documents,
        skipped=search.n_skipped,
        seconds=watch.elapsed,
        stage_seconds=watch.seconds,
        problems=[
            *map(FileProblem._make, listed),
            *pruned.remains,
            *(FileProblem("unreadable", *unreadable) for unreadable in search.unreadable),
            *(FileProblem("offline", *folder) for folder in _offline_folders(ledger, search)),
        ],
    )


def record_run(
    ledger: Ledger, started: datetime, sources: Sequence[Path], summary: Summary
) -> None:
    runs = ledger.db.table("runs")
    schema: pa.Schema = runs.limit(0).to_arrow_table().schema
    row = vars(summary) | {
        "run": ledger.run,
        "started": started,
        "sources": [*map(as_text, sources)],
    }
    ledger.db.from_arrow(pa.Table.from_pylist([row], schema)).insert_into("runs")


def count_records(ledger: Ledger, templates: Sequence[str]) -> list[RecordCount]:
    """Count the records and rejects of each template in the documents that this run read."""
    if not templates or not list(ledger.rows("run_shards", run=ledger.run)):
        return []
    records, rejects = (
        dict(ledger.rows("record_counts", files=files, run=ledger.run)) if files else {}
        for files in (_run_files(ledger, "record_rows"), _run_files(ledger, "record_rejects"))
    )
    return [RecordCount(name, records.get(name, 0), rejects.get(name, 0)) for name in templates]


def _run_files(ledger: Ledger, relation: str) -> list[str]:
    """List a relation in the run's own shards, since the catalog's views do not cover them yet."""
    folder, shards = as_duckdb_sees(ledger.store).shards, ledger.rows("run_shards", run=ledger.run)
    files = (relation_file(folder / shard, relation) for (shard,) in shards)
    return patterns(filter(Path.exists, files))


def _count_with_issue(ledger: Ledger, kind: str) -> int:
    if not (files := _run_files(ledger, "issues")):
        return 0
    [(count,)] = ledger.rows("documents_with_issue", files=files, run=ledger.run, kind=kind)
    return int(count)


def _write_empty_shard(workspace: Workspace) -> Path:
    """Write a shard without rows, from which the views of an empty store get their columns."""
    from tablemill.jobs.stages.derive import derive  # slow to import, and seldom needed
    from tablemill.jobs.stages.relations import to_arrow

    draft, extracted = ShardDraft(workspace), to_arrow([])
    draft.write(extracted | derive(extracted))
    return draft.commit()
