"""`python -m pdf_table_to_docx FILE`, another name for `tablemill convert FILE`."""

from tablemill.jobs.cli import convert

if __name__ == "__main__":
    convert()
