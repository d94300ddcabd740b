"""Draw tables under lines of text, and read their rows of the view `facts`."""

from functools import cached_property

import pyarrow as pa

from tablemill import sql
from tests.drawing import Shard
from tests.drawing.pen import LEFT, TOP


class FactsShard(Shard):
    def under(self, lines, rows, widths=()):
        def draw(pen):
            for number, line in enumerate(lines):
                pen.text(LEFT, TOP + 14 * number, line)
            pen.table(rows, TOP + 14 * len(lines), widths=widths)

        return self.add(draw)

    def facts(self, document, columns):
        query = f"select {columns} from facts where doc_id = ? order by table_id, row, col"
        return self._catalog.execute(query, [document.doc_id]).fetchall()

    @cached_property
    def _catalog(self):
        db = sql.connect()
        ids = self.relations["pages"]["doc_id"].unique()
        copies = pa.nulls(len(ids), "string")
        documents = pa.table({"doc_id": ids, "path": ids, "duplicate_of": copies})
        for name, rows in {**self.relations, "documents": documents}.items():
            db.from_arrow(rows).create(name)
        db.execute(sql.text("views/facts"))
        return db
