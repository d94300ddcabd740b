"""Write lines out as UTF-8 text with style runs, and measure them against their frames."""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import ASCENT, BOX, DESCENT, SPACE
from tablemill.engine.pdf.text.glyphs import COSINES, SINES, is_cjk, is_letter, reading_position
from tablemill.engine.pdf.text.pieces import MAX_KERNING_AFTER_F
from tablemill.engine.style import LOWERED, RAISED, RULES_SHIFT, SIZE_SHIFT, SUPERSCRIPT_FORMS

# A line's box is measured from the corner of its frame (a cell or the page), turned upright.
SPELLED = record_type(
    [
        *BOX,
        ("frame_width", "f4"),
        ("frame_height", "f4"),
        ("first_word", "f4"),  # width of what could have moved up to the line before
        ("widest_gap", "f4"),
        ("indent", "f4"),  # from the leftmost text of its column, in a table
        ("owner", "i4"),
        ("n_bytes", "i4"),
        ("n_runs", "i4"),
        ("angle", "i2"),
        ("space_before", "?"),
        ("space_after", "?"),
        ("has_digits", "?"),
        ("is_figures", "?"),  # at least half of its characters are digits
    ],
    align=True,
)
RUN = record_type([("style", "i8"), ("length", "i4")], align=True)
PARTS_PER_FRAME = 2  # a diagonal splits a cell in two, so an owner is 2 * frame + part

# In ems.
WORD_GAP = 0.15
NARROW_WORD_GAP = 0.1  # a space that is kerned, or that an italic letter leans into
TIGHT_GAP = 0.03  # between letters that are not spread out
CJK_GAP = 0.9  # less is the spacing that typesetters add around Latin text, or to fill a line
DRAWN_SPACE_GAP = 0.04  # a space that its neighbours overprint is not there
MAX_MARK_SIZE = 0.87
MIN_RAISE = 0.18
MIN_DROP = 0.08
MAX_MARK_LETTERS = 12  # more small letters than this are text, not an index or a note's mark

SUPERSCRIPTS = np.zeros(128, np.int32)
SUPERSCRIPTS[list(map(ord, SUPERSCRIPT_FORMS))] = list(map(ord, SUPERSCRIPT_FORMS.values()))
# Marks that never begin a line, and marks that never end one.
CLINGS_BACK = np.array([ord(mark) for mark in "，。、；：？！）》】」』〕”’％,.;:?!)]%"])
CLINGS_ON = np.array([ord(mark) for mark in "（《【「『〔“‘(["])


@kernel
def spell(
    glyphs: Array, pieces: Array, lines: Array, order: Array, frames: Array
) -> tuple[Array, Array, Array]:
    spelled = np.zeros(len(lines), SPELLED)
    # A piece may be in two lines: one across the page, and its half in a column.
    utf8, runs = np.empty(10 * len(glyphs), np.uint8), np.empty(2 * len(glyphs), RUN)
    n_bytes = n_runs = 0
    for index, line in enumerate(lines):
        out, members = spelled[index], order[line.start : line.stop]
        follow_main_text(glyphs, pieces, members, line)
        place(out, line, frames[line.owner // PARTS_PER_FRAME])
        out.space_before = pieces[members[0]].space_before
        out.space_after = pieces[members[-1]].space_after
        out.first_word = first_word_end(glyphs, pieces, members) - line.left
        out.has_digits, out.is_figures = count_digits(glyphs, pieces, members)
        first_byte, first_run = n_bytes, n_runs
        for k, i in enumerate(members):
            piece = pieces[i]
            if k:
                out.widest_gap = max(out.widest_gap, piece.left - pieces[members[k - 1]].right)
                if is_spaced(glyphs, pieces[members[k - 1]], piece):
                    n_bytes = encode(utf8, n_bytes, SPACE)
                    runs[n_runs - 1].length += 1
            shift = baseline_shift(piece, line)
            is_mark = shift == RAISED and has_superscript_form(glyphs, piece)
            size = line.size if shift else piece.size
            font = glyphs[piece.start].style & (1 << SIZE_SHIFT) - 1
            font |= shift * (not is_mark) | round(2 * size) << SIZE_SHIFT
            for glyph in glyphs[piece.start : piece.stop]:
                style = font | np.int64(glyph.style) >> SIZE_SHIFT << RULES_SHIFT
                if n_runs == first_run or runs[n_runs - 1].style != style:
                    runs[n_runs].style, runs[n_runs].length = style, 0
                    n_runs += 1
                runs[n_runs - 1].length += 1
                code = superscript(glyph.code) if is_mark else glyph.code
                n_bytes = encode(utf8, n_bytes, code)
        out.n_bytes, out.n_runs = n_bytes - first_byte, n_runs - first_run
    return spelled, utf8[:n_bytes].copy(), runs[:n_runs].copy()


@kernel
def follow_main_text(glyphs: Array, pieces: Array, members: Array, line: Record) -> None:
    """A line has its largest piece's size and baseline, unless most of its text is smaller.

    Otherwise all the words after a large bullet or initial would pass for raised marks.
    """
    n_large = n_letters = longest = main = 0
    for i in members:
        piece = pieces[i]
        if piece.size > MAX_MARK_SIZE * line.size:
            n_large += piece.stop - piece.start
            continue
        for k in range(piece.start, piece.stop):
            n_letters += is_letter(glyphs[k].code) or is_cjk(glyphs[k].code)
        if piece.stop - piece.start > longest:
            longest, main = piece.stop - piece.start, i
    if not longest:
        return
    first = pieces[members[0]]
    code = glyphs[first.start].code
    is_bullet = code in (0xB7, 0x2022) or 0x25A0 <= code < 0x27C0  # shapes, boxes and dingbats
    is_item = is_bullet and n_large == 1 and pieces[main].left - first.right > WORD_GAP * line.size
    if is_item or n_letters > max(MAX_MARK_LETTERS, 2 * n_large):
        line.size, line.baseline = pieces[main].size, pieces[main].baseline


@kernel
def place(out: Record, line: Record, frame: Record) -> None:
    cos, sin = COSINES[line.angle], SINES[line.angle]
    left = min(frame.x0 * cos, frame.x1 * cos) + min(frame.y0 * sin, frame.y1 * sin)
    top = min(frame.y0 * cos, frame.y1 * cos) - max(frame.x0 * sin, frame.x1 * sin)
    width, height = frame.x1 - frame.x0, frame.y1 - frame.y0
    out.frame_width = width * abs(cos) + height * abs(sin)
    out.frame_height = height * abs(cos) + width * abs(sin)
    out.x0, out.y0 = line.left - left, line.baseline - ASCENT * line.size - top
    out.x1, out.y1 = line.right - left, line.baseline + DESCENT * line.size - top
    out.owner, out.angle = line.owner, line.angle


@kernel
def count_digits(glyphs: Array, pieces: Array, members: Array) -> tuple[bool, bool]:
    n_digits = n_glyphs = 0
    for i in members:
        for k in range(pieces[i].start, pieces[i].stop):
            n_digits, n_glyphs = n_digits + (ord("0") <= glyphs[k].code <= ord("9")), n_glyphs + 1
    return n_digits > 0, 2 * n_digits >= n_glyphs


@kernel
def is_spaced(glyphs: Array, before: Record, after: Record) -> bool:
    gap = (after.left - before.right) / max(before.size, after.size)
    if before.space_after or after.space_before:
        return bool(gap > DRAWN_SPACE_GAP or gap < -1)
    beside_cjk = is_cjk(glyphs[before.stop - 1].code) or is_cjk(glyphs[after.start].code)
    if MAX_KERNING_AFTER_F < gap <= WORD_GAP and not beside_cjk:
        return is_narrow_space(glyphs, before, after, gap)
    return bool(gap > (CJK_GAP if beside_cjk else WORD_GAP) or gap < -1)


@kernel
def is_narrow_space(glyphs: Array, before: Record, after: Record, gap: float) -> bool:
    """Tell a narrow space between two words from the gaps in a word that is spread out."""
    last, first = glyphs[before.stop - 1].code, glyphs[after.start].code
    if last == ord("f"):
        may_part = first not in CLINGS_BACK and first != ord("-")
    else:
        may_part = gap > NARROW_WORD_GAP and is_letter(last) and is_letter(first)
    is_one_size = min(before.size, after.size) > MAX_MARK_SIZE * max(before.size, after.size)
    is_tight = touches_next(glyphs, before.stop - 2) or touches_next(glyphs, after.start)
    return bool(may_part and is_one_size and is_tight)


@kernel
def touches_next(glyphs: Array, index: int) -> bool:
    if not 0 <= index < len(glyphs) - 1:
        return False
    glyph, following = glyphs[index], glyphs[index + 1]
    step = reading_position(following)[0] - reading_position(glyph)[0]
    return bool(0 <= step < glyph.advance + TIGHT_GAP * glyph.size)


@kernel
def baseline_shift(piece: Record, line: Record) -> int:
    if piece.size > MAX_MARK_SIZE * line.size:
        return 0
    rise = (line.baseline - piece.baseline) / line.size
    return RAISED if rise >= MIN_RAISE else LOWERED if rise <= -MIN_DROP else 0


@kernel
def superscript(code: int) -> int:
    plain = ord("-") if code in (0x2212, 0x2013) else code
    return int(SUPERSCRIPTS[plain]) if plain < 128 and SUPERSCRIPTS[plain] else int(code)


@kernel
def has_superscript_form(glyphs: Array, piece: Record) -> bool:
    """Digits, or one letter. The "nd" of "2nd" stays in letters that a search will find."""
    digits = letters = 0
    for glyph in glyphs[piece.start : piece.stop]:
        is_lower = ord("a") <= glyph.code <= ord("z")
        letters += is_lower
        digits += not is_lower and superscript(glyph.code) != glyph.code
    return digits > 0 or letters == 1


@kernel
def first_word_end(glyphs: Array, pieces: Array, members: Array) -> float:
    """Where a typesetter could first have broken the line."""
    last, end = 0, 0.0
    for k, i in enumerate(members):
        piece = pieces[i]
        if k and is_spaced(glyphs, pieces[members[k - 1]], piece):
            break
        x = np.float64(piece.left)
        for glyph in glyphs[piece.start : piece.stop]:
            may_break = is_cjk(last) or is_cjk(glyph.code) or last == ord("-")
            if last and may_break and glyph.code not in CLINGS_BACK and last not in CLINGS_ON:
                return end
            x += glyph.advance
            last, end = glyph.code, x
    return end


@kernel
def encode(utf8: Array, n: int, code: int) -> int:
    """Append a code point, and return the new length."""
    extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
    utf8[n] = (0, 0xC0, 0xE0, 0xF0)[extra] | code >> 6 * extra
    for k in range(extra):
        utf8[n + extra - k] = 0x80 | code >> 6 * k & 0x3F
    return n + extra + 1
