"""The characters that symbol fonts and CJK radicals stand for.

Word gives a symbol font's glyphs private code points from U+F020, and other programs give them
the Latin-1 letters of the same bytes. So only the font's name tells what is shown.
"""

import unicodedata

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel

# A glyph's style carries the kind of its font in these bits, until its code has been made plain.
FONT_SHIFT = 28
TEXT_FONT, SYMBOL, WINGDINGS, WINGDINGS_2, WINGDINGS_3, DINGBATS = range(6)
PRIVATE = 0xF000

# For each kind of font, runs of characters by the byte of their first.
GLYPH_RUNS = {
    # Word's list bullets and boxes, in a font that was renamed or replaced.
    TEXT_FONT: {0x20: " ", 0xA7: "▪☐", 0xB7: "•", 0xD8: "➢", 0xFB: "✗✓☒☑"},
    SYMBOL: {
        0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?",
        0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
        0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
        0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
        0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
        0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    },
    WINGDINGS: {
        0x20: " ✏✂✁",
        0x28: "☎✆✉✉",
        0x45: "☜☞☝☟✋☺😐☹",
        0x6C: "●❍■☐☐❑❒⬧⧫◆❖⬥☒",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x9E: "·•▪○○○◉◎○▪☐▲✦★✶✴✹✵",
        0xD7: "⮘➢",
        0xDF: "←→↑↓↖↗↙↘←➔↑↓",
        0xEF: "⇦⇨⇧⇩⬄⇳",
        0xFB: "✗✓☒☑",
    },
    WINGDINGS_2: {
        0x20: " ",
        0x2A: "☐",
        0x4F: "✗✓☒☑☒☒",
        0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x95: "••●●○○○◉⦿▪▪■■☐☐☐☐",
    },
    WINGDINGS_3: {0x20: " ", 0x70: "▲▼△▽◀▶◁▷", 0x7D: "▶"},
    DINGBATS: {0x20: " ", 0x33: "✓✔✕✖✗✘", 0x48: "★", 0x6C: "●❍■❏❐❑❒▲▼◆❖"},
}

# Fonts give a radical and its character one glyph, and some programs then name the radical.
FIRST_RADICAL, RADICALS_END = 0x2E80, 0x2FD6
SIMPLIFIED_RADICALS = str.maketrans(  # which Unicode does not normalize
    "⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻯⻰⻳",
    "民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿竜龙龟",
)
RADICALS = np.array(
    [
        ord(unicodedata.normalize("NFKC", chr(code)).translate(SIMPLIFIED_RADICALS))
        for code in range(FIRST_RADICAL, RADICALS_END)
    ]
)


def tabulate_glyphs() -> Array:
    """The code point of each byte in each kind of font, or 0."""
    table = np.zeros((len(GLYPH_RUNS), 256), np.int32)
    for font, runs in GLYPH_RUNS.items():
        for first, run in runs.items():
            table[font, first : first + len(run)] = [*map(ord, run)]
    return table


GLYPHS = tabulate_glyphs()
# The first seven letters of a name, packed into an integer.
SYMBOL_NAME, SYMBOL_MT_NAME, WINGDINGS_NAME, DINGBATS_NAME = map(
    int.from_bytes, (b"symbol", b"symbolm", b"wingdin", b"zapfdin")
)


@kernel
def font_kind(name: Array) -> int:
    """OpenSymbol and Segoe UI Symbol are text fonts: their codes are Unicode."""
    word = n_letters = variant = 0
    for byte in name:
        letter = int(byte) | 0x20
        if byte == ord("+"):  # the end of a subset's prefix
            word = n_letters = 0
        elif ord("a") <= letter <= ord("z"):
            word, n_letters = word << 8 | letter if n_letters < 7 else word, n_letters + 1
        elif n_letters == len("wingdings") and ord("2") <= byte <= ord("3"):
            variant = letter - ord("1")
    if word == WINGDINGS_NAME:
        return WINGDINGS + variant
    if word in (SYMBOL_NAME, SYMBOL_MT_NAME):
        return SYMBOL
    return DINGBATS if word == DINGBATS_NAME else TEXT_FONT


@kernel
def shown_code(code: int, font: int) -> int:
    if FIRST_RADICAL <= code < RADICALS_END:
        return int(RADICALS[code - FIRST_RADICAL])
    # Symbol has its own ± and ×, so there only a Latin letter is sure to be a bare byte.
    is_byte = ord("a") <= code | 0x20 <= ord("z") if font == SYMBOL else font and code < 256
    if is_byte or PRIVATE <= code < PRIVATE + 256:
        return int(GLYPHS[font, code & 255]) or code
    return code
