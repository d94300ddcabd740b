"""Time corrections through the review's server: python -m tests.benchmarks.mending STORE

Each kind is made in the middle table of each document, and then taken back.
"""

import json
import statistics
import sys
import time
from pathlib import Path
from urllib.request import Request, urlopen

from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store
from tests.jobs.review.serving import served

MIDDLE_TABLES = """
    select doc_id, path, n_pages, number, pages[1]
    from documents join tables using (doc_id)
    where number = n_tables // 2 + 1
    order by path
"""


def save(address, doc_id, add, remove):
    """Return the seconds until the answer, and those of this process's CPU."""
    headers = {"Content-Type": "application/json", "Origin": address.rsplit("/", 2)[0]}
    body = json.dumps({"add": add, "remove": remove}).encode()
    start, cpu = time.perf_counter(), time.process_time()
    with urlopen(Request(f"{address}{doc_id}/corrections", body, headers)) as answer:
        assert json.load(answer)["is_applied"]
    return time.perf_counter() - start, time.process_time() - cpu


def main():
    folder = Path(sys.argv[1])
    with open_catalog(Store.existing(folder)) as db:
        documents = db.sql(MIDDLE_TABLES).fetchall()
    with served(folder) as address:
        for doc_id, path, n_pages, table, page in documents:
            urlopen(f"{address}{doc_id}/{page}.webp").close()  # as the page does
            area = {"page": page, "area": [0, 0, 600, 800]}
            times = []
            for entry in (
                {"kind": "cell", "table": table, "row": 0, "col": 0, "text": "1,250"},
                {"kind": "table", **area, "columns": [200, 400]},
                {"kind": "drop", **area},
            ):
                times += [save(address, doc_id, [entry], []), save(address, doc_id, [], [entry])]
                print(entry["kind"], *(f"{wall:.2f} s ({cpu:.2f} CPU)" for wall, cpu in times[-2:]))
            median = statistics.median(wall for wall, _ in times)
            print(f"{path}, {n_pages} pages: a median of {median:.2f} s")


if __name__ == "__main__":
    main()
