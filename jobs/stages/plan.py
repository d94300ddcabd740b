"""Plan a run: the files to parse, and the documents to redo from their stored rows."""

from collections.abc import Iterable, Iterator

from tablemill import sql
from tablemill.engine.file_types import DELIMITED_TYPES
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.files import UNWRITTEN
from tablemill.jobs.store.claims import claim_folders
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import WITH_HIDDEN, Recipe, edits_stamp, text_stamp
from tablemill.jobs.store.shards import SourceFile

TEXT_TYPES = [*DELIMITED_TYPES, ".xls"]
MAX_TRIES = 4  # the first, and three more nights for a failure that may pass


def make_plan(ledger: Ledger, recipe: Recipe, options: Options) -> int:
    """List the documents that are due in the table `plan`, and return their number."""
    ledger.execute(
        "plan",
        run=ledger.run,
        max_tries=MAX_TRIES,
        retry_failed=options.retry_failed,
        force=options.force,
        rows=recipe.rows,
        scans=recipe.scans,
        text_types=TEXT_TYPES,
        text_stamp=text_stamp(options),
        allowance=recipe.allowance,
    )
    _name_outputs(ledger)
    return int(ledger.value("select count(*) from plan"))


def plan_stored(
    ledger: Ledger, recipe: Recipe, options: Options, incomplete: Iterable[str]
) -> None:
    """List in `stored_plan` the documents that are due but need no parsing."""
    corrected = ledger.rows("corrected_documents") if ledger.corrections.by_name else ()
    stamps = {key: edits_stamp(ledger.corrections.about(*name)) for key, *name in corrected}
    ledger.execute(
        "stored_plan",
        run=ledger.run,
        stages=recipe.stages,
        files=recipe.files if options.formats else None,
        force=options.force,
        withdrawn=None if options.include_hidden else WITH_HIDDEN,
        unwritten=UNWRITTEN,
        incomplete=list(incomplete),
        doc_ids=list(stamps),
        stamps=list(stamps.values()),
    )


def planned_sources(ledger: Ledger) -> Iterator[SourceFile]:
    for row in ledger.rows("planned_sources"):
        source = SourceFile._make((*row, ()))
        yield source._replace(corrections=ledger.corrections.about(source.root, source.path))


def _name_outputs(ledger: Ledger) -> None:
    ledger.execute("named")
    n_unnamed, choice = ledger.value("select count(*) from plan where output is null"), 0
    while n_unnamed:
        [(n_named,)] = ledger.rows("name_outputs", choice=choice)
        n_unnamed, choice = n_unnamed - n_named, choice + 1
    claim_folders(ledger.store, sql.fetched_rows(ledger.db.execute("from named")))
