"""Run the fenced commands, queries and programs of the README and the manual, page by page."""

import json
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

import docx
import pytest

from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site, tablemill
from tests.jobs.training.reports import OWN_TABLE, write_report

pytestmark = pytest.mark.system  # many whole runs

PROJECT = SAMPLE.parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
CRON_TIMES = 5
NEEDS_AN_EXTRA = re.compile(r"tablemill (train |.* --ocr\b)")
MAKES_A_STORE = re.compile(r'tablemill\.run\(.*"store"')
# Any other command is run, so a new kind fails until it works or is listed here.
NOT_RUN = {
    r"^make |^pip install |apt-get install |-m pytest ": ".ci/run does this",
    r"^dask |--scheduler ": "needs a cluster: see test_cluster.py",
    r"^llama-server |--llm ": "needs a server: see maps/test_llm.py",
    r"model export |--language-model ": "needs a download: see models/test_language_export.py",
    r" CORPUS ": "needs a labelled corpus, which is not in the repository",
    r" --serve\b": "runs until it is stopped: see review/test_server.py",
}


def examples(page: Path) -> Iterator[tuple[str, str]]:
    """Each one's language and text. A shell block gives one for each line."""
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        lines = text.replace("\\\n", "").splitlines()
        if language in ("sql", "python"):
            yield language, text
        elif language == "cron":
            yield from (("sh", line.split(maxsplit=CRON_TIMES)[-1]) for line in lines)
        else:
            is_shell = language in ("sh", "bash")
            yield from (("sh", line) for line in lines if is_shell or line.startswith("tablemill "))


def as_case(page: Path):
    needs_extra = any(NEEDS_AN_EXTRA.search(text) for _, text in examples(page))
    return pytest.param(page, id=page.name, marks=[pytest.mark.system] * needs_extra)


@pytest.fixture
def desk(tmp_path, monkeypatch) -> None:
    """The working folder of a reader who has a clone, and a file for each name in the examples."""
    monkeypatch.chdir(tmp_path)
    links = {"data": PROJECT / "data", "sql": PROJECT / "sql", "mnt/share": SAMPLE}
    for name, target in (links | {"reports/2025.pdf": SAMPLE / "annual_report.pdf"}).items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).symlink_to(target)
    shutil.copy(SAMPLE / "annual_report.pdf", "report.pdf")
    docx.Document().save("house.docx")
    Path("etc/tablemill").mkdir(parents=True)
    Path("etc/tablemill/passwords").write_text("secret\n")
    write_report(Path("march.csv"), seed=0)
    Path("labels.jsonl").write_text(json.dumps({"file": "march.csv", "tables": [OWN_TABLE]}))


def run_command(line: str) -> None:
    """In this process, and with every absolute path taken to lie in the working folder."""
    program, *arguments = (word.removeprefix("/") for word in shlex.split(line, comments=True))
    assert Path(program).name == "tablemill", f"{line}: say in NOT_RUN why this cannot be run"
    result = tablemill(*arguments)
    assert result.exit_code == 0, f"{line}\n{result.output}"


@pytest.mark.parametrize("page", [as_case(page) for page in PAGES if any(examples(page))])
@pytest.mark.usefixtures("desk")
def test_a_pages_examples_run_in_their_order(page: Path, sample: Site, monkeypatch) -> None:
    monkeypatch.setattr("tablemill.jobs.workers.pool.cpu_count", lambda: 1)  # start no workers
    if not MAKES_A_STORE.search(page.read_text("utf-8")):
        shutil.copytree(sample.store, "store")
    variables: dict[str, object] = {}
    for language, text in examples(page):
        if language == "sql":
            sample.query(text)
        elif language == "python":
            exec(text, variables)
        elif text and not any(re.search(pattern, text) for pattern in NOT_RUN):
            run_command(text)


def test_each_excuse_is_still_needed() -> None:
    commands = [text for page in PAGES for language, text in examples(page) if language == "sh"]
    unused = [key for key in NOT_RUN if not any(re.search(key, text) for text in commands)]
    assert unused == []


def test_the_readmes_first_answer_is_what_its_query_prints(sample: Site) -> None:
    (_, commands), (_, answer), *_ = BLOCK.findall(PAGES[0].read_text("utf-8"))
    query = shlex.split(commands.splitlines()[-1])[-1]
    assert tablemill("sql", sample.store, query).stdout.split() == answer.split()
