"""An exhibit: a table ruled into one frame with its title above and its notes below."""

import re

from tablemill.engine import lexicon
from tablemill.engine.pdf.tables.fragment import Fragment
from tablemill.engine.pdf.tables.grid import Grid

CAPTION_WORD, NOTE_WORD = (
    lexicon.any_of(map(str.capitalize, lexicon.words(key))) for key in ("caption", "note")
)
TITLE = re.compile(rf"{CAPTION_WORD}\s*\S{{0,3}}\d")
NOTES = re.compile(rf"{NOTE_WORD}\s*[:：]")


def table_in_exhibit(fragment: Fragment) -> Grid | None:
    """The grid without its first and last rows, if those are a title and notes."""
    xs, ys, cells = fragment.grid
    if len(ys) < 5 or not cells[0]["col_span"] == cells[-1]["col_span"] == len(xs) - 1 > 1:
        return None
    lines, utf8, _ = fragment.text
    n_last = lines["n_bytes"][lines["owner"] // 2 == len(cells) - 1].sum()
    text, notes = utf8.tobytes().decode(), utf8[len(utf8) - n_last :].tobytes().decode()
    if not (TITLE.match(text) and NOTES.search(notes)):
        return None
    inner = cells[1:-1].copy()
    inner["row"] -= 1
    return Grid(xs, ys[1:-1].copy(), inner)
