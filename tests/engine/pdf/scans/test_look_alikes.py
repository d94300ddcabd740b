import numpy as np
import pytest

from tablemill.engine.pdf.scans.bitmap import PixelBox
from tablemill.engine.pdf.scans.lettering import RecognisedLine
from tablemill.engine.pdf.scans.look_alikes import DOUBTFUL, with_digits_restored
from tablemill.engine.pdf.scans.spelling import better_reading
from tablemill.engine.pdf.scans.strips import Strip
from tablemill.models.tesseract import Word


def column(*texts, chance=0.8):
    blank = np.zeros((20, 50), np.uint8)
    return [
        RecognisedLine(Strip(PixelBox(0, 40 * row, 50, 20), blank), *read(text, chance))
        for row, text in enumerate(texts)
    ]


def read(text, chance):
    return Word(text, 0, 50, chance).spelled()


@pytest.mark.parametrize(
    ("seen", "meant"),
    [("О", "0"), ("З", "3"), ("б", "6"), ("l", "1"), ("I", "1"), ("1O,5", "10,5")],
)
def test_a_letter_in_a_column_of_figures_becomes_a_doubtful_digit(seen, meant):
    line = with_digits_restored(column("Count", "12", seen, "7", "40"))[2]
    assert (line.text, line.chances.min()) == (meant, DOUBTFUL)


@pytest.mark.parametrize(
    "texts", [("а", "б", "в", "г"), ("О", "1", "2", "3"), ("No", "I", "1", "2", "3")]
)
def test_the_letters_of_a_list_a_heading_and_a_clear_roman_numeral_stay(texts):
    lines = with_digits_restored(column(*texts, chance=0.99))
    assert tuple(line.text for line in lines) == texts


@pytest.mark.parametrize(("seen", "chance"), [("18,5", 1), ("13,5", DOUBTFUL), ("185", DOUBTFUL)])
def test_a_figure_on_which_the_two_recognisers_differ_is_doubtful(seen, chance):
    word = Word(seen, 0, 50, 0.9)
    chosen = better_reading(word, read("18,5", 1), is_whole=True, is_alone=True).read
    assert (chosen.text, chosen.chances.min()) == ("18,5", chance)


@pytest.mark.parametrize(
    ("russian", "latin", "meant"),
    [
        ("19", "1U", "1U"),
        ("НМ", "HW", "HW"),
        ("Д=бЗ", "=63", "Д=63"),
        ("кг", "Kr", "кг"),
        ("П.", "II.", "II."),
        ("№", "No", "№"),
    ],
)
def test_each_recogniser_gives_the_part_that_it_reads_well(russian, latin, meant):
    is_whole = len(latin) >= len(russian)
    chosen = better_reading(Word(russian, 0, 50, 0.9), read(latin, 0.99), is_whole, is_alone=True)
    assert chosen.read.text == meant
