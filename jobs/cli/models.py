"""Define the commands that make models: model export and train sheets."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tablemill.jobs.cli.reporting import Command, emit
from tablemill.jobs.errors import JobError
from tablemill.jobs.summary import printable
from tablemill.jobs.user_files import as_text


@click.group()
def model() -> None:
    """Prepare the optional language model."""


@model.command(cls=Command)
@click.argument("source", metavar="NAME_OR_FOLDER")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder to give to --language-model.",
)
@click.option("--force", is_flag=True, help="Replace a model that is already in DIR.")
def export(source: str, output: Path, force: bool) -> None:
    """Turn a GPT-2 into ONNX. A NAME is downloaded from Hugging Face.

    \b
      tablemill model export uer/gpt2-chinese-cluecorpussmall -o gpt2-zh
      tablemill model export distilbert/distilgpt2 -o gpt2-en
    """
    if (source.startswith(".") or Path(source).is_absolute()) and not Path(source).is_dir():
        raise click.BadParameter(f"{source!r} is not a folder.", param_hint="NAME_OR_FOLDER")
    if not force:
        _check_no_model(output)
    exporter = _exporter()
    parent = output if output.exists() else output.parent  # on DIR's own file system
    parent.mkdir(parents=True, exist_ok=True)
    # Only a model that has passed its check reaches DIR.
    with TemporaryDirectory(dir=parent, prefix=".tablemill-") as scratch:
        try:
            exporter(source, Path(scratch))
        except (OSError, ValueError) as error:
            cause = " ".join(str(error).split()).rstrip(".")
            raise JobError(
                f"Could not export {source}: {cause}. "
                "Give the name or the folder of a GPT-2 with its tokenizer."
            ) from error
        output.mkdir(exist_ok=True)
        for file in Path(scratch).iterdir():
            file.replace(output / file.name)
    emit([printable(f"Exported. Use it with --language-model {as_text(output)}") + "\n"])


def _check_no_model(output: Path) -> None:
    from tablemill.models.language import MODEL_FILE, TOKENIZER_FILE

    for name in (MODEL_FILE, TOKENIZER_FILE):
        if (output / name).exists():
            raise JobError(f"{output / name} exists. Name another folder, or add --force.")


def _exporter() -> Callable[[str, Path], None]:
    try:
        from tablemill.models.language_export import export_language_model
    except ModuleNotFoundError as error:
        raise JobError(f"Exporting needs {error.name}: pip install 'tablemill[export]'") from error
    return export_language_model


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
    from tablemill.jobs.outputs.files import write_lone_file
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
