import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from tablemill.jobs.stages import score
from tablemill.jobs.stages.score import score_breaks
from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site, tablemill
from tests.models.bigrams import chinese_model, english_model


class Told:
    """A classifier whose features are its answers."""

    features = score.CLASSES

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        return rows


def breaks(*probabilities: tuple[float, float, float]) -> pa.Table:
    lines = {"text_before": "in", "text_after": "to"}
    return pa.Table.from_pylist(
        [lines | dict(zip(score.CLASSES, row, strict=True)) for row in probabilities]
    )


def test_only_unsure_breaks_are_reconsidered(tmp_path: Path) -> None:
    both = breaks((0.95, 0.03, 0.02), (0.5, 0.3, 0.2))
    sure, unsure = score_breaks(both, Told(), english_model(tmp_path, "into")).to_pylist()
    assert sure == pytest.approx({"kept": 0.95, "spaced": 0.03, "tight": 0.02})
    assert max(unsure, key=unsure.get) == "tight"


def test_a_run_with_a_model_and_no_line_breaks_succeeds(site: Site, tmp_path: Path) -> None:
    site.add("a.pdf", "apple")
    site.run("--language-model", english_model(tmp_path / "model"))
    assert site.words() == [("a.pdf", "apple")]


def test_breaks_across_a_page_are_offered_too(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    offered = []
    monkeypatch.setattr(score, "is_unsure", lambda rows: np.ones(len(rows), bool))
    monkeypatch.setattr(score, "reconsider", lambda _, rows, lines: offered.extend(lines) or rows)
    file, model = SAMPLE / "tender_property.pdf", chinese_model(tmp_path / "model")
    tablemill("convert", file, "-o", tmp_path / "out.docx", "--language-model", model)
    assert ("总体方案", "保洁服务方") in offered  # either side of a page break


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.onnx", None, "it has no model.onnx"),
        ("tokenizer.json", None, "it has no tokenizer.json"),
        ("model.onnx", "not a model", "INVALID_PROTOBUF"),
        ("tokenizer.json", "{", "EOF"),
    ],
)
def test_a_wrong_folder_is_refused_before_the_store_is_made(
    site: Site, tmp_path: Path, name: str, content: str | None, cause: str
) -> None:
    folder = english_model(tmp_path / "model")
    (folder / name).unlink()
    if content:
        (folder / name).write_text(content)
    output = site.run("--language-model", folder, status=1)
    assert f"{folder} is not a usable language model" in output
    assert cause in output
    assert not site.store.exists()


def test_another_models_tokenizer_is_refused_before_the_pdf_is_read(tmp_path: Path) -> None:
    folder = chinese_model(tmp_path / "zh")
    (english_model(tmp_path / "en") / "tokenizer.json").replace(folder / "tokenizer.json")
    (tmp_path / "broken.pdf").write_text("not a PDF")
    result = tablemill("convert", tmp_path / "broken.pdf", "--language-model", folder)
    assert result.exit_code == 1
    assert "tablemill model export" in result.output


def test_a_missing_folder_is_wrong_usage(site: Site, tmp_path: Path) -> None:
    assert "does not exist" in site.run("--language-model", tmp_path / "none", status=2)


def test_export_names_its_extra(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "onnxscript", None)
    result = tablemill("model", "export", tmp_path, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "pip install 'tablemill[export]'" in result.output


def test_export_keeps_a_model_that_is_already_there(tmp_path: Path) -> None:
    result = tablemill("model", "export", tmp_path, "-o", english_model(tmp_path))
    assert result.exit_code == 1
    assert "model.onnx exists. Name another folder, or add --force." in result.output


def test_export_does_not_take_a_missing_folder_for_a_name(tmp_path: Path) -> None:
    result = tablemill("model", "export", tmp_path / "none", "-o", tmp_path / "out")
    assert result.exit_code == 2
    assert "is not a folder" in result.output
