"""Give each of a document's pictures to the record in whose stretch it is drawn."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tablemill.engine.extracted import Placement, WholeText
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.folder import IMAGES_FOLDER
from tablemill.jobs.parsing.messages import Copied, CopyRequest, Failure
from tablemill.jobs.parsing.supervisor import SUPERVISOR
from tablemill.jobs.records.record import Record
from tablemill.jobs.store.attempts import Attempt

LOGO_SHARE = 0.6  # of the pages with text; a cover or an annex often goes without the logo


class Attachment(NamedTuple):
    record_id: str
    page: int
    name: str  # within the document's folder
    content: bytes


def attachments(
    attempt: Attempt, texts: Sequence[WholeText], records: Sequence[Record], options: Options
) -> list[Attachment] | Failure:
    placements = sorted(placement for text in texts for placement in text.placements)
    owners = list(_owners(placements, records))
    if not owners:
        return []
    request = CopyRequest(attempt.source.file, attempt.sha256, placements, options.password_file)
    copied = SUPERVISOR.ask(request, options)
    if isinstance(copied, Failure):
        return copied
    n_written = sum(len(set(text.pages.tolist())) for text in texts)
    names = _names(copied, _logos(copied.digests, n_written))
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


def _logos(digests: Mapping[Placement, bytes], n_pages: int) -> set[bytes]:
    pages = defaultdict(set)
    for placement, digest in digests.items():
        pages[digest].add(placement.page)
    return {digest for digest in pages if len(pages[digest]) >= max(2, LOGO_SHARE * n_pages)}


def _names(copied: Copied, logos: set[bytes]) -> dict[Placement, str]:
    kept = [(place, digest) for place, digest in copied.digests.items() if digest not in logos]
    return {
        place: f"{IMAGES_FOLDER}page_{page:03}_{n}.{copied.files[digest].extension}"
        for page, own in groupby(kept, lambda pair: pair[0].page)
        for n, (place, digest) in enumerate(own, start=1)
    }
