"""The real path: export in an environment with the `export` extra, and score in this one."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tablemill.models.language import LanguageModel
from tablemill.models.language_breaks import reconsider
from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site

PYTHON = os.environ.get("TABLEMILL_EXPORT_PYTHON", "")
# Without cached bytecode, every process would compile torch again.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
pytestmark = [
    pytest.mark.system,
    pytest.mark.skipif(not PYTHON, reason="TABLEMILL_EXPORT_PYTHON names no Python with torch"),
]


def export(source: str | Path, output: Path) -> subprocess.CompletedProcess[str]:
    command = [PYTHON, "-m", "tablemill", "model", "export", source, "-o", output]
    return subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)


@pytest.fixture(scope="module")
def distilgpt2(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("distilgpt2")
    result = export("distilbert/distilgpt2", folder)
    assert result.returncode == 0, result.stderr
    return folder


def test_distilgpt2_tells_a_broken_word_from_two_words(distilgpt2: Path) -> None:
    lines = [("The name of the organi", "zation that sent it"), ("The name of the", "sender")]
    even = np.array([[0.2, 0.4, 0.4]] * 2, np.float32)
    assert reconsider(LanguageModel(distilgpt2), even, lines).argmax(axis=1).tolist() == [2, 1]


def test_distilgpt2_scores_the_same_alone_and_in_a_batch(distilgpt2: Path) -> None:
    texts = ["total net cost", "cost net total", "the other one", "a longer text than those"]
    model = LanguageModel(distilgpt2)
    alone = [model.scores([text])[0] for text in texts]
    assert LanguageModel(distilgpt2).scores(texts).tolist() == alone


def test_distilgpt2_speaks_for_the_latin_script_alone(distilgpt2: Path) -> None:
    assert LanguageModel(distilgpt2).vocabulary.scripts == {"LATIN"}


def test_a_run_with_distilgpt2_leaves_chinese_tables_as_they_were(
    distilgpt2: Path, tmp_path: Path
) -> None:
    plain, judged = Site(SAMPLE, tmp_path / "plain"), Site(SAMPLE, tmp_path / "judged")
    plain.run()
    judged.run("--language-model", distilgpt2)
    query = "select text from cells join documents using (doc_id) where path like 'tender%'"
    assert sorted(judged.query(query)) == sorted(plain.query(query)) != []


def test_a_gpt2_with_a_wordpiece_tokenizer_is_exported(tmp_path: Path) -> None:
    script = Path(__file__).with_name("random_gpt2.py")
    subprocess.run(
        [PYTHON, script, tmp_path / "source", tmp_path / "out"], check=True, env=ENVIRONMENT
    )
    model = LanguageModel(tmp_path / "out")
    assert model.vocabulary.encode("采购\n预算") == (2, 6, 7, 8, 9)
    assert model.scores(["采购预算"]) == pytest.approx([1 / (1 + 19 / 10)], rel=0.2)


def test_another_kind_of_model_is_refused_and_leaves_nothing(tmp_path: Path) -> None:
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    result = export(tmp_path, tmp_path / "out")
    assert result.returncode == 1
    assert "it is a bert model, not a GPT-2" in result.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["config.json"]
