"""Keep copies of a file from the parser: they start from the rows that it stored for the first."""

from tablemill.jobs.stages.identity import TemplatesFor, hash_files
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import Recipe


def set_copies_aside(ledger: Ledger, templates_for: TemplatesFor) -> None:
    """Move from `plan` to the table `copies` the files whose bytes another document has."""
    hash_files(ledger, "maybe_copies")
    ledger.execute("alike")
    paths = ledger.db.sql("select distinct path from alike").fetchall()
    # Only the source can give a document's records.
    ledger.execute("copies", templated=[path for (path,) in paths if templates_for(path)])
    ledger.execute("unplan_copies")


def match_copies(ledger: Ledger, recipe: Recipe) -> int:
    """Find stored rows for each copy. Those without any become the plan; returns their number."""
    ledger.execute("matched_copies", rows=recipe.rows, scans=recipe.scans)
    ledger.execute("replan_copies")
    return int(ledger.value("select count(*) from plan"))
