import json
import shutil
from datetime import date
from decimal import Decimal

import pytest
from PIL import Image

from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site, tablemill

pytestmark = pytest.mark.system  # many whole runs

RECORDS = SAMPLE.with_name("records")
BOTH = ("--records", RECORDS / "appeals.toml", "--records", RECORDS / "tenders.toml")


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    site = Site(RECORDS, tmp_path_factory.mktemp("forms") / "store")
    site.run(*BOTH)
    return site


def test_appeals_become_typed_rows(forms):
    assert forms.query("select code, author, region, date, page from records.appeals") == [
        (1041, "Соколова Мария Петровна", "Тверская область", date(2025, 2, 3), 1),
        (1042, "Орлов Денис", None, None, 1),
        (1043, "Ким Анна", "Пермский край", None, 1),
    ]


def test_a_terminal_field_takes_other_keys_as_text(forms):
    assert forms.query("select question from records.appeals where code = 1043") == [
        ("Прошу заменить знак у переезда.\nРегион: это слово здесь лишь часть вопроса.",)
    ]


def test_a_tender_is_one_record_whose_budget_keeps_its_unit(forms):
    name = "青禾市图书馆新馆阅览桌椅、密集书架及自助借还设备采购与安装服务项目（第二次）"
    assert forms.query("select * exclude (record_id, doc_id) from records.tenders") == [
        (1, "QH2025-GK-017", name, Decimal("186.5"), "万元", "青禾市图书馆", "公开招标")
    ]


def test_an_impossible_date_is_rejected_with_its_text(forms):
    query = "select code, field, raw_text, reason from records.rejects join records.appeals"
    assert forms.query(f"{query} using (record_id)") == [
        (1042, "date", "31.02.2025", "is not a date like %d.%m.%Y")
    ]


def test_a_picture_belongs_to_the_record_before_it_even_overleaf(forms):
    query = "select code, i.page, file from records.images i join records.appeals using (record_id)"
    rows = forms.query(f"{query} order by code")
    found = [(*row, Image.open(forms.store / file).getpixel((0, 0))) for *row, file in rows]
    assert found == [(1041, 1, (0, 0, 128)), (1043, 2, (128, 128, 0))]


def test_the_folder_lists_the_records_and_write_leaves_them_there(forms):
    before = forms.outputs()
    first = json.loads(before["appeals.pdf/records.json"])["records"][0]
    assert (first["fields"]["code"], first["fields"]["date"]) == (1041, "2025-02-03")
    assert first["images"] == [{"page": 1, "file": "images/page_001_1.png"}]
    assert tablemill("write", forms.store, "--jobs", 1).exit_code == 0
    assert forms.outputs() == before


def test_every_column_of_the_records_is_described(forms):
    query = "select table_name, column_name from duckdb_columns() where not internal and"
    assert forms.query(f"{query} schema_name <> 'ledger' and comment is null") == []


def test_a_moved_store_keeps_its_records(forms, tmp_path):
    moved = Site(RECORDS, shutil.copytree(forms.store, tmp_path / "moved"))
    assert moved.query("select sum(code) from records.appeals") == [(3126,)]


def test_editing_a_template_redoes_the_documents_and_dropping_it_drops_the_records(site, tmp_path):
    shutil.copy(RECORDS / "appeals.pdf", site.share)
    template, text = tmp_path / "t.toml", (RECORDS / "appeals.toml").read_text("utf-8")
    template.write_text(text, "utf-8")
    site.run("--records", template)
    shards = site.shards()
    template.write_text(f"# A remark.\n{text}", "utf-8")
    site.run("--records", template)
    assert site.shards() == shards
    template.write_text(text.replace('"integer"', '"text"'), "utf-8")
    site.run("--records", template)
    assert site.query("select min(code) from records.appeals") == [("1041",)]
    site.run("--no-records")
    assert site.query("from duckdb_views() where schema_name = 'records'") == []
    assert list(site.outputs()) == ["appeals.pdf/tables.json"]
