import numpy as np
import pikepdf
import pytest
from pikepdf import Dictionary, Name

from tablemill.engine.pdf.readers import open_pdf

PLACES = {"a": (50, 700), "b": (150, 700), "c": (50, 680), "d": (150, 680), "p": (50, 640)}


def tagged(path, damage=lambda root, elements: None):
    """A table with the heading cells a and b over c and d, a paragraph p, and an untagged z."""
    pdf = pikepdf.new()
    page = pdf.add_blank_page().obj
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    page.Resources, page.StructParents = Dictionary(Font=Dictionary(F=font)), 7
    marked = [
        f"/P <</MCID {mark}>> BDC BT /F 10 Tf {x} {y} Td ({text}) Tj ET EMC"
        for mark, (text, (x, y)) in enumerate(PLACES.items())
    ]
    page.Contents = pdf.make_stream(" ".join([*marked, "BT /F 10 Tf 50 50 Td (z) Tj ET"]).encode())
    root = pdf.Root.StructTreeRoot = pdf.make_indirect(Dictionary(RoleMap={"/Data": Name.TD}))

    def element(kind, parent):
        return pdf.make_indirect(Dictionary(S=Name(f"/{kind}"), P=parent))

    table = element("Table", root)
    head, body = element("TR", table), element("TR", table)
    cells = [element("TH", head), element("TH", head), element("TD", body), element("Data", body)]
    elements = [element("P", parent) for parent in [*cells, root]]
    root.ParentTree = pdf.make_indirect(Dictionary(Nums=[7, elements]))
    damage(root, elements)
    pdf.save(path)
    return path


def tags_by_letter(path, reader):
    with open_pdf(path, reader) as pdf:
        page = pdf.read(1)
        tags = page.tags_of(page.glyphs["layer"])
    return tags[np.argsort(page.glyphs["code"])][-6:]


@pytest.mark.parametrize("reader", ["pdfium", "pdfplumber"])
def test_text_is_given_the_table_row_and_cell_that_its_tag_lies_in(tmp_path, reader):
    a, b, c, d, p, z = tags = tags_by_letter(tagged(tmp_path / "a.pdf"), reader)
    assert a["table"] == b["table"] == c["table"] == d["table"] != 0
    assert a["row"] == b["row"] != c["row"] == d["row"]
    assert len({*tags["cell"][:4], 0}) == 5
    assert tags["is_header"].tolist() == [True, True, False, False, False, False]
    assert (p.item(), z.item()) == ((0, 0, 0, False, True), (0, 0, 0, False, False))


@pytest.mark.parametrize(
    "damage",
    [
        lambda root, _: root.__delitem__("/ParentTree"),
        lambda root, _: root.ParentTree.__setitem__("/Nums", [8, []]),
        lambda root, _: root.ParentTree.__setitem__("/Nums", [7, 3]),
        lambda root, _: root.ParentTree.__setitem__("/Nums", [Name.A]),
        lambda root, _: root.__setitem__("/ParentTree", pikepdf.Array([1])),
        lambda root, _: root.__setitem__("/ParentTree", Dictionary(Nums=[7, [None, 1]])),
        lambda _, elements: [one.__setitem__("/P", one) for one in elements],
    ],
)
def test_a_damaged_structure_tree_puts_no_text_in_a_cell(tmp_path, damage):
    assert not tags_by_letter(tagged(tmp_path / "a.pdf", damage), "pdfium")["cell"].any()
