"""Print a set of documents, each as NAME.pdf with its truth NAME.json."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.printing import browser, latex, word
from tablemill.jobs.training.printing.truth import Manuscript, document_truth


class PrintedSet(NamedTuple):
    program: str
    suffix: str
    compose: Callable[[Dice], Manuscript]
    print_files: Callable[[list[Path]], None]  # leaves each PDF beside its source


SETS = {
    "latex": PrintedSet("pdflatex", ".tex", latex.compose, latex.print_files),
    "word": PrintedSet("soffice", ".docx", word.compose, word.print_files),
    "long_text": PrintedSet("soffice", ".docx", word.compose_long_text, word.print_files),
    "browser": PrintedSet("chromium", ".html", browser.compose, browser.print_files),
}


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(list(SETS)))
@click.option("-o", "--output", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--documents", type=click.IntRange(1), default=10, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kind: str, output: Path, documents: int, seed: int) -> None:
    program, suffix, compose, print_files = SETS[kind]
    if not shutil.which(program):
        raise click.ClickException(
            f"{kind} is printed by {program}. Install it, or put it on PATH."
        )
    output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        drafts = {}
        for number in range(documents):
            path = Path(folder, f"{kind}-{seed}-{number:03}{suffix}")
            source, drafts[path] = compose(Dice(path.stem))
            path.write_bytes(source)
        print_files(list(drafts))
        for path, tables in drafts.items():
            pdf = path.with_suffix(".pdf")
            truth = json.dumps(document_truth(tables, pdf), ensure_ascii=False)
            shutil.move(pdf, output / pdf.name)
            (output / f"{path.stem}.json").write_text(truth, "utf-8")
    click.echo(f"Printed {sum(map(len, drafts.values()))} tables in {documents} documents.")


if __name__ == "__main__":
    main()
