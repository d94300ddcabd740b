"""Write Excel files, as XML that is generated as text.

XlsxWriter takes milliseconds for each file, which is most of the work when every table has one.
"""

from tablemill.engine.writers.xlsx.tables import write_xlsx

__all__ = ["write_xlsx"]
