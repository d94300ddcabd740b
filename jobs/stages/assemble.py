"""The assemble stage builds whole tables from linked parts and from the blocks of sheets.

Both kinds end in `grid_tables` and `grid_cells`, so the interpret stage treats them alike.
"""

PDF_STEPS = (
    "assemble/placed_cells",
    "assemble/overflow_lines",
    "assemble/whole_tables",
    "assemble/whole_cells",
    "assemble/blank_cells",
    "assemble/page_links",
    "assemble/part_evidence",
    "assemble/open_joins",
    # The text around the tables.
    "assemble/nearby_lines",
    "assemble/statement_lines",
    "assemble/broken_figures",
    "assemble/stray_text",
    "assemble/paragraphs",
)
SHEET_STEPS = (
    "assemble/sheet_tables",
    "assemble/sheet_grid",
    # The text around the tables.
    "assemble/sheet_margins",
    "assemble/sheet_lines",
    "assemble/sheet_notes",
)
SHARED_STEPS = ("assemble/grid_tables", "assemble/grid_cells")
