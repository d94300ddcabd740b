"""Kill a night's run at a chosen moment, and check what it leaves and what follows."""

import shutil
import time
from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq

from tests.jobs.pdfs import make_corpus, make_pdf
from tests.jobs.processes import finish, start, survivors, wait_until
from tests.jobs.sites import Site

FLAGS = ("--jobs", 2, "--prune")


@dataclass(frozen=True)
class Night:
    """A run with new, changed, damaged and vanished files, and a shard to compact."""

    evening: Site
    before: dict[str, object]
    after: dict[str, object]
    seconds: float

    @classmethod
    def rehearse(cls, folder: Path) -> "Night":
        evening = Site(make_corpus(folder / "share", 30, n_pages=3), folder / "evening")
        evening.run()
        _change(sorted(evening.share.rglob("*.pdf")))
        morning, began = _copy(evening, folder / "morning"), time.monotonic()
        finish(start(morning, *FLAGS), status=3)
        return cls(evening, evening.contents(), morning.contents(), time.monotonic() - began)

    def kill_and_rerun(self, fraction: float) -> str:
        """Returns the state that the kill left, for a tally."""
        site = _copy(self.evening, self.evening.store.with_name("killed"))
        process = start(site, *FLAGS)
        time.sleep(fraction * self.seconds)
        process.kill()
        process.communicate(timeout=10)
        wait_until(lambda: not survivors(site), seconds=5)
        seen = _rows(site.contents())
        attempts = site.store.glob("parquet/*/attempts.parquet")
        converted = {file.parent.name for file in attempts if not _is_merged(file)}
        finished = converted - self.evening.shards()
        is_published = seen == _rows(self.after)
        assert is_published or seen == _rows(self.before)
        site.run("--prune", status=0 if is_published else 3)
        assert site.contents() == self.after
        assert finished <= site.shards()
        return "published" if is_published else f"{len(finished)} shards finished"


def _is_merged(attempts: Path) -> bool:
    """A merged shard is made again, and not taken over."""
    return pq.read_table(attempts)["redone"][0].as_py() == "merge"


def _change(sources: list[Path]) -> None:
    for source in sources[:16]:
        make_pdf(source, f"changed {source.stem}", n_pages=2)
    for source in sources[16:19]:
        source.unlink()
    sources[19].write_bytes(sources[19].read_bytes()[:400])
    for number in range(30):
        make_pdf(sources[0].with_name(f"new{number}.pdf"), f"new{number}", n_pages=10)


def _copy(site: Site, store: Path) -> Site:
    shutil.rmtree(store, ignore_errors=True)
    return Site(site.share, shutil.copytree(site.store, store))


def _rows(contents: dict[str, object]) -> dict[str, object]:
    return {name: rows for name, rows in contents.items() if name != "outputs"}
