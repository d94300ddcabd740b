"""Train the confidence model: `python -m tablemill.jobs.training.confidence --help`.

It learns from the mistakes that the table networks make on sources that they have not seen.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np
import pyarrow as pa

from tablemill.engine.extracted import Extracted
from tablemill.engine.pdf.bundling import Bundle
from tablemill.engine.pdf.page_tables import find_page_tables
from tablemill.engine.pdf.readers import open_pdf
from tablemill.engine.pdf.tables.reading import Networks
from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import DERIVED, to_arrow
from tablemill.jobs.stages.score import feature_matrix
from tablemill.jobs.training.boosting import fit
from tablemill.jobs.training.corpus import N_FOLDS, Document, folds_of, read_corpus
from tablemill.jobs.training.soundness import Truth
from tablemill.models.runtime import Network

NOT_FEATURES = {"doc_id", "table_id", "legibility", "is_sound", "fold"}
# More of each of these can only lower the confidence, and less of the others.
AGAINST = {"doubt_per_row", "n_strays", "n_stray_texts", "n_headers_in_body", "n_cuts"}
AGAINST |= {"share_gapped", "share_fused", "share_unbalanced", "is_unclosed", "share_mixed"}
FOR = {
    "is_table",
    "is_whole",
    "is_right",
    "join_margin",
    "share_narrowest",
    "share_filled",
    "clearance",
}
SETTINGS = {
    "objective": "binary",
    "num_iterations": 600,
    "learning_rate": 0.03,
    "num_leaves": 5,
    "extra_trees": True,  # there are few unsound tables to learn from
    "min_data_in_leaf": 15,
    "feature_fraction": 0.6,
    "lambda_l2": 5.0,
}


def extract(document: Document, networks: Networks) -> Extracted:
    bundle = Bundle(whole_text=False)
    with open_pdf(document.pdf, "pdfium") as pdf:
        for number in range(1, pdf.n_pages + 1):
            bundle.add(find_page_tables(pdf.read(number), networks))
    return bundle.packed(outline=())


def labelled_tables(documents: Sequence[Document], networks: Networks) -> pa.Table:
    """The evidence of each table that is found, and whether it is sound."""
    extracted = to_arrow([(one.name, extract(one, networks)) for one in documents])
    found = derive(extracted, keep=(*DERIVED, "table_evidence"))
    cells, truths = defaultdict(list), {one.name: Truth(one.tables) for one in documents}
    for cell in found["cells"].to_pylist():
        cells[cell["table_id"]].append(cell)
    verdicts = {
        table["table_id"]: truths[table["doc_id"]].is_sound(
            table["pages"], cells[table["table_id"]]
        )
        for table in found["tables"].to_pylist()
    }
    evidence = found["table_evidence"].sort_by("table_id")
    labels = pa.array(map(verdicts.get, evidence["table_id"].to_pylist()), pa.bool_())
    return evidence.append_column("is_sound", labels).filter(labels.is_valid())


def unseen_tables(corpora: Sequence[Path], folds: Path) -> Iterator[pa.Table]:
    for corpus in corpora:
        for fold, documents in enumerate(folds_of(read_corpus(corpus))):
            files = (folds / str(fold) / f"{name}.onnx" for name in Networks._fields)
            networks = Networks(*(Network(file.read_bytes()) for file in files))
            tables = labelled_tables(documents, networks)
            yield tables.append_column("fold", pa.array(np.full(len(tables), fold)))


def train(tables: pa.Table) -> bytes:
    features = [name for name in tables.column_names if name not in NOT_FEATURES]
    directions = [(name in FOR) - (name in AGAINST) for name in features]
    rows, labels = feature_matrix(tables, features), tables["is_sound"].to_numpy()
    settings = SETTINGS | {"monotone_constraints": directions}
    return fit(rows, labels, np.ones(len(rows)), features, settings)


@click.command()
@click.argument("corpora", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--folds",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The table networks' folds. Each also gets a model that has not seen its sources.",
)
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
def main(corpora: Sequence[Path], folds: Path, output: Path) -> None:
    """Train on CORPORA, which are folders of NAME.pdf and NAME.json."""
    tables = pa.concat_tables(unseen_tables(corpora, folds))
    output.write_bytes(train(tables))
    for fold in range(N_FOLDS):
        others = tables.filter(tables["fold"].to_numpy() != fold)
        (folds / str(fold) / output.name).write_bytes(train(others))
    click.echo(f"{len(tables)} tables, {tables['is_sound'].to_numpy().mean():.1%} of them sound")


if __name__ == "__main__":
    main()
