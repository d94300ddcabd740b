import shutil
import subprocess
import sys

import pytest

from tests.jobs.sites import tablemill

FIND = "select table_id from tables join documents using (doc_id) where path = '{}' and number = {}"


def test_a_table_is_shown_under_its_column_names_with_figures_to_the_right(sample):
    [(table_id,)] = sample.query(FIND.format("water_2025_01.pdf", 1))
    lines = tablemill("show", sample.store, table_id).stdout.splitlines()
    assert lines[0] == "water_2025_01.pdf: Table 1, page 1: 8 rows, 5 columns"
    assert lines[lines.index("") + 1 :][:4] == [
        "监测站      本月/取水量  本月/同比  本年累计/取水量  本年累计/同比",
        "----------  -----------  ---------  ---------------  -------------",
        "青岚站           128.40       6.0%           128.40           6.0%",
        "白鹭湾站          86.15      -3.1%            86.15          -3.1%",
    ]


def test_an_unknown_id_is_told_where_to_find_the_ids(sample):
    result = tablemill("show", sample.store, "' or true --")
    assert result.exit_code == 1
    assert "select table_id" in result.stderr


@pytest.mark.parametrize("first", ["status", "run"])
def test_a_copy_works_without_its_original_and_then_in_any_client(site, tmp_path, first):
    site.add("a.pdf", "apple")
    site.run()
    [(table_id,)] = site.query(FIND.format("a.pdf", 1))
    copy = shutil.copytree(site.store, tmp_path / "副本 [1]")
    shutil.rmtree(site.store)
    assert "apple" in tablemill("show", copy, table_id).stdout
    assert "apple" in tablemill("sql", copy, "select text from cells").stdout
    assert tablemill(first, *([site.share, "-o"] if first == "run" else []), copy).exit_code == 0
    client = "import duckdb, sys; print(duckdb.connect(sys.argv[1]).table('cells').shape[0])"
    command = [sys.executable, "-c", client, copy / "catalog.duckdb"]
    assert subprocess.check_output(command, cwd=site.share, text=True) == "6\n"
