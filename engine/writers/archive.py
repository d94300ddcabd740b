"""Zip files put together from members that are already compressed, which zipfile cannot do."""

import struct
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablemill.engine.writers.table import FormatLimitError

FASTEST = 1
SMALLEST = 9
RAW_DEFLATE = -zlib.MAX_WBITS
ZIP_VERSION = 20
UTF8_NAMES = 0x800
# More would need Zip64.
MAX_BYTES = (1 << 32) - 2
MAX_MEMBERS = (1 << 16) - 2
EPOCH = (0, 0x21)  # 00:00 on 1980-01-01, so that equal content gives equal bytes

# The fields that a member's local header and its directory entry share.
DESCRIPTION = struct.Struct("<5H3I2H")
DIRECTORY_START = b"PK\x01\x02" + struct.pack("<H", ZIP_VERSION)
DIRECTORY_OFFSET = struct.Struct("<10xI")
END_OF_DIRECTORY = struct.Struct("<4s4x2H2I2x")


class Member(NamedTuple):
    name: bytes
    description: bytes
    record: bytes  # the local header and the compressed content


class OpenMember:
    """A member whose beginning is compressed once, and whose end differs from file to file."""

    def __init__(self, name: str, beginning: bytes = b"") -> None:
        compressor = zlib.compressobj(SMALLEST, wbits=RAW_DEFLATE)
        # A full flush ends on a byte boundary, where another deflate stream can carry on.
        self._deflated = compressor.compress(beginning) + compressor.flush(zlib.Z_FULL_FLUSH)
        self._name, self._crc, self._size = name, zlib.crc32(beginning), len(beginning)

    def ending_with(self, chunks: Iterable[bytes]) -> Member:
        compressor = zlib.compressobj(FASTEST, wbits=RAW_DEFLATE)
        deflated, crc, size = [self._deflated], self._crc, self._size
        for chunk in chunks:
            deflated.append(compressor.compress(chunk))
            crc, size = zlib.crc32(chunk, crc), size + len(chunk)
            if size > MAX_BYTES:
                raise FormatLimitError("a file holds 4 GiB of XML")
        return _member(self._name, b"".join([*deflated, compressor.flush()]), crc, size)


def compress(name: str, content: bytes) -> Member:
    deflated = zlib.compress(content, SMALLEST, RAW_DEFLATE)
    return _member(name, deflated, zlib.crc32(content), len(content))


def pack(members: Sequence[Member]) -> bytes:
    if len(members) > MAX_MEMBERS:
        raise FormatLimitError(f"a file holds {MAX_MEMBERS:,} parts")
    entries, offset = [], 0
    for name, description, record in members:
        entries += [DIRECTORY_START, description, DIRECTORY_OFFSET.pack(offset), name]
        offset += len(record)
    directory = b"".join(entries)
    end = END_OF_DIRECTORY.pack(b"PK\x05\x06", len(members), len(members), len(directory), offset)
    return b"".join([*(member.record for member in members), directory, end])


def _member(name: str, deflated: bytes, crc: int, size: int) -> Member:
    path = name.encode()
    description = DESCRIPTION.pack(
        ZIP_VERSION, UTF8_NAMES, zlib.DEFLATED, *EPOCH, crc, len(deflated), size, len(path), 0
    )
    return Member(path, description, b"PK\x03\x04" + description + path + deflated)
