"""Turn a shard's records and their pictures into output files, and relations for the store."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import pyarrow as pa

from tablemill.engine.extracted import Extracted, Part, Placement, WholeText
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.files import IMAGES_FOLDER, RECORDS_FILE
from tablemill.jobs.parser.messages import CopiedPictures, CopyRequest, Failure
from tablemill.jobs.parser.supervisor import SUPERVISOR
from tablemill.jobs.records.finding import Record
from tablemill.jobs.records.template import Template
from tablemill.jobs.records.values import Value, value_text
from tablemill.jobs.stages.relations import DOC_ID, fields
from tablemill.jobs.store.shards import Attempt

LOGO_SHARE = 0.6  # of the pages with text; a cover or an annex often goes without the logo

PLACE = DOC_ID + fields(pa.string(), "template record_id") + fields(pa.int32(), "page")
SCHEMAS = {
    "record_columns": pa.schema(
        DOC_ID + fields(pa.string(), "template name type keys") + fields(pa.int32(), "position")
    ),
    "record_rows": pa.schema(PLACE + fields(pa.map_(pa.string(), pa.string()), "fields")),
    "record_rejects": pa.schema(PLACE + fields(pa.string(), "field raw_text reason")),
    "record_images": pa.schema(PLACE + fields(pa.string(), "file")),
}


class Attachment(NamedTuple):
    record_id: str
    page: int
    name: str  # within the document's folder
    content: bytes


def attachments(
    attempt: Attempt, texts: Sequence[WholeText], records: Sequence[Record], options: Options
) -> list[Attachment] | Failure:
    """Copy a document's pictures, and give each to the record in which it is drawn."""
    placements = sorted(placement for text in texts for placement in text.placements)
    owners = list(_owners(placements, records))
    if not owners:
        return []
    request = CopyRequest(attempt.source.file, attempt.sha256, placements, options.password_file)
    copied = SUPERVISOR.ask(request, options)
    if isinstance(copied, Failure):
        return copied
    n_written = sum(len(set(text.pages.tolist())) for text in texts)
    names = _names(copied, _logos(copied.digests, {place for _, place in owners}, n_written))
    return [
        Attachment(record_id, place.page, names[place], copied.files[copied.digests[place]].content)
        for record_id, place in owners
        if place in names
    ]


def _owners(
    placements: Sequence[Placement], records: Sequence[Record]
) -> Iterator[tuple[str, Placement]]:
    for template, group in groupby(records, lambda record: record.template):
        own = sorted((record.page, record.top, record.record_id) for record in group)
        for placement in placements if template.pictures else ():
            if n_before := bisect_right(own, (placement.page, placement.middle, "")):
                yield own[n_before - 1][2], placement


def _logos(digests: Mapping[Placement, bytes], owned: set[Placement], n_pages: int) -> set[bytes]:
    """Find the pictures that repeat as part of the stationery, and not as a shared attachment."""
    places = defaultdict(list)
    for placement, digest in digests.items():
        places[digest].append(placement)
    logos = set()
    for digest, own in places.items():
        n_shown = len({place.page for place in own})
        is_decor = all(place.is_decor for place in own) or not owned.issuperset(own)
        if n_shown >= (max(2, LOGO_SHARE * n_pages) if is_decor else max(3, n_pages)):
            logos.add(digest)
    return logos


def _names(copied: CopiedPictures, logos: set[bytes]) -> dict[Placement, str]:
    kept = [(place, digest) for place, digest in copied.digests.items() if digest not in logos]
    return {
        place: f"{IMAGES_FOLDER}page_{page:03}_{n}.{copied.files[digest].extension}"
        for page, own in groupby(kept, lambda pair: pair[0].page)
        for n, (place, digest) in enumerate(own, start=1)
    }


class RecordOutputs:
    """Makes the records' files and rows.

    It takes one document at a time, so that only that one's pictures are in memory.
    """

    def __init__(
        self,
        records: Mapping[str, Sequence[Record]],
        parts: Mapping[str, Sequence[Part]],
        templates: Sequence[Template],
        options: Options,
    ) -> None:
        self._records, self._parts = records, parts
        self._templates, self._options = templates, options
        self._rows: dict[str, list[dict[str, Any]]] = {name: [] for name in SCHEMAS}

    def take(self, attempt: Attempt) -> tuple[Attempt, dict[str, bytes]]:
        """Add a document.

        Returns its attempt, with any trouble noted, and the files for its folder.
        """
        self._declare(attempt.source.doc_id)
        if not (records := self._records.get(attempt.source.doc_id)):
            return attempt, {}
        parts = self._parts[attempt.source.doc_id]
        texts = [part.whole_text for part in parts if isinstance(part, Extracted)]
        pictures = attachments(attempt, list(filter(None, texts)), records, self._options)
        if isinstance(pictures, Failure):
            note = f"its pictures cannot be copied ({pictures.error})"
            attempt, pictures = attempt.flawed(note, pictures.cause), []
        by_record: dict[str, list[Attachment]] = {record.record_id: [] for record in records}
        for picture in pictures:
            by_record[picture.record_id].append(picture)
        for record in records:
            self._enter(attempt, record, by_record[record.record_id])
        listing = records_json(attempt.source.path, records, by_record)
        return attempt, {RECORDS_FILE: listing} | {own.name: own.content for own in pictures}

    def relations(self) -> dict[str, pa.Table]:
        names = SCHEMAS if self._templates else ()
        return {name: pa.Table.from_pylist(self._rows[name], SCHEMAS[name]) for name in names}

    def _declare(self, doc_id: str) -> None:
        """Store the templates' columns with a document, so the views last as long as their rows."""
        for template in self._templates:
            columns = [
                (field, *pair) for field in template.fields for pair in field.columns.items()
            ]
            self._rows["record_columns"] += [
                {"doc_id": doc_id, "template": template.name, "name": name, "type": kind}
                | {"position": n, "keys": ", ".join(field.keys) if name == field.name else None}
                for n, (field, name, kind) in enumerate(columns)
            ]

    def _enter(self, attempt: Attempt, record: Record, pictures: Sequence[Attachment]) -> None:
        source = attempt.source
        place = {"doc_id": source.doc_id, "template": record.template.name}
        place |= {"record_id": record.record_id}
        texts = {
            name: value_text(value) for name, value in record.values.items() if value is not None
        }
        self._rows["record_rows"].append(place | {"page": record.page, "fields": texts})
        self._rows["record_rejects"] += [place | reject._asdict() for reject in record.rejects]
        self._rows["record_images"] += [
            place | {"page": picture.page, "file": f"output/{source.output}/{picture.name}"}
            for picture in pictures
        ]


def records_json(
    path: str, records: Sequence[Record], pictures: Mapping[str, Sequence[Attachment]]
) -> bytes:
    listed = [
        {
            "record_id": record.record_id,
            "template": record.template.name,
            "page": record.page,
            "fields": {name: _for_json(value) for name, value in record.values.items()},
            "rejects": [reject._asdict() for reject in record.rejects],
            "images": [{"page": own.page, "file": own.name} for own in pictures[record.record_id]],
        }
        for record in records
    ]
    # A record to a line, since `indent` would make encoding several times slower.
    encode = json.JSONEncoder(ensure_ascii=False).encode
    source, lines = encode(path.rpartition("/")[2]), ",\n".join(map(encode, listed))
    return f'{{"source": {source}, "records": [\n{lines}\n]}}\n'.encode()


def _for_json(value: Value | None) -> str | int | None:
    """Convert a value for JSON. A decimal becomes text, since most readers would round it."""
    return value if value is None or isinstance(value, int) else value_text(value)
