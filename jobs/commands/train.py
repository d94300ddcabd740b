"""tablemill train"""

import json
from pathlib import Path

import click

from tablemill.jobs.commands.reporting import Command, emit
from tablemill.jobs.errors import JobError
from tablemill.jobs.names import as_text, printable


@click.group()
def train() -> None:
    """Teach a model your own documents."""


@train.command(cls=Command)
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="MODEL",
    help="The file to give to --sheet-model.",
)
@click.option(
    "--from-nothing",
    is_flag=True,
    help="Train all the sheet models anew into the folder MODEL, and cross-validate them by group.",
)
@click.option("--force", is_flag=True, help="Overwrite a file that tablemill did not write.")
def sheets(labels: Path, output: Path, from_nothing: bool, force: bool) -> None:
    """Continue the shipped link model on labelled sheets.

    \b
    LABELS has a line for each sheet. Ranges are top, left, bottom, right, from 0 at A1:
      {"file": "a.xlsx", "sheet": "Data", "tables": [[2, 1, 39, 5]]}
    """
    try:
        from tablemill.jobs.training import sheets as job
    except ModuleNotFoundError as error:
        raise JobError(f"Training needs {error.name}: pip install 'tablemill[train]'") from error
    from tablemill.jobs.outputs.lone_file import write_lone_file
    from tablemill.jobs.training.labelled_sheets import read_labels

    labelled = read_labels(labels)
    if not from_nothing:
        write_lone_file(output, [job.continued(labelled)], force)
        emit([printable(f"Trained. Use it with --sheet-model {as_text(output)}") + "\n"])
        return
    files, predictions = job.from_nothing(labelled)
    files["cross-validated.jsonl"] = "".join(json.dumps(one) + "\n" for one in predictions).encode()
    for name, content in files.items():
        write_lone_file(output / name, [content], force)
    emit([printable(f"Wrote {', '.join(files)} in {as_text(output)}") + "\n"])
