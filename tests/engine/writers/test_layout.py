from pathlib import Path

import pytest

from tablemill.engine.writers.layout import PageLayout


def test_the_default_is_a4_and_can_key_a_cache():
    assert {PageLayout(): "A4"}[PageLayout(21.0, 29.7, 2.0, None)] == "A4"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"width": 0}, "page width must be from 2 to 55.87 cm, not 0"),
        ({"width": float("nan")}, "page width must be from 2 to 55.87 cm, not nan"),
        ({"height": 297}, "page height must be from 2 to 55.87 cm, not 297"),
        ({"margin": -1}, "margin must be from 0 to 9.5 cm on this page, not -1"),
        ({"margin": 20}, "margin must be from 0 to 9.5 cm on this page, not 20"),
        ({"template": Path("absent.docx")}, "template absent.docx is not a file"),
    ],
)
def test_an_impossible_value_is_refused_with_the_reason(values, message):
    with pytest.raises(ValueError, match=message):
        PageLayout(**values)
