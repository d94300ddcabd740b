import csv

from tablemill.engine.sheets.readers import read_tabs


def test_reading_a_tiny_file_leaves_other_csv_readers_their_field_size(tmp_path):
    (tmp_path / "tiny.csv").write_text("a,b\n1,2\n")
    list(read_tabs(tmp_path / "tiny.csv"))
    assert next(csv.reader(["x" * 1000])) == ["x" * 1000]
