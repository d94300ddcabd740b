"""tablemill model"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tablemill.jobs.commands.reporting import Command, emit
from tablemill.jobs.errors import JobError
from tablemill.jobs.names import as_text, printable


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
        _check_vacant(output)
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


def _check_vacant(output: Path) -> None:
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
