"""Print the sample PDFs, and write down the tables that each is known to hold.

Run from the repository's root: python -m data.make_sample
"""

import json
from pathlib import Path

from data.documents.annual_report import annual_report
from data.documents.forms import appeals, tender_notice
from data.documents.statements import statements
from data.documents.tender import tenders
from data.documents.water_report import water_reports

ROOT = Path(__file__).resolve().parents[1]


def make_sample(pdf_folder: Path, answer_folder: Path) -> None:
    pdf_folder.mkdir(parents=True, exist_ok=True)
    answer_folder.mkdir(parents=True, exist_ok=True)
    documents = {**tenders(), **water_reports(), "annual_report": annual_report()}
    for name, document in documents.items():
        (pdf_folder / f"{name}.pdf").write_bytes(document.finish())
        answer = json.dumps({"tables": document.tables}, ensure_ascii=False) + "\n"
        (answer_folder / f"{name}.json").write_bytes(answer.encode())


def make_record_sample(folder: Path) -> None:
    (folder / "appeals.pdf").write_bytes(appeals().finish())
    (folder / "tender_notice.pdf").write_bytes(tender_notice().finish())


def make_statement_sample(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, content in statements().items():
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    make_sample(ROOT / "data" / "sample", ROOT / "tests" / "answers")
    make_record_sample(ROOT / "data" / "records")
    make_statement_sample(ROOT / "data" / "statements")
