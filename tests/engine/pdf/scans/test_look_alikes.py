import numpy as np
import pytest

from tablemill.engine.pdf.scans.bitmap import PixelBox
from tablemill.engine.pdf.scans.lettering import RecognisedLine
from tablemill.engine.pdf.scans.look_alikes import (
    DOUBTFUL,
    may_be_italic_cyrillic,
    with_digits_restored,
    with_letter_o,
)
from tablemill.engine.pdf.scans.russian import joined, may_hold_letter_o
from tablemill.engine.pdf.scans.spelling import LIKELY, better_reading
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


@pytest.mark.parametrize(
    ("russian", "latin", "meant"),
    [
        (("тэгов", 0.22), ("TROB", 0.24), "тэгов"),
        (("знак", 0.94), ("3HaK", 0.7), "знак"),
        (("зоны", 0.79), ("30HBI", 0.9), "зоны"),
        (("сеть", 0.54), ("CT", 0.6), "сеть"),
        (("шт.", 0.92), ("WT.", 0.93), "шт."),
        (("д.", 0.97), ("A.", 0.48), "д."),
        (("об", 1), ("06", 0.99), "об"),
        (("Соу", 0.95), ("Gov", [1, 0.99, 0.65]), "Gov"),
        (("0101", 0.94), ("D101", [1, 1, 0.5, 1]), "D101"),
        (("№", 0), ("div", 0.98), "div"),
    ],
)
def test_a_word_comes_out_in_the_alphabet_that_it_is_printed_in(russian, latin, meant):
    word = Word(russian[0], 0, 50, russian[1])
    assert better_reading(word, read(*latin), is_whole=True, is_alone=True).read.text == meant


@pytest.mark.parametrize(
    ("russian", "latin", "meant", "chance"),
    [
        ("ОС Глпих", "OC Linux", "ОС Linux", 0.96),
        ("Глпих с Глпих", "Linux C Linux", "Linux с Linux", 0.96),
        ("Глпих Тб", "Linux T6", "Linux Тб", 0.96),
        ("Глпих +МЭ", "Linux +M3", "Linux +МЭ", 0.96),
        ("для АТХ", "_ ATX", "для ATX", 0.96),
        ("Глпих Р24Н", "Linux P24H", "Linux P24H", 1),
        ("Насос Глпих", "Hacoc Linux", "Насос Linux", DOUBTFUL),
        ("Глпих СОВ для", "Linux COB _", "Linux СОВ для", DOUBTFUL),
        ("для НР Глпих", "_ HP Linux", "для HP Linux", DOUBTFUL),
        ("для А4", "_ A4", "для А4", LIKELY),
        ("СОРТ", "COPT", "СОРТ", LIKELY),
    ],
)
def test_a_word_of_look_alikes_is_doubtful_unless_it_is_known_or_its_neighbours_agree(
    russian, latin, meant, chance
):
    words = [Word(text, 60 * i, 60 * i + 50, 0.96) for i, text in enumerate(russian.split())]
    others = [read(text.strip("_"), 1) for text in latin.split()]
    pairs = zip(words, others, strict=True)
    line = joined([better_reading(*pair, is_whole=True, is_alone=False) for pair in pairs], words)
    assert (line.text, line.chances.min()) == (meant, pytest.approx(chance))


@pytest.mark.parametrize(
    ("seen", "widths", "meant", "chance"),
    [
        ("E00", (14, 19, 13), "EO0", DOUBTFUL),
        ("E00", (14, 13, 13), "E00", 1),
        ("000", (16, 19, 16), "OOO", DOUBTFUL),
    ],
)
def test_a_zero_as_wide_as_high_is_a_doubtful_letter(seen, widths, meant, chance):
    line = np.zeros((20, 75), np.uint8)
    for left, width in zip((2, 27, 52), widths, strict=True):
        line[:, left : left + width] = 255
    found = with_letter_o(line, Word(seen, 0, 75, 1).spelled())
    assert (found.text, found.chances.min()) == (meant, chance)


@pytest.mark.parametrize(("before", "figure"), [("1", "000"), ("", "100"), ("", "0"), ("", "0,5")])
def test_the_zeros_of_a_figure_stay_however_wide(before, figure):
    assert not may_hold_letter_o(Word(figure, 0, 50, 0.9), figure, before)


@pytest.mark.parametrize(
    ("latin", "cyrillic", "slant", "may_be"),
    [("Kopnyc", "Корпус", 0.25, True), ("Xeon", "Хеоп", 0, False), ("Year", "Уеаг", 0.25, False)],
)
def test_only_in_italics_may_a_latin_n_be_a_russian_letter(latin, cyrillic, slant, may_be):
    line = np.zeros((20, 60), np.uint8)
    for y in range(20):
        line[y, 10 - int(y * slant) : 55 : 9] = 255
    assert may_be_italic_cyrillic(line, latin, cyrillic) == may_be
