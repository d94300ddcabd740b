"""Write what Word and Excel files share: the zip package, its lists of parts, and a theme."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from tablemill.engine.writers.table import FormatLimitError

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONSHIPS = f"{SCHEMAS}/officeDocument/2006/relationships"
CONTENT_TYPES = "[Content_Types].xml"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
CHUNK_CHARACTERS = 1 << 16  # few calls to the compressor, and no copy of a whole long table
MAX_PART_BYTES = (1 << 31) - 1  # for more, zipfile needs Zip64
FASTEST, SMALLEST = 1, 9  # levels of compression


class Part(NamedTuple):
    name: str  # within the main part's folder
    content_type: str  # such as `wordprocessingml.styles`
    relationship: str


THEME = Part("theme/theme1.xml", "theme", "theme")
LATIN_FONT = "Times New Roman"
EAST_ASIAN_FONT = "SimSun"

THEME_COLORS = {
    "dk1": "000000",
    "lt1": "FFFFFF",
    "dk2": "1F3044",
    "lt2": "EEEEEE",
    "accent1": "2F6DB5",
    "accent2": "D9772B",
    "accent3": "8C8C8C",
    "accent4": "E5B422",
    "accent5": "2E9AA6",
    "accent6": "4F9A45",
    "hlink": "0B57C2",
    "folHlink": "7B3F98",
}


class Package:
    """A zip file in memory. Its parts are all dated 1980, so equal content gives equal bytes."""

    def __init__(self, start: bytes = b"", level: int = FASTEST) -> None:
        """`start` is a finished package to add to, so that shared parts are compressed once."""
        self._file = BytesIO(start)
        self._zip = ZipFile(self._file, "a", ZIP_DEFLATED, compresslevel=level)

    def add(self, name: str, chunks: Iterable[bytes]) -> None:
        with ExitStack() as on_error:
            on_error.callback(self._zip.close)
            with self._zip.open(name, "w") as part:
                size = 0
                for chunk in chunks:
                    if (size := size + len(chunk)) > MAX_PART_BYTES:
                        raise FormatLimitError("a file holds 2 GiB of XML")
                    part.write(chunk)
            on_error.pop_all()

    def finish(self) -> bytes:
        self._zip.close()
        return self._file.getvalue()


def pack_parts(parts: Mapping[str, bytes]) -> bytes:
    """Make a package of the parts that many files share."""
    package = Package(level=SMALLEST)
    for name, content in parts.items():
        package.add(name, [content])
    return package.finish()


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def encoded(pieces: Iterable[str]) -> Iterator[bytes]:
    """Gather pieces of XML into chunks of UTF-8."""
    chunk, length = [], 0
    for piece in pieces:
        chunk.append(piece)
        length += len(piece)
        if length > CHUNK_CHARACTERS:
            yield _encode(chunk)
            chunk, length = [], 0
    yield _encode(chunk)


def listings(folder: str, main: Part, others: Sequence[Part]) -> dict[str, bytes]:
    """Make the content types and the relationships, in which `others` are rId1, rId2..."""
    files = {
        CONTENT_TYPES: _content_types(folder, [main, *others]),
        "_rels/.rels": _relationships([main._replace(name=f"{folder}/{main.name}")]),
        f"{folder}/_rels/{main.name}.rels": _relationships(others),
    }
    return {name: (DECLARATION + xml).encode() for name, xml in files.items()}


def _encode(pieces: Iterable[str]) -> bytes:
    """Encode the text, replacing U+FFFE and U+FFFF, which XML forbids."""
    return "".join(pieces).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd").encode()


def _content_types(folder: str, parts: Iterable[Part]) -> str:
    vendor = "application/vnd.openxmlformats"
    overrides = "".join(
        f'<Override PartName="/{folder}/{name}" ContentType="{vendor}-officedocument.{kind}+xml"/>'
        for name, kind, _ in parts
    )
    return (
        f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{vendor}-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
    )


def _relationships(parts: Iterable[Part]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{RELATIONSHIPS}/{kind}" Target="{name}"/>'
        for number, (name, _, kind) in enumerate(parts, start=1)
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def theme_xml() -> str:
    """Make the smallest valid theme. It fills Office's menus, and validators want one."""
    colors = "".join(
        f'<a:{slot}><a:srgbClr val="{rgb}"/></a:{slot}>' for slot, rgb in THEME_COLORS.items()
    )
    fonts = (
        f'<a:latin typeface="{LATIN_FONT}"/><a:ea typeface="{EAST_ASIAN_FONT}"/><a:cs typeface=""/>'
    )
    return (
        f'<a:theme xmlns:a="{SCHEMAS}/drawingml/2006/main" name="Tables"><a:themeElements>'
        f'<a:clrScheme name="Tables">{colors}</a:clrScheme>'
        f'<a:fontScheme name="Tables"><a:majorFont>{fonts}</a:majorFont>'
        f"<a:minorFont>{fonts}</a:minorFont></a:fontScheme>"
        f'<a:fmtScheme name="Tables">{_shape_formats()}</a:fmtScheme></a:themeElements></a:theme>'
    )


def _shape_formats() -> str:
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    formats = {
        "fillStyleLst": fill,
        "lnStyleLst": f'<a:ln w="9525">{fill}</a:ln>',
        "effectStyleLst": "<a:effectStyle><a:effectLst/></a:effectStyle>",
        "bgFillStyleLst": fill,
    }
    # The schema wants a subtle, a moderate and an intense form of each.
    return "".join(f"<a:{tag}>{xml * 3}</a:{tag}>" for tag, xml in formats.items())
