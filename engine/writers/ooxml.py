"""What Word's and Excel's files share: XML text, and the parts that list a package's parts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONSHIPS = f"{SCHEMAS}/officeDocument/2006/relationships"
CONTENT_TYPES = "[Content_Types].xml"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
CHUNK_CHARACTERS = 1 << 16  # few calls to the compressor, and no copy of a whole long table


class Part(NamedTuple):
    name: str  # within the main part's folder
    content_type: str  # such as `wordprocessingml.styles`
    relationship: str


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def encoded(pieces: Iterable[str]) -> Iterator[bytes]:
    chunk, length = [], 0
    for piece in pieces:
        chunk.append(piece)
        length += len(piece)
        if length > CHUNK_CHARACTERS:
            yield _encode(chunk)
            chunk, length = [], 0
    yield _encode(chunk)


def listings(folder: str, main: Part, others: Sequence[Part]) -> dict[str, bytes]:
    """The content types and the relationships. The main part knows `others` as rId1, rId2..."""
    files = {
        CONTENT_TYPES: _content_types(folder, [main, *others]),
        "_rels/.rels": _relationships([main._replace(name=f"{folder}/{main.name}")]),
        f"{folder}/_rels/{main.name}.rels": _relationships(others),
    }
    return {name: (DECLARATION + xml).encode() for name, xml in files.items()}


def _encode(pieces: Iterable[str]) -> bytes:
    """XML forbids two code points that are neither control characters nor surrogates."""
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
