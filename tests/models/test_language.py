from pathlib import Path

import numpy as np
import pytest

from tablemill.models import language
from tablemill.models.language import LanguageModel, batches_by_length, load_language_model
from tablemill.models.language_breaks import reconsider
from tests.models.bigrams import chinese_model, english_model

KEPT, SPACED, TIGHT = range(3)
UNSURE = np.array([[0.4, 0.3, 0.3]], np.float32)


def test_a_model_that_knows_nothing_has_its_vocabulary_size_as_perplexity(tmp_path: Path) -> None:
    model = LanguageModel(chinese_model(tmp_path))
    assert model.scores(["资源", "管理部门", ""]) == pytest.approx([1 / 2.6, 1 / 2.6, 0])
    assert model.log_likelihoods(["资源"]) == pytest.approx([-2 * np.log(16)])


def test_a_score_does_not_depend_on_the_other_texts(tmp_path: Path) -> None:
    folder, texts = english_model(tmp_path, "net cost"), ["net", "cost", "ten", "net", "x" * 300]
    alone = [LanguageModel(folder).scores([text])[0] for text in texts]
    assert LanguageModel(folder).scores(texts).tolist() == alone


def test_a_batch_holds_texts_of_one_length_up_to_its_budget() -> None:
    batches = batches_by_length([(1,) * 100, (2, 2), (3,) * 100, (4,) * 100, (5, 5)])
    assert [[ids[0] for ids in batch] for batch in batches] == [[1, 3], [4], [2, 5]]


def test_each_text_is_run_once(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    model, runs = LanguageModel(english_model(tmp_path)), []
    monkeypatch.setattr(language, "cross_entropy", lambda _, ids: runs.append(len(ids)) or 1.0)
    model.scores(["net", "cost", "net"])
    model.scores(["cost", "total"])
    assert runs == [3, 4, 5]


def test_a_full_cache_gives_the_same_scores(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(language, "CACHED_TEXTS", 1)
    model = LanguageModel(english_model(tmp_path, "net"))
    net, _ = model.scores(["net", "cost"])
    assert model.scores(["total", "net"])[1] == net


def test_a_model_is_loaded_again_only_when_it_is_replaced(tmp_path: Path) -> None:
    assert load_language_model(english_model(tmp_path)) is load_language_model(tmp_path)
    assert load_language_model(chinese_model(tmp_path)).vocabulary.scripts == {"CJK"}


@pytest.mark.parametrize(
    ("known", "expected"), [("in\nto", KEPT), ("in to", SPACED), ("into", TIGHT)]
)
def test_the_reading_that_the_model_knows_wins(tmp_path: Path, known: str, expected: int) -> None:
    model = LanguageModel(english_model(tmp_path, known))
    [found] = reconsider(model, UNSURE, [("in", "to")])
    assert (found.argmax(), found.sum()) == (expected, pytest.approx(1))


def test_a_comma_stands_for_the_newline_that_wordpiece_drops(tmp_path: Path) -> None:
    model = LanguageModel(chinese_model(tmp_path, "资源投入和管理", "内容，部门"))
    even = np.array([[0.5, 0.1, 0.4]] * 2, np.float32)
    found = reconsider(model, even, [("资源投入", "和管理"), ("内容", "部门")])
    assert found.argmax(axis=1).tolist() == [TIGHT, KEPT]


@pytest.mark.parametrize("lines", [("да", "да"), ("采", "购"), ("net", "net да"), ("12", "34")])
def test_an_english_model_leaves_other_scripts_and_figures_alone(
    tmp_path: Path, lines: tuple[str, str]
) -> None:
    model = LanguageModel(english_model(tmp_path, "дада", "采购", "1234"))
    assert reconsider(model, UNSURE, [lines]).tolist() == UNSURE.tolist()


@pytest.mark.parametrize("lines", [("a", "a"), ("资源", "鑫"), ("管理。", "内容"), ("", "内容")])
def test_a_chinese_model_leaves_alone_what_it_cannot_judge(
    tmp_path: Path, lines: tuple[str, str]
) -> None:
    model = LanguageModel(chinese_model(tmp_path, "管理。内容"))
    assert reconsider(model, UNSURE, [lines]).tolist() == UNSURE.tolist()
