"""Reading written files back, through python-docx and openxml-audit."""

import io

import docx
from openxml_audit import OpenXmlValidator

from tablemill.engine.writers.docx import write_docx
from tablemill.engine.writers.layout import PageLayout

A4_TEXT_WIDTH = 9638  # twips
A4_LANDSCAPE_TEXT_WIDTH = 14570


def written(*tables, **layout):
    return docx.Document(io.BytesIO(write_docx(tables, PageLayout(**layout))))


def audit_errors(folder, *tables, **layout):
    path = folder / "audited.docx"
    path.write_bytes(write_docx(tables, PageLayout(**layout)))
    return [str(error) for error in OpenXmlValidator().validate(path).errors]


def cells_of(word_table):
    """Each cell as (row, col, row_span, col_span, text), having checked that rows are full."""
    positions = {}
    for row, word_row in enumerate(word_table.rows):
        assert len(word_row.cells) == len(word_table.columns)
        for col, cell in enumerate(word_row.cells):
            positions.setdefault((cell._tc, cell.text), []).append((row, col))
    return [_region(covered, text) for (_, text), covered in positions.items()]


def column_twips(word_table):
    return [column.width.twips for column in word_table.columns]


def _region(covered, text):
    (top, left), (bottom, right) = covered[0], covered[-1]
    return top, left, bottom - top + 1, right - left + 1, text
