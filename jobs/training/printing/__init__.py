"""Have LaTeX, LibreOffice and Chromium print invented tables, and write the truth beside them."""
