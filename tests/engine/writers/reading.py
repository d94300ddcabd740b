"""Reading written files back, through python-docx and openxml-audit."""

import io

import docx
from docx.table import _Cell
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
    regions, above = [], {}
    for row, word_row in enumerate(word_table.rows):
        col, here = 0, {}
        for tc in word_row._tr.tc_lst:  # `word_row.cells` recurses up each merge, and overflows
            if tc.vMerge == "continue":
                here[col] = above[col]
                assert here[col][3] == tc.grid_span
                here[col][2] += 1
            else:
                here[col] = [row, col, 1, tc.grid_span, _Cell(tc, word_table).text]
                regions.append(here[col])
            col += tc.grid_span
        assert col == len(word_table.columns)
        above = here
    return list(map(tuple, regions))


def column_twips(word_table):
    return [column.width.twips for column in word_table.columns]
