from pathlib import Path

import pytest

from tests.jobs.pdfs import SAMPLE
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
