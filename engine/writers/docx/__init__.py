"""Write Word files: a template's static parts, plus XML that is generated as text.

python-docx reads a user's template. It does not build the tables, because its cell API takes
time quadratic in the rows.
"""

from tablemill.engine.writers.docx.document import load_template, write_docx

__all__ = ["load_template", "write_docx"]
