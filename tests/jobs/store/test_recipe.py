from dataclasses import replace
from pathlib import Path

import pytest

from tablemill import sql
from tablemill.jobs.options import Options
from tablemill.jobs.records.template import Field, Template
from tablemill.jobs.store import recipe
from tablemill.jobs.store.recipe import Recipe, recipe_for


def test_the_stamps_that_stores_hold_do_not_change(monkeypatch):
    """If this fails, every store will convert all its documents again."""
    monkeypatch.setattr(recipe, "EXTRACTOR_VERSION", 1)
    template = Template("appeals", (Field("number", ("No",)),))
    assert recipe_for(Options(), [template.settings()])._replace(stages="") == Recipe(
        stages="",
        rows="dc4b932a5737423d",
        files="docx:ec22d80604c54a36",
        allowance="4605366851d047e5",
        scans="e10808d43975dc40",
    )


@pytest.mark.parametrize(
    ("change", "stamps"),
    [
        ({"tables": "ruled"}, {"rows"}),
        ({"language_model": Path(__file__)}, {"stages"}),
        ({"ocr": True}, {"scans", "allowance"}),
        ({"margin": 0}, {"files"}),
        ({"timeout": 9}, {"allowance"}),
        ({"timeout": 120, "margin": 2, "jobs": 3, "force": True}, set()),
    ],
)
def test_an_option_changes_only_the_stamps_that_depend_on_it(change, stamps):
    before, after = (recipe_for(each)._asdict() for each in (Options(), Options(**change)))
    assert {name for name in before if before[name] != after[name]} == stamps


def test_an_ocr_model_has_the_same_stamp_with_and_without_the_flag_that_it_implies(tmp_path):
    options = Options(ocr_model=tmp_path)
    assert recipe_for(options) == recipe_for(replace(options, ocr=True))


@pytest.mark.parametrize("pattern", recipe.STAGE_FILES)
def test_the_digest_of_the_stages_finds_each_kind_of_file(pattern):
    assert any(sql.FOLDER.parent.glob(pattern))
