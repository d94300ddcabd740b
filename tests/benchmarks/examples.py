"""Time the example queries on a large store: python -m tests.benchmarks.examples

The store holds copies of the sample documents, so far more rows match than in a real one.
"""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import click
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.store.catalog import next_catalog, open_catalog
from tablemill.jobs.store.layout import Store, open_workspace
from tablemill.jobs.store.shards import ROW_GROUP_ROWS, relation_file
from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site

N_SHARDS = 40
COPIED = ("pages", "tables", "cells", "page_links", "issues", "fact_rows", "fact_columns")


@click.command()
@click.option("--cells", default=10_000_000, show_default=True)
def main(cells: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(SAMPLE, Path(folder, "store"))
        site.run("--format", "none")
        [(n_cells,)] = site.query("select count(*) from cells")
        store = Store.existing(site.store)
        with open_workspace(store) as workspace, next_catalog(workspace) as db:
            for number in range(N_SHARDS):
                add_shard(db, store, f"copy{number}", cells // n_cells // N_SHARDS + 1)
        print(site.query("select count(*) from cells")[0][0], "cells")
        for file in sorted(sql.FOLDER.glob("examples/*.sql")):
            time_example(store, file.stem)


def add_shard(
    db: DuckDBPyConnection, store: Store, shard: str, n_copies: int, names: Sequence[str] = COPIED
) -> None:
    (store.shards / shard).mkdir()
    tag = f"'{shard}-' || lpad(range::varchar, 6, '0')"
    for name in names:
        ids = [column for column in db.table(name).columns if column.endswith("_id")]
        renamed = ", ".join(f"{tag} || {column} as {column}" for column in ids)
        copies = db.sql(f"select it.* replace ({renamed}) from {name} it, range({n_copies})")
        file = relation_file(store.shards / shard, name)
        copies.order(ids[0]).to_parquet(str(file), row_group_size=ROW_GROUP_ROWS)
    db.execute(f"""
        insert into ledger.documents
        select it.* replace (
            {tag} || doc_id as doc_id, {tag} || '/' || path as path, '{shard}' as shard
        )
        from ledger.documents as it, range({n_copies})
        where shard not like 'copy%';
        insert into ledger.shards by name
        select shard, count(*) as n_documents, false as retired from ledger.documents
        where shard = '{shard}' group by shard
    """)


def time_example(store: Store, name: str) -> None:
    with open_catalog(store) as db:
        wall, cpu = time.perf_counter(), time.process_time()
        n_rows = len(db.sql(sql.text(f"examples/{name}")).to_arrow_table())
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{name:20} {n_rows:7} rows {wall:6.2f} s, {cpu:.2f} s of CPU")


if __name__ == "__main__":
    main()
