"""Write the workbook of test_formatting.py as an xlsb file, which no library at hand can do."""

import zipfile
from pathlib import Path
from struct import pack

LINK_TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
CONTENT_TYPES = """<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="bin" ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/>
</Types>"""
FONTS = [(0, 400, 0, 0), (0, 700, 0, 0), (8, 400, 0, 1), (0, 400, 1, 0)]
PLAIN, BOLD, STRUCK, RAISED = range(4)


def record(kind: int, content: bytes = b"") -> bytes:
    head = [[n] if n < 0x80 else [n & 0x7F | 0x80, n >> 7] for n in (kind, len(content))]
    return bytes(head[0] + head[1]) + content


def group(kind: int, *records: bytes, head: bytes = b"") -> bytes:
    return record(kind, head) + b"".join(records) + record(kind + 1)


def counted(kind: int, *records: bytes) -> bytes:
    return group(kind, *records, head=pack("<I", len(records)))


def text(words: str) -> bytes:
    return pack("<I", len(words)) + words.encode("utf-16-le")


def links(*targets: tuple[str, str]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{n}" Type="{LINK_TYPES}/{kind}" Target="{target}"/>'
        for n, (kind, target) in enumerate(targets, 1)
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{listed}</Relationships>'


def styles() -> bytes:
    fonts = (
        record(43, pack("<4HB12x", 220, flags, weight, shift, underline) + text("Arial"))
        for flags, weight, shift, underline in FONTS
    )
    yellow = pack("<IB3x4B56x", 1, 5, 255, 255, 0, 255)
    plain, *others = (
        record(47, pack("<4H3xB3B1x", 0, code, font, fill, indent, 0, 0, 0x3F))
        for code, font, fill, indent in [
            (0, 0, 0, 0),
            (0, 1, 1, 0),
            (0, 0, 0, 2),
            (164, 0, 0, 0),
            (165, 2, 0, 0),
        ]
    )
    codes = (record(44, pack("<H", n) + text(code)) for n, code in [(164, "0.0%"), (165, "00000")])
    return group(
        278,
        counted(615, *codes),
        counted(611, *fonts),
        counted(603, record(45, bytes(68)), record(45, yellow)),
        counted(626, plain),
        counted(617, plain, *others),
    )


def row(number: int, *cells: tuple[str | float, int], flags: int = 0) -> bytes:
    """The cells are values with their styles, from column B."""
    return record(0, pack("<IIHBB5x", number, 0, 300, 0, flags)) + b"".join(
        record(6, pack("<II", col, style) + text(value))
        if isinstance(value, str)
        else record(5, pack("<IId", col, style, value))
        for col, (value, style) in enumerate(cells, 1)
    )


def shared_string(words: str, *changes: tuple[int, int]) -> bytes:
    """Each change is a place in the words, and a font."""
    runs = pack("<I", len(changes)) + b"".join(pack("<HH", *change) for change in changes)
    return record(19, bytes([bool(changes)]) + text(words) + runs * bool(changes))


def sheet(*rows: bytes, settings: bytes = b"") -> bytes:
    return group(129, record(148, pack("<4I", 0, 3, 0, 3)), settings, group(145, *rows))


def make_xlsb(path: Path) -> Path:
    """Its second sheet is hidden, and holds a struck, underlined code in a defined Table.

    Its third holds shared strings whose fonts change.
    """
    frozen = group(137, record(151, pack("<2d3IB", 0, 2, 2, 0, 2, 1)), head=pack("<H28x", 0x3DC))
    hidden_column = group(390, record(60, pack("<4IH", 3, 3, 2304, 0, 1)))
    sheets = (
        record(156, pack("<II", is_hidden, n) + text(f"rId{n}") + text(name))
        for n, name, is_hidden in [(1, "Shares", 0), (2, "Коды", 1), (3, "Rich", 0)]
    )
    parts = {
        "[Content_Types].xml": CONTENT_TYPES,
        "_rels/.rels": links(("officeDocument", "xl/workbook.bin")),
        "xl/workbook.bin": group(131, group(143, *sheets), record(157, bytes(26))),
        "xl/_rels/workbook.bin.rels": links(
            ("worksheet", "worksheets/sheet1.bin"),
            ("worksheet", "worksheets/sheet2.bin"),
            ("worksheet", "worksheets/sheet3.bin"),
            ("styles", "styles.bin"),
            ("sharedStrings", "sharedStrings.bin"),
        ),
        "xl/styles.bin": styles(),
        "xl/worksheets/sheet1.bin": sheet(
            row(1, ("Item", 1), ("Share", 1), ("Note " * 20, 1)),
            row(2, ("Fruit", 0), (0.5, 0)),
            row(3, ("Pears", 2), (0.125, 3), flags=0x11),
            settings=group(133, frozen) + hidden_column,
        ),
        "xl/worksheets/sheet2.bin": sheet(row(0, ("Code", 0)), row(1, (501, 4))),
        "xl/worksheets/_rels/sheet2.bin.rels": links(("table", "../tables/table1.bin")),
        "xl/worksheets/sheet3.bin": sheet(
            *(row(n) + record(7, pack("<3I", 1, style, n)) for n, style in enumerate([0, 0, 0, 4]))
        ),
        "xl/sharedStrings.bin": group(
            159,
            shared_string("100 900", (0, STRUCK), (3, PLAIN)),
            shared_string("1,2001", (5, RAISED)),
            shared_string("100 900"),
            shared_string("70 80", (2, BOLD)),
            head=pack("<II", 4, 4),
        ),
        "xl/tables/table1.bin": group(343, head=pack("<8I", 0, 1, 1, 1, 0, 1, 1, 0)),
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path
