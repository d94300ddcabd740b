"""A language is added to the SQL stages by adding rows to the lexicon, and nothing else."""

from collections.abc import Iterator
from datetime import date

import pyarrow as pa
import pytest

from tablemill.engine import lexicon
from tablemill.jobs.stages.macros import lexicon_macros
from tablemill.jobs.stages.steps import StepRunner

MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
ADDED = {
    "caption": ["tableau", "tab."],
    "total": ["somme"],
    "months": MONTHS.split(),
    "patterns": {"continued": [r"\(suite\)"], "total_label": ["^somme"], "unit": ["d'euros"]},
}


@pytest.fixture(scope="module")
def runner() -> Iterator[StepRunner]:
    texts = ["5 février 2024", "12 d'euros"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(lexicon.LANGUAGES, "added", ADDED)
        lexicon_macros.cache_clear()
        runner = StepRunner({"texts": pa.table({"text": texts, "plain": texts})})
    lexicon_macros.cache_clear()
    with runner:
        yield runner


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("select is_caption('Tableau 3'), is_caption('Tab.3')", (True, True)),
        ("select is_caption('Tableaux'), is_caption('Tabs 3')", (False, False)),
        ("select is_caption('表3'), is_caption('表明')", (True, False)),
        ("select says_continued('Tableau 3 (suite)'), says_continued('la suite')", (True, False)),
        ("select says_total('Somme'), is_plain_total('Somme :')", (True, True)),
        ("select day_first from read_dates('texts')", (date(2024, 2, 5),)),
        ("select value, unit from read_numbers('texts')", (12, "d'euros")),
    ],
)
def test_the_words_of_an_added_language_are_read(
    runner: StepRunner, query: str, expected: tuple[object, ...]
) -> None:
    assert runner.db.execute(query).fetchall() == [expected]


@pytest.mark.parametrize(
    ("text", "is_mark"),
    [
        ("Table 1. Cont.", True),
        ("TABLE A2 - cont", True),
        ("Table 3.1, cont.", True),
        ("Table 1. Contents", False),
        ("Table 1. Cont. variables", False),
        ("Table 1. Moisture cont.", False),
    ],
)
def test_cont_marks_a_table_only_where_it_stands_for_the_title(
    runner: StepRunner, text: str, is_mark: bool
) -> None:
    assert runner.db.execute("select says_continued(?)", [text]).fetchall() == [(is_mark,)]


def test_every_language_has_twelve_months_or_none() -> None:
    keys, languages = ("months", "date_months"), lexicon.LANGUAGES.values()
    assert {len(language.get(key, ())) for language in languages for key in keys} == {0, 12}


def test_a_missing_key_is_an_error_and_not_a_pattern_that_matches_everything() -> None:
    with pytest.raises(ValueError, match="lacks a key"):
        lexicon.pattern("no_such_key")
