"""Check a store's Word files against its catalog: python -m tests.benchmarks.fidelity STORE

Each must pass openxml-audit, tile its grid, and read back through python-docx to its cells.
"""

import sys
from pathlib import Path

import docx
from openxml_audit import OpenXmlValidator

import tablemill
from tablemill.engine.writers.docx.fitting import MAX_COLUMNS
from tests.engine.writers.reading import cells_of

TABLES = """
    select
        format('{}/tables/table_{:03d}.docx', output, number) as file,
        n_cols,
        list((row, col, row_span, col_span, text) order by row, col)
    from cells join tables using (doc_id, table_id) join documents using (doc_id)
    group by file, n_cols
    order by file
"""


def check_store(store):
    """Each Word file's path, and its faults."""
    validator = OpenXmlValidator()
    with tablemill.connect(store) as db:
        for name, n_cols, cells in db.sql(TABLES).fetchall():
            file = store / "output" / name
            faults = [str(error) for error in validator.validate(file).errors]
            if not _reads_back(file, n_cols, cells):
                faults.append("its cells differ from the catalog's")
            yield name, faults


def _reads_back(file, n_cols, cells):
    found = [cell for table in docx.Document(file).tables for cell in cells_of(table)]
    return found == cells if n_cols <= MAX_COLUMNS else _texts(found) == _texts(cells)


def _texts(cells):
    return sorted(text for *_, text in cells if text)


def main():
    faults = dict(check_store(Path(sys.argv[1])))
    failed = {name: found for name, found in faults.items() if found}
    for name, found in failed.items():
        print(f"{name}: {'; '.join(found)}")
    print(f"{len(faults) - len(failed):,} of {len(faults):,} Word files pass")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
