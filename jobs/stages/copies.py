"""Keep copies of a file from the parser: they start from the rows that it stored for the first."""

from collections.abc import Iterator

from tablemill.jobs.stages.identity import TemplatesFor, hash_files
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import Recipe
from tablemill.jobs.summary import Stopwatch


def parsing_rounds(
    ledger: Ledger, recipe: Recipe, templates_for: TemplatesFor, watch: Stopwatch
) -> Iterator[None]:
    """Yield whenever `plan` lists files to parse, and leave the others in `matched_copies`.

    The first round has one file for each content. The second has the copies that this left
    without rows to start from.
    """
    with watch.timing("discover"):
        _set_copies_aside(ledger, recipe, templates_for)
    if ledger.value("select count(*) from plan"):
        yield
    with watch.timing("discover"):
        ledger.execute("matched_copies", rows=recipe.rows, scans=recipe.scans)
        ledger.execute("replan_copies")
    if ledger.value("select count(*) from plan"):
        yield


def _set_copies_aside(ledger: Ledger, recipe: Recipe, templates_for: TemplatesFor) -> None:
    hash_files(ledger, "maybe_copies")
    ledger.execute("alike", rows=recipe.rows, scans=recipe.scans)
    paths = ledger.db.sql("select distinct path from alike").fetchall()
    # Only the source can give a document's records.
    ledger.execute("copies", templated=[path for (path,) in paths if templates_for(path)])
    ledger.execute("unplan_copies")
