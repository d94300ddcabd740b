"""Rank a store's tables by the words of a question, for `tablemill find`.

The question and the tables are folded alike (sql/macros/search.sql), so a match is a substring.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.engine import lexicon
from tablemill.jobs.query.values import named_rows
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store
from tablemill.jobs.summary import page_span, printable

SHOWN_ROWS = 3  # of each table
SHOWN_CHARACTERS = 60  # of a cell, in a terminal
SHORTEST_STEM = 3  # letters; a shorter word must match whole
PHRASE_WEIGHT = 0.5  # of an exact match, on top of its words'

IDEOGRAPH = "[㐀-鿿]"
# A run of ideographs, or else one typed word, which punctuation may have cut in pieces: 1,200.
WORD = re.compile(rf"{IDEOGRAPH}+|(?:(?!{IDEOGRAPH})\S)+(?: \d+(?!\S))*")


class MatchingRow(NamedTuple):
    row: int
    page: int | None
    cells: list[str]


class Match(NamedTuple):
    """A table that `find` found. All but `rows` and `score` are as in the catalog."""

    path: str
    pages: list[int]
    sheet: str | None
    caption: str | None
    section_path: list[str]
    unit: str | None
    header: list[str]
    rows: list[MatchingRow]
    table_id: str
    number: int
    score: float

    def plain(self) -> list[object]:
        """List the fields, with each matching row as a dict."""
        rows = [row._asdict() for row in self.rows]
        return list((self._asdict() | {"rows": rows}).values())


class Term(NamedTuple):
    text: str
    is_word: bool  # a table must have most of these; the others only raise its score
    weight: float  # 1 for a whole word, and less for a piece of one or a phrase


def find_tables(store: Store, question: str, limit: int) -> list[Match]:
    """Return the tables with the most words of the question, and of those the best placed first."""
    with open_catalog(store) as db:
        db.execute(sql.text("macros/search"))
        folded = _fold(db, question.encode(errors="replace").decode().split())
        if not (terms := _terms(db, folded)):
            return []
        texts, weights = [term.text for term in terms], [term.weight for term in terms]
        db.execute(sql.text("find/terms"), {"terms": texts, "weights": weights})
        scores = _best_scores(db, terms, _asked_statement(folded), limit)
        wanted = {"table_ids": list(scores), "n_rows": SHOWN_ROWS}
        tables = named_rows(db.sql(sql.text("find/described_tables"), params=wanted))
    for table in tables:
        table["rows"] = [MatchingRow(**row) for row in table["rows"]]
    return [Match(**table, score=scores[table["table_id"]]) for table in tables]


def _best_scores(
    db: DuckDBPyConnection, terms: Sequence[Term], statement: dict[str, str], limit: int
) -> dict[str, float]:
    [(n_tables,)], [(n_texts,)] = (
        db.table(name).count("*").fetchall() for name in ("tables", "table_texts")
    )
    texts = "from table_texts"
    if n_texts < n_tables:
        texts = sql.text("find/all_texts").format(table_texts=sql.text("interpret/table_texts"))
    if statement:
        texts = sql.text("find/retitled").format(texts=texts)
    values = {f"term{number}": term.text for number, term in enumerate(terms)}
    places = [sql.text("find/place").format(term=f"${name}") for name in values]
    n_words = sum(term.is_word for term in terms)
    query = sql.text("find/ranked_tables").format(
        texts=texts, words=", ".join(places[:n_words]), phrases=", ".join(places[n_words:])
    )
    # Words that share a cell count for more. Folding has left only letters and digits.
    together = r"[^\t]*".join(term.text.rstrip() for term in terms if term.weight == 1)
    settings = {"together": together, "n_tables": n_tables, "limit": limit}
    return dict(db.sql(query, params=values | settings | statement).fetchall())


def _asked_statement(question: Sequence[str]) -> dict[str, str]:
    """Find a financial statement that the question names: that name, and a pattern for any."""
    for pattern in lexicon.meanings("statement_titles").values():
        if asked := re.search(pattern, " ".join(question)):
            return {"asked_title": asked[0], "any_title": pattern}
    return {}


def _terms(db: DuckDBPyConnection, text: Sequence[str]) -> list[Term]:
    """List the folded question's words and then its phrases, each once."""
    stop_words, endings = (_fold(db, lexicon.words(key)) for key in ("stop_words", "endings"))
    words = [word for piece in text for word in WORD.findall(piece)]
    # A Chinese stop word stands inside a run of ideographs.
    inner = re.compile(lexicon.any_of(filter(_is_chinese, stop_words)))
    parts = (part for word in words for part in inner.split(word))
    kept = [part for part in parts if part and part not in stop_words] or words
    terms = [term for word in kept for term in _word_terms(word, endings)]
    for phrase in filter(None, [" ".join(words), " ".join(kept), *filter(_is_chinese, kept)]):
        terms += [Term(form, False, PHRASE_WEIGHT) for form in _forms(phrase)]
    firsts: dict[str, Term] = {}
    return [term for term in terms if firsts.setdefault(term.text, term) is term]


def _forms(phrase: str) -> list[str]:
    """Spell a phrase as a whole cell, and as a part of one."""
    return [f"\t {phrase} \t", phrase if _is_chinese(phrase) else f" {phrase} "]


def _fold(db: DuckDBPyConnection, texts: Sequence[str]) -> list[str]:
    rows = db.sql("select trim(folded(unnest(?::varchar[])))", params=[texts]).fetchall()
    return [text for (text,) in rows]


def _is_chinese(word: str) -> bool:
    return bool(re.match(IDEOGRAPH, word))


def _word_terms(word: str, endings: Sequence[str]) -> list[Term]:
    """Cut Chinese, whose words are not marked, into overlapping pairs. Stem any other word."""
    if _is_chinese(word):
        pairs = list(map("".join, pairwise(word))) or [word]
        return [Term(pair, True, len(pairs) ** -0.5) for pair in pairs]
    if len(word) < SHORTEST_STEM or not word.isalpha():
        return [Term(f" {word} ", True, 1)]
    stems = (word.removesuffix(ending) for ending in endings)
    stem = min((stem for stem in stems if len(stem) >= SHORTEST_STEM), key=len)
    return [Term(f" {stem}", True, 1)]


def match_lines(matches: Sequence[Match]) -> Iterator[str]:
    """Yield a paragraph for each table: where it is, its titles, and its matching rows."""
    for rank, match in enumerate(matches):
        titles = " > ".join(dict.fromkeys(filter(None, [*match.section_path, match.caption])))
        rows = map(_row_text, [match.header, *(row.cells for row in match.rows)])
        lines = [titles, match.unit and f"Unit: {match.unit}", *dict.fromkeys(rows)]
        place = page_span(match.pages) if match.pages else f"sheet {match.sheet}"
        yield "\n" * bool(rank) + printable(f"{match.path}, {place} ({match.table_id})")
        yield "\n" + "".join(f"  {printable(line)}\n" for line in lines if line)


def _row_text(cells: Sequence[str]) -> str:
    texts = (" ".join(cell.split()) for cell in cells)
    return " | ".join(
        text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "…" for text in texts
    )
