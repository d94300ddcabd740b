from collections.abc import Iterator
from pathlib import Path

import pytest

from tablemill.jobs.parser.supervisor import SUPERVISOR
from tests.jobs.pdfs import SAMPLE
from tests.jobs.processes import faulty_path
from tests.jobs.sites import Site


@pytest.fixture
def site(tmp_path: Path) -> Site:
    (tmp_path / "share").mkdir()
    return Site(tmp_path / "share", tmp_path / "store")


@pytest.fixture(scope="session")
def sample(tmp_path_factory: pytest.TempPathFactory) -> Site:
    """The sample documents, converted once. Tests must not change it."""
    converted = Site(SAMPLE, tmp_path_factory.mktemp("sample") / "store")
    converted.run()
    return converted


@pytest.fixture
def faulty_parser(monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    """This process's parser misbehaves on request: see faults/sitecustomize.py."""
    monkeypatch.setenv("PYTHONPATH", faulty_path())
    SUPERVISOR.dismiss()
    yield
    SUPERVISOR.dismiss()
