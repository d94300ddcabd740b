"""One run over the forms of tests/faults/records, which each print their fields in another way."""

from datetime import date
from pathlib import Path

import pytest

from tests.jobs.sites import Site

FORMS = Path(__file__).parents[2] / "faults" / "records"
DAY, STREET = date(2025, 3, 11), "ул. Садовая, 2"
FENCE, SNOW = "Прошу починить забор у дома.", "Прошу убрать снег."
FIRST = (101, "Клёнов А. Б.", DAY, STREET, FENCE)
OTHERS = [
    (102, "Ольхов А. Б.", date(2025, 3, 12), "ул. Садовая, 3", "Прошу починить фонарь у дома."),
    (103, "Кедров А. Б.", date(2025, 3, 13), "ул. Садовая, 4", "Прошу починить тротуар у дома."),
]
RIGHT = {
    "plain.pdf": [(*FIRST[:4], f"{FENCE}\nАдрес: тот же, что в прошлом письме."), *OTHERS],
    "key_with_more_words.pdf": [(101, None, DAY, STREET, SNOW)],
    "start_key_in_text.pdf": [(*FIRST[:4], f"{FENCE}\nШифр домофона: 4521\nПрошу его сменить.")],
    "two_on_a_line.pdf": [(101, "Ольхов А. Б.", DAY, STREET, SNOW)],
    "value_below.pdf": [(101, "Ольхов А. Б.", DAY, None, SNOW)],
    "no_colon.pdf": [FIRST],
    "upper_case.pdf": [(101, "КЛЁНОВ А. Б.", DAY, STREET.upper(), FENCE.upper())],
    "form.xlsx": [FIRST],
    "unlisted_key.pdf": [(101, "Ольхов А. Б.", None, STREET, FENCE)],
    "heading_each_record.pdf": [FIRST, *OTHERS],
    "letter_after.pdf": [FIRST],
    "same_photo_twice.pdf": [FIRST, *OTHERS],
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "t.toml").write_text('name = "unmet"\nfields.a.keys = "Invoice"')
    site, templates = Site(FORMS, folder / "store"), (FORMS / "appeals.toml", folder / "t.toml")
    return site, site.run("--records", templates[0], "--records", templates[1], "--format", "none")


@pytest.mark.parametrize("path", RIGHT)
def test_a_form_gives_every_field_that_it_prints(run, path):
    assert RIGHT[path] == run[0].query(f"""
        select code, author, date, address, question
        from records.appeals join documents using (doc_id) where path = '{path}' order by code
    """)


def test_one_photo_attached_to_two_records_is_no_logo(run):
    assert run[0].query("""
        select code from records.images
        join records.appeals using (record_id) join documents using (doc_id)
        where path = 'same_photo_twice.pdf' order by code
    """) == [(101,), (102,), (103,)]


def test_the_summary_counts_each_template_and_names_one_that_matched_nothing(run):
    assert "Template appeals: 18 records, 0 rejects\nTemplate unmet: matched nothing" in run[1]
