"""Zip files put together from members that are already compressed, which zipfile cannot do."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

FASTEST = 1
SMALLEST = 9
RAW_DEFLATE = -zlib.MAX_WBITS
ZIP_VERSION = 20
UTF8_NAMES = 0x800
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

    def __init__(self, name: str, beginning: bytes) -> None:
        compressor = zlib.compressobj(SMALLEST, wbits=RAW_DEFLATE)
        # A full flush ends on a byte boundary, where another deflate stream can carry on.
        self._deflated = compressor.compress(beginning) + compressor.flush(zlib.Z_FULL_FLUSH)
        self._name, self._crc, self._size = name, zlib.crc32(beginning), len(beginning)

    def ending_with(self, end: bytes) -> Member:
        deflated = self._deflated + zlib.compress(end, FASTEST, RAW_DEFLATE)
        return _member(self._name, deflated, zlib.crc32(end, self._crc), self._size + len(end))


def compress(name: str, content: bytes) -> Member:
    deflated = zlib.compress(content, SMALLEST, RAW_DEFLATE)
    return _member(name, deflated, zlib.crc32(content), len(content))


def pack(members: Sequence[Member]) -> bytes:
    directory, offset = b"", 0
    for name, description, record in members:
        directory += DIRECTORY_START + description + DIRECTORY_OFFSET.pack(offset) + name
        offset += len(record)
    end = END_OF_DIRECTORY.pack(b"PK\x05\x06", len(members), len(members), len(directory), offset)
    return b"".join([*(member.record for member in members), directory, end])


def _member(name: str, deflated: bytes, crc: int, size: int) -> Member:
    path = name.encode()
    description = DESCRIPTION.pack(
        ZIP_VERSION, UTF8_NAMES, zlib.DEFLATED, *EPOCH, crc, len(deflated), size, len(path), 0
    )
    return Member(path, description, b"PK\x03\x04" + description + path + deflated)
