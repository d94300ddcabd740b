"""What a child did before never shows in its next result."""

import hashlib

import numpy as np

from tablemill.jobs.options import Options
from tablemill.jobs.parser.messages import DrawRequest
from tablemill.jobs.parser.supervisor import SUPERVISOR, parse
from tests.jobs.pdfs import SAMPLE


def test_drawing_a_page_does_not_move_the_text_of_a_font_that_is_not_embedded():
    def lines():
        [part] = parse(SAMPLE / "water_2025_01.pdf", Options()).parts
        return part.cell_lines.lines

    SUPERVISOR.dismiss()
    before = lines()
    drawn = SAMPLE / "tender_monitoring.pdf"
    request = DrawRequest(drawn, hashlib.sha256(drawn.read_bytes()).hexdigest(), [1], None)
    assert list(SUPERVISOR.ask(request, Options()).pictures) == [1]
    np.testing.assert_array_equal(lines(), before)
