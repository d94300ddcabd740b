"""Make form fields, typewriter notes, filled boxes and strike-outs part of their page's content."""

import math
import re
import textwrap
import unicodedata
from typing import Any

import numpy as np
import pikepdf
from pikepdf import AnnotationFlag, Array, Dictionary, Name, Object, Rectangle, Stream

from tablemill.engine.pdf.readers.layers import Layers

NOT_SHOWN = AnnotationFlag.hidden | AnnotationFlag.no_view
MULTILINE, PASSWORD = 1 << 12, 1 << 13  # flags of a field
MAX_FIELD_DEPTH = 32
FONT_SIZE = re.compile(r"(\d*\.?\d+)\s+Tf")
DEFAULT_SIZE, PADDING = 10.0, 2.0  # points
LEADING = 1.15  # ems


def is_annotated(page: Dictionary) -> bool:
    annotations = page.get("/Annots")
    return isinstance(annotations, Array) and any(map(is_page_content, annotations))


def is_page_content(annotation: Object) -> bool:
    """Links, highlights, stamps and folded notes only comment on the page."""
    if not isinstance(annotation, Dictionary):
        return False
    kind = str(annotation.get("/Subtype"))
    is_filled_box = kind == "/Square" and "/IC" in annotation
    return is_filled_box or kind in ("/Widget", "/FreeText", "/StrikeOut")


def draw_annotations(pdf: pikepdf.Pdf, form: dict[str, Object], layers: Layers) -> None:
    """Draw those of a file's only page. `form` holds the defaults of the fields."""
    page, drawn = pdf.pages[0], []
    for found in filter(is_page_content, page.obj.get("/Annots", Array()).as_list()):
        annotation = pikepdf.Annotation(found)
        if (
            annotation.flags & NOT_SHOWN
            or "/Rect" not in found
            or not layers.show(found.get("/OC"))
        ):
            continue
        if found.Subtype == Name.StrikeOut:
            drawn += strikes(found)
            continue
        appearance = annotation.get_appearance_stream(Name.N)
        is_outdated = found.Subtype == Name.Widget and form.get("/NeedAppearances")
        if (is_outdated or not isinstance(appearance, Stream)) and (text := text_of(found)):
            appearance = typeset(pdf, text, found, form)
            found.AP = Dictionary(N=appearance)
        if isinstance(appearance, Stream):
            appearance.Subtype = Name.Form
            name = page.add_resource(appearance, Name.XObject, prefix="Annotation")
            drawn.append(annotation.get_page_content_for_appearance(name, page.rotation))
    if drawn:
        page.contents_add(b"q\n", prepend=True)
        page.contents_add(b"\nQ\n" + b"".join(drawn))
    page.obj.Annots = Array()


def strikes(annotation: Object) -> list[bytes]:
    """Draw a plain line along the middle of each marked stretch, whatever its own appearance is."""
    box = Rectangle(Array(annotation.Rect.as_list()))
    whole = [box.llx, box.ury, box.urx, box.ury, box.llx, box.lly, box.urx, box.lly]
    stated = annotation.get("/QuadPoints")
    has_corners = isinstance(stated, Array) and len(stated) > 0 and len(stated) % 8 == 0
    numbers = [*map(float, annotation.QuadPoints.as_list())] if has_corners else whole
    lines = []
    for corners in np.reshape(numbers, (-1, 4, 2)):
        # Programs order the corners differently, but the first two always run along the text.
        middle, half = corners.mean(axis=0), (corners[1] - corners[0]) / 2
        lines.append(b"q 0 G 0.5 w %f %f m %f %f l S Q\n" % (*(middle - half), *(middle + half)))
    return lines


def inherited(field: Any, key: str, default: Any = None) -> Any:
    for _ in range(MAX_FIELD_DEPTH):
        if key in field or not isinstance(field.get("/Parent"), Dictionary):
            break
        field = field.Parent
    return field.get(key, default)


def text_of(annotation: Object) -> str:
    if annotation.Subtype == Name.FreeText:
        return str(annotation.get("/Contents", ""))
    value = inherited(annotation, "/V")
    if not isinstance(value, pikepdf.String) or inherited(annotation, "/Ff", 0) & PASSWORD:
        return ""
    choices = inherited(annotation, "/Opt", ())
    labels = (pair[1] for pair in choices if isinstance(pair, Array) and pair[0] == value)
    return str(next(labels, value))


def typeset(pdf: pikepdf.Pdf, text: str, annotation: Object, form: dict[str, Object]) -> Stream:
    """An appearance in which the whole text fits the annotation's box."""
    box = Rectangle(Array(annotation.Rect.as_list()))
    turn = int(annotation.get("/MK", Dictionary()).get("/R", 0))
    width, height = (box.height, box.width) if turn % 180 else (box.width, box.height)
    stated = FONT_SIZE.search(str(inherited(annotation, "/DA", form.get("/DA"))))
    size = (stated and float(stated[1])) or DEFAULT_SIZE
    room, lines = max(width - 2 * PADDING, 1.0), text.splitlines()
    if annotation.Subtype == Name.FreeText or inherited(annotation, "/Ff", 0) & MULTILINE:
        per_line = math.ceil(room / size * len(text) / ems(text))
        lines = [
            part for line in lines for part in textwrap.wrap(line, per_line, break_long_words=False)
        ] or lines
    size = min(size, room / max(*map(ems, lines), 1), height / LEADING / len(lines))
    alignment = int(inherited(annotation, "/Q", form.get("/Q", 0))) / 2
    codes = {letter: code for code, letter in enumerate(sorted(set(text)), 1)}
    content = f"0 g BT /Text {size:f} Tf"
    for index, line in enumerate(lines):
        x = PADDING + alignment * (room - size * ems(line))
        y = height / 2 + size * (LEADING * ((len(lines) - 1) / 2 - index) - 0.3)
        content += f" 1 0 0 1 {x:f} {y:f} Tm <{''.join(f'{codes[c]:04x}' for c in line)}> Tj"
    return pdf.make_stream(
        f"{content} ET".encode(),
        BBox=[0, 0, width, height],
        Matrix=pikepdf.Matrix().rotated(turn).as_array(),
        Resources=Dictionary(Font=Dictionary(Text=font_of(pdf, codes))),
    )


def ems(text: str) -> float:
    return sum(1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.5 for letter in text)


def font_of(pdf: pikepdf.Pdf, codes: dict[str, int]) -> Dictionary:
    """A font without outlines that gives each letter its code and width, in any script."""
    pairs = "".join(f"<{code:04x}> <{c.encode('utf-16-be').hex()}>\n" for c, code in codes.items())
    cmap = f"begincmap\n{len(codes)} beginbfchar\n{pairs}endbfchar\nendcmap"
    glyphs = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=Name.Text,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        FontDescriptor=Dictionary(FontName=Name.Text, Flags=4, FontBBox=[0, -200, 1000, 800]),
        W=[1, [round(1000 * ems(letter)) for letter in codes]],
    )
    return Dictionary(
        Type=Name.Font,
        Subtype=Name.Type0,
        BaseFont=Name.Text,
        Encoding=Name("/Identity-H"),
        DescendantFonts=[glyphs],
        ToUnicode=pdf.make_stream(cmap.encode()),
    )
