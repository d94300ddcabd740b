"""Find the parts of an xlsx or xlsb workbook, by the links between them."""

import posixpath
from typing import IO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}

    def open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._names[part.lower()])

    def read(self, part: str) -> bytes:
        """Return a part's content. One that is missing is empty."""
        name = self._names.get(part.lower())
        return self._archive.read(name) if name else b""

    def xml(self, part: str) -> Element:
        return fromstring(self.read(part) or b"<missing/>")

    def linked(self, part: str, kind: str) -> dict[str, str]:
        """List the parts of one kind to which a part refers, by the id of the link."""
        folder, name = posixpath.split(part)
        return {
            link.attrib["Id"]: posixpath.normpath(
                posixpath.join(folder, link.attrib["Target"])
            ).lstrip("/")
            for link in self.xml(posixpath.join(folder, "_rels", f"{name}.rels"))
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def first_linked(self, part: str, kind: str) -> str:
        return next(iter(self.linked(part, kind).values()), "")
