import pytest

from tablemill.jobs.records.keys import KeyMatcher
from tablemill.jobs.records.template import Field, Template

FIELD = 'fields.a = { keys = ["A"] }'
KEYS = KeyMatcher(
    Template("t", (Field("author", ("Автор", "项目名称")), Field("mail", ("Автор E-mail",))))
)


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("Автор:Ким", "author", "Ким"),
        ("Автор обращения : Ким: врач", "author", "Ким: врач"),
        ("Автор E-mail: a@b.example", "mail", "a@b.example"),
        ("项 目 名 称：图书馆", "author", "图书馆"),
    ],
)
def test_a_field_opens_with_its_key_further_words_and_a_colon(line, field, value):
    found = KEYS.key_match(line)
    assert (found.field.name, line[found.length :]) == (field, value)


@pytest.mark.parametrize(
    "line",
    [
        "Авторизация: да",
        "Это Автор: Ким",
        "Автор Ким просит о помощи.",
        "автор сказал так: да",
        "Автор ждал до 12:30",
        "1. Автор: Ким",
    ],
)
def test_other_lines_open_nothing(line):
    assert KEYS.key_match(line) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name = "t"\nfields = [', "is not valid TOML"),
        (FIELD, "'name' is missing"),
        (f'name = "Rejects"\n{FIELD}', "at name: another view"),
        (f'name = "t"\nstart = "b"\n{FIELD}', "at start: 'b' is unknown"),
        ('name = "t"\nfields.a.key = "A"', "at fields > a: 'key' is unknown. Did you mean 'keys'?"),
        ('name = "t"\nfields.a.keys = []', "at fields > a > keys: the list is empty"),
        ('name = "t"\nfields.page.keys = "A"', "at fields > page: another column"),
        (f'name = "t"\n{FIELD}\nfields.b.keys = "A:"', "is already a key of 'a'"),
        ('name = "t"\nfields.a = { keys = "A", format = "%Y" }', "only a date has a format"),
        ('name = "t"\nfields.a = { keys = "A", pattern = "(" }', "not a regular expression"),
    ],
)
def test_a_mistake_is_reported_with_its_place_before_any_work(site, tmp_path, text, message):
    (tmp_path / "t.toml").write_text(text)
    assert message in site.run("--records", tmp_path / "t.toml", status=1)
    assert not site.store.exists()
