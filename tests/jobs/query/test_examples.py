"""The example queries, and the catalog's description of itself."""

import re
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from tablemill import sql
from tests.jobs.sites import Site

MANUAL = (Path(__file__).parents[3] / "docs/sql.md").read_text(encoding="utf-8")
REPORT, MONITORING, PROPERTY = "annual_report.pdf", "tender_monitoring.pdf", "tender_property.pdf"
WIDTHS, HEADER, BLANK = "same column widths", "repeated header", "empty first column continues"
ANSWERS = {
    "problem_files": [],
    "tables_with_columns": [
        (MONITORING, 2, "表2 综合评分表", [2, 3]),
        (PROPERTY, 2, "表2 综合评分表", [2, 3, 4]),
    ],
    "budgets": [(MONITORING, 1_503_000, 0), (PROPERTY, 2_285_000, 0)],
    "points_by_category": [("价格部分", 20), ("技术部分", 55), ("商务部分", 25)],
    "station_readings": [
        (f"water_2025_0{month}.pdf", Decimal(intake), "万立方米")
        for month, intake in enumerate(["342.80", "318.45", "365.10"], 1)
    ],
    "yearly_amounts": [(REPORT, 2023, 11_350_000, 1), (REPORT, 2024, 12_480_000, 1)],
    "wrong_totals": [(REPORT, 1, "Table 1. Income and expenses", "2024", 4732, 4632)],
    "balance_breaks": [(REPORT, date(2024, 12, 17), Decimal("17224.75"), Decimal("17314.75"))],
    "doubtful_joins": [
        (MONITORING, 2, 3, True, 0.982, [WIDTHS, BLANK]),
        (PROPERTY, 3, 4, True, 0.989, [WIDTHS, HEADER]),
        (PROPERTY, 2, 3, True, 0.996, [WIDTHS, HEADER, BLANK]),
    ],
    "find_figure": [(REPORT, 1, "2024", "3,569¹", [323, 225, 423, 246])],
}


@pytest.mark.parametrize("name", sorted(file.stem for file in sql.FOLDER.glob("examples/*.sql")))
def test_an_example_gives_its_answer_and_is_in_the_manual(sample: Site, name: str) -> None:
    query = sql.text(f"examples/{name}")
    assert sample.query(query) == ANSWERS[name]
    assert query in MANUAL


def test_the_manuals_other_queries_find_rows(sample: Site) -> None:
    queries = set(re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)) - set(sql.script("examples"))
    assert queries
    assert all(sample.query(query) for query in queries)


def test_a_broken_file_is_among_the_problem_files(site: Site) -> None:
    (site.share / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    site.run(status=3)
    [(path, status, error, _)] = site.query(sql.text("examples/problem_files"))
    assert (path, status, bool(error)) == ("broken.pdf", "failed", True)


def test_a_blank_stays_blank_in_table_rows(sample: Site) -> None:
    query = """
        select text['Paid out'], value['Paid out'], value['Paid in']
        from table_rows where text['Date'] = '3 Dec 2024'
    """
    assert sample.query(query) == [("", None, Decimal("4310.50"))]


def test_every_relation_and_column_has_a_comment(sample: Site) -> None:
    query = """
        select name from (
            select table_name || '.' || column_name as name, * from duckdb_columns()
            union all by name select view_name as name, * from duckdb_views()
            union all by name select table_name as name, * from duckdb_tables()
        )
        where schema_name = 'main' and not internal and comment is null
    """
    assert sample.query(query) == [], "describe these in sql/comments.toml"
