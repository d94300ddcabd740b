import json

import pytest

from tablemill.engine.sheets.blocks import find_blocks
from tablemill.engine.sheets.readers import read_tabs
from tests.jobs.sites import tablemill
from tests.jobs.training.reports import OWN_TABLE, write_report

pytestmark = pytest.mark.system  # needs the `train` extra


def tables_in(path, model=None):
    [sheet] = [tab.sheet for tab in read_tabs(path)]
    return [list(block[1:5]) for block in find_blocks(sheet, model) if block.kind == "table"]


def train(labels, model):
    return tablemill("train", "sheets", labels, "-o", model)


def test_a_few_labelled_sheets_teach_the_model_their_template(tmp_path):
    for seed in range(4):
        write_report(tmp_path / f"{seed}.csv", seed)
    lines = [json.dumps({"file": f"{seed}.csv", "tables": [OWN_TABLE]}) for seed in range(3)]
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))

    assert train(tmp_path / "labels.jsonl", tmp_path / "own.onnx").exit_code == 0

    assert tables_in(tmp_path / "3.csv") != [OWN_TABLE]
    assert tables_in(tmp_path / "3.csv", tmp_path / "own.onnx") == [OWN_TABLE]


def test_a_mistake_in_the_labels_is_reported_with_its_line(tmp_path):
    write_report(tmp_path / "a.csv", 0)
    (tmp_path / "labels.jsonl").write_text('\n{"file": "a.csv"}')
    result = train(tmp_path / "labels.jsonl", tmp_path / "own.onnx")
    assert result.exit_code == 1
    assert "labels.jsonl, line 2: 'tables' is missing" in result.output
