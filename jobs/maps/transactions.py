"""Draft the layouts of statements and ledgers, by what their columns hold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from duckdb import DuckDBPyConnection

from tablemill.jobs.maps.amounts import (
    Amounts,
    best_named,
    find_amounts,
    positive_side,
    side_of_title,
)
from tablemill.jobs.maps.cards import ListedTable
from tablemill.jobs.maps.contents import (
    ColumnContents,
    Row,
    columns_of,
    date_source,
    fitted_to_period,
    sample_rows,
)
from tablemill.jobs.maps.definition import ColumnSource, Layout
from tablemill.jobs.maps.document_texts import key_value, period_of, texts_around
from tablemill.jobs.maps.headers import ColumnChoice, concept_of, money_columns, score

Wants = Mapping[str, str | None]
STATED_ONCE = ("account", "currency")  # for a whole statement, mostly


def with_transactions(
    db: DuckDBPyConnection, tables: Sequence[ListedTable], wants: Wants, by_name: list[ColumnChoice]
) -> list[ColumnChoice]:
    """Replace the choices by name in the documents that list transactions, if those are wanted."""
    if not money_columns(wants) or not _want_of("date", wants):
        return by_name
    samples = sample_rows(db, tables)
    parts = defaultdict(list)  # a table's parts on several pages are judged together
    for table in tables:
        if samples.get(table.table_id):
            side = side_of_title(_title(table))
            parts[table.doc_id, table.path, tuple(table.header), side].append(table)
    rows = {key: [r for t in own for r in samples[t.table_id]] for key, own in parts.items()}
    dated = {key: found for key, own in parts.items() if (found := _dated(own[0], rows[key]))}
    around = texts_around(db, [table for key in dated for table in parts[key]])
    choices = [
        choice
        for key, found in dated.items()
        if (choice := _choice(parts[key], *found, around[parts[key][0].table_id], wants))
    ]
    # A statement's other tables sum it up, and would count its amounts twice.
    paths = {choice.tables[0].path for choice in choices}
    rest = (replace(c, tables=[t for t in c.tables if t.path not in paths]) for c in by_name)
    return [*_without_summaries(choices, wants), *(choice for choice in rest if choice.tables)]


def _title(table: ListedTable) -> str:
    """Return the nearest title, which may have become a part of the header."""
    above = table.header[0].rpartition("/")[0] if table.header_rows > 1 else None
    return table.banner or above or table.caption or ""


def _want_of(name: str, wants: Wants) -> str | None:
    concepts = ((want, concept_of(want)) for want in wants)
    return next(
        (w for w, c in concepts if c and c.name == name and wants[w] in (None, c.type)), None
    )


def _dated(
    table: ListedTable, rows: list[Row]
) -> tuple[list[ColumnContents], ColumnContents, ColumnSource] | None:
    """Find the column of dates, by its name and then from the left."""
    columns = columns_of(table, rows)
    for column in sorted(columns, key=lambda column: -score("date", column.name)):
        may_be_date = column.col == 0 or score("date", column.name) or not column.holds_figures
        if may_be_date and (source := date_source(column)):
            return columns, column, source
    return None


def _choice(
    tables: list[ListedTable],
    columns: list[ColumnContents],
    date: ColumnContents,
    dates: ColumnSource,
    around: list[str],
    wants: Wants,
) -> ColumnChoice | None:
    free = [c for c in columns if c is not date and not (score("date", c.name) and date_source(c))]
    if not (amounts := find_amounts(free)):
        return None
    roles, by_role = money_columns(wants), amounts.sources()
    sources = {want: by_role[role] for role, want in roles.items() if role in by_role}
    is_statement = amounts.balance or amounts.has_sides or roles.keys() != {"amount"}
    if not sources or not is_statement:
        return None
    free = [column for column in free if column not in amounts.columns]
    day = _want_of("date", wants) or ""
    if dates.year and (period := period_of(around)):
        dates = fitted_to_period(dates, date, period)
    sources[day] = dates
    if amounts.balance and (want := _want_of("balance", wants)):
        sources[want] = ColumnSource((amounts.balance.header,))
    description = _description(free, is_beside_date=bool(dates.pattern))
    if want := _want_of("description", wants):
        if description:
            sources[want] = ColumnSource((description.header,))
            free.remove(description)
        elif dates.pattern:
            after_date = "(?s)^(?:(?:" + dates.pattern[2:] + r")?\s*(.*)"
            sources[want] = ColumnSource((date.header,), pattern=after_date)
    for want in wants:
        if want not in sources and want not in roles.values() and (s := _other(want, free, around)):
            sources[want] = s
    layout = Layout(
        {want: sources[want] for want in wants if want in sources},
        fill_down=(day,) if _omits_dates(date, amounts) else (),
        required=(day,),
        balance=(amounts.balance.header,) if amounts.balance else (),
        positive=positive_side(amounts, description, _title(tables[0]), around),
        join_rows=True,
        skip_balances=True,
    )
    return ColumnChoice(tables, {}, tuple(_doubts(layout, amounts, dates, around)), layout)


def _description(columns: Sequence[ColumnContents], is_beside_date: bool) -> ColumnContents | None:
    texts = [column for column in columns if column.n_letters and not column.holds_figures]
    longest = max(texts, key=lambda column: column.n_letters, default=None)
    return best_named("description", texts) or (None if is_beside_date else longest)


def _other(want: str, free: list[ColumnContents], around: Sequence[str]) -> ColumnSource | None:
    """Find another wanted column by its header, or else as a key of the document."""
    if column := best_named(want, free):
        free.remove(column)
        return ColumnSource((column.header,))
    if (concept := concept_of(want)) and concept.name in STATED_ONCE:
        for key in sorted(concept.names, key=len, reverse=True):
            value = key_value(key, around) or ""
            if value and (concept.name != "account" or any(map(str.isdigit, value))):
                return ColumnSource(origin="key", text=key)
    return None


def _omits_dates(date: ColumnContents, amounts: Amounts) -> bool:
    """Tell whether a day's date is printed only beside its first transaction."""
    return any(change and not c for change, c in zip(amounts.changes(), date.cells, strict=True))


def _doubts(
    layout: Layout, amounts: Amounts, dates: ColumnSource, around: Sequence[str]
) -> Iterator[str]:
    if layout.positive == "balance":
        yield "the amounts have no sign, so the running balance tells debits from credits."
    elif amounts.amount and (layout.positive == "debit" or not amounts.has_sides):
        yield f"an amount with no sign is taken as a {layout.positive}. If not, set `positive`."
    if amounts.debit and not amounts.balance and not score("debit", amounts.debit.name):
        yield f"nothing names the debits; took {amounts.debit.name!r}."
    if dates.year and not period_of(around):
        yield "the dates have no year, and the document states none. Set `year`."
    if dates.format and dates.format.startswith(("%d/", "%m/", "%d-%m", "%m-")):
        yield f"the dates are read as {dates.format}."


def _without_summaries(choices: list[ColumnChoice], wants: Wants) -> Iterator[ColumnChoice]:
    """Leave out dated figures with no description, such as daily balances, beside transactions."""
    want = _want_of("description", wants)
    described = {c.tables[0].path for c in choices if c.layout and want in c.layout.columns}
    for choice in choices:
        table = choice.tables[0]
        is_bare = choice.layout and want not in choice.layout.columns
        if not (is_bare and table.path in described and score("balance", _title(table))):
            yield choice
