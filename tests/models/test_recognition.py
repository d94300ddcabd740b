import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from tablemill.models.recognition import RecognitionError, find_model, load_recogniser

pytestmark = pytest.mark.system

LETTER = 20
FIGURES = ["1,111.00", "-0.008", "(3,500)", "100000", "2026-11-11", "7", "68.96%"]


def printed(text):
    image = Image.new("L", (400, 60))
    ImageDraw.Draw(image).text((10, 10), text, 255, ImageFont.load_default(28))
    return np.asarray(image.crop(image.getbbox()))


def test_the_quantised_model_reads_figures_as_surely_as_the_original(tmp_path):
    (tmp_path / "original.onnx").symlink_to(find_model(None))
    lines = list(map(printed, FIGURES))
    quantised, original = (load_recogniser(find_model(f))(lines, LETTER) for f in (None, tmp_path))
    assert [read.text for read in quantised] == [read.text for read in original] == FIGURES
    chances = [np.concatenate([read.chances for read in found]) for found in (quantised, original)]
    assert 0 < np.abs(chances[0] - chances[1]).mean() < 0.01


def test_a_line_is_read_alike_whatever_is_read_with_it():
    recognise, lines = load_recogniser(find_model(None)), list(map(printed, FIGURES))
    [alone], together = recognise(lines[-1:], LETTER), recognise(lines, LETTER)
    assert alone.chances.tolist() == together[-1].chances.tolist()


def test_a_model_that_was_replaced_is_read_again(tmp_path):
    (model := tmp_path / "own.onnx").symlink_to(find_model(None))
    assert load_recogniser(model) is load_recogniser(model)
    model.unlink()
    model.write_text("no model")
    with pytest.raises(RecognitionError, match="not a text recognition model"):
        load_recogniser(model)
