"""Rewrite a page's content so that it shows the same with plain colours, text and paths.

Text that cannot be seen stays, in the mode that only clips: it moves the text after it, and
is counted as hidden.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pikepdf
from pikepdf import ContentStreamInstruction, Dictionary, Name, Object, Operator, Stream

from tablemill.engine.pdf.readers.geometry import CLIP_ONLY, TILED, packed_color
from tablemill.engine.pdf.readers.ink import UNKNOWN_COLOR
from tablemill.engine.pdf.readers.layers import Layers

SHOWS_TEXT = {"Tj", "TJ", "'", '"'}
PAINTS = {"S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "sh", "Do", "INLINE IMAGE"}
PLAIN_COLOR = {"scn": "rg", "SCN": "RG"}
HEEDED = {"q", "Q", "Tr", "BMC", "BDC", "EMC", *SHOWS_TEXT, *PAINTS, *PLAIN_COLOR}
MAX_CLUSTER = 3  # letters that one glyph stands for, as in the ligature ffi


@dataclass(frozen=True)
class State:
    """The part of the graphics state that `q` saves and that matters here."""

    text_mode: int = 0
    clipping_texts: tuple[int, ...] = ()  # where each one's mode is set, among the instructions


def entries(owner: Object | None, key: str) -> dict[str, Object]:
    found = owner.get(key) if isinstance(owner, Dictionary | Stream) else None
    return dict(found.items()) if isinstance(found, Dictionary) else {}


def redraw(pdf: pikepdf.Pdf, layers: Layers) -> None:
    """Redraw the only page of a file, and its forms."""
    page = pdf.pages[0].obj
    resources = page.get("/Resources")
    for form in list(pdf.objects):
        if isinstance(form, Stream) and form.get("/Subtype") == Name.Form:
            form.write(plain_content(form, form.get("/Resources", resources), layers))
    page.Contents = pdf.make_stream(plain_content(page, resources, layers))


def plain_content(owner: Object, resources: Object | None, layers: Layers) -> bytes:
    patterns, properties, drawn, fonts = (
        entries(resources, key) for key in ("/Pattern", "/Properties", "/XObject", "/Font")
    )
    has_readable_fonts = all(map(names_its_characters, fonts.values()))
    plain: list[Any] = []
    state, saved, marks_shown = State(), [], [True]
    for original in pikepdf.parse_content_stream(owner):
        if (name := str(original.operator)) not in HEEDED:
            plain.append(original)
            continue
        operands = list(original.operands)
        last, kept = operands[-1] if operands else None, [original]
        named = bytes(last).decode(errors="surrogateescape") if isinstance(last, Name) else ""
        if name == "q":
            saved.append(state)
        elif name == "Q" and saved:
            state = saved.pop()
        elif name == "Tr" and isinstance(last, int):
            state = replace(state, text_mode=last)
        elif name in ("BMC", "BDC"):
            is_off = operands[:1] == [Name.OC] and not layers.show(properties.get(named))
            marks_shown.append(marks_shown[-1] and not is_off)
            if isinstance(last, Dictionary) and has_readable_fonts and replaces_words(last):
                kept = [instruction("BMC", Name.Span)]
        elif name == "EMC" and len(marks_shown) > 1:
            marks_shown.pop()
        elif name in PLAIN_COLOR and named in patterns:
            channels = pattern_color(patterns[named]).to_bytes(3)
            kept = [instruction(PLAIN_COLOR[name], *(channel / 255 for channel in channels))]
        elif name in SHOWS_TEXT and (state.text_mode == CLIP_ONLY or not marks_shown[-1]):
            if marks_shown[-1]:
                state = replace(state, clipping_texts=(*state.clipping_texts, len(plain)))
            kept = [instruction("Tr", CLIP_ONLY), original, instruction("Tr", state.text_mode)]
        elif name in PAINTS:
            layer = drawn[named].get("/OC") if name == "Do" and named in drawn else None
            if not marks_shown[-1] or not layers.show(layer):
                kept = [instruction("n")]
            elif state.clipping_texts:  # the paint shows only through the letters
                for place in state.clipping_texts:
                    plain[place] = instruction("Tr", 0)
                kept = [instruction("n")]
        plain += kept
    return pikepdf.unparse_content_stream(plain)


def instruction(operator: str, *operands: Any) -> ContentStreamInstruction:
    return ContentStreamInstruction(list(operands), Operator(operator))


def replaces_words(properties: Dictionary) -> bool:
    """PDFium would put all of an ActualText at one point, in place of the glyphs that show."""
    text = str(properties.get("/ActualText", ""))
    return len(text) > MAX_CLUSTER or any(map(str.isdigit, text))


def names_its_characters(font: Object) -> bool:
    if not isinstance(font, Dictionary) or "/ToUnicode" in font:
        return True
    is_numbered = font.get("/Encoding") in (Name("/Identity-H"), Name("/Identity-V"))
    return not is_numbered and font.get("/Subtype") != Name.Type3


def pattern_color(pattern: Object) -> int:
    """A gradient's mean colour. A tiling has none, since what lies under it may show through."""
    if isinstance(pattern, Stream):
        return TILED
    stops = color_stops(entries(pattern, "/Shading").get("/Function"))
    if len({len(stop) for stop in stops}) != 1:
        return UNKNOWN_COLOR
    mean = np.mean(stops, axis=0).tolist()
    return packed_color(mean[0] if len(mean) == 1 else mean)


def color_stops(function: Object | None) -> list[list[float]]:
    if not isinstance(function, Dictionary):
        return []
    ends = [[*map(float, function[key].as_list())] for key in ("/C0", "/C1") if key in function]
    parts = function.get("/Functions", pikepdf.Array()).as_list()
    return ends + [stop for part in parts for stop in color_stops(part)]
