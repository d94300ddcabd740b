"""The link stage decides which parts on neighbouring pages are one table."""

STEPS = (
    # Weigh the evidence for each candidate, and chain the parts that are joined.
    "link/lines_between",
    "link/link_evidence",
    "link/links",
    "link/chained_parts",
    # Match each part's columns to those of its table.
    "link/text_columns",
    "link/table_edges",
    # Find the rows that a page break cuts in two.
    "link/joined_facing_cells",
    "link/row_breaks",
    "link/cut_rows",
)
