-- A row of figures, with its label and what its cells print of their units. Where two lists stand
-- side by side, each `panel` has its own.
with printed as (
    select
        doc_id, table_id, inner_row, owner, panel, last_col, row,
        any_value(row_kind) as row_kind,
        bool_or(lists_maturities) as is_maturity,
        min(date) filter (
            (col = 0 or col = 1 and is_numbered or dates_rows) and lists_maturities is not true
        ) as date,
        min(value) filter (dates_rows and role <> 'label' and value between 1900 and 2100)::integer
            as year,
        bit_xor(hash(col, value_unit, places, is_stored_fraction(text, stored_text)))
            filter (value_unit is not null or places > 0) as marks,
        count(value) filter (role = 'figure') as n_figures,
        row + min(row_span) filter (role = 'figure' and value is not null) as figures_end
    from (
        select
            cells.*, coalesce(inner_row, 0) as inner_row, owner,
            if(page is null, 0, shown_places(text)) as places
        from cells
        left join inner_rows using (table_id, row)
        where (value is not null or date is not null) and row_kind <> 'header'
            and row is distinct from inner_rows.inner_row
    )
    join column_roles using (doc_id, table_id, inner_row, col)
    anti join heading_rows using (table_id, row)
    anti join series_notes using (table_id, row)
    anti join (select table_id, row from top_rows where numbers_columns) using (table_id, row)
    group by doc_id, table_id, inner_row, owner, panel, last_col, row
    having n_figures > 0
),

label_columns as (
    select table_id, inner_row, col as own_col, panel, role
    from column_roles
    where role in ('label', 'subject', 'unit')
),

-- A total's label may start further left, and span the labels' columns.
label_cells as (
    select
        table_id, col, col_span, one_line(text) as text, row + row_span as end_row,
        unnest(range(row, row + row_span))::integer as row
    from (
        select table_id, row, col, row_span, col_span, text from grid_cells
        union all
        select table_id, first_row + 1, col, end_row - first_row - 1, 1, label from pivot_groups
    ) as own
    semi join (select distinct table_id, own_col from label_columns) as wanted
        on wanted.table_id = own.table_id and own_col between col and col + col_span - 1
    where text <> ''
),

worded as (
    select
        table_id, inner_row, panel, row,
        list_sort(list_distinct(
            list({col: if(role = 'subject', -1, col), text: text, end_row: end_row})
                filter (role <> 'unit')
        )) as all_labels,
        any_value(text) filter (role = 'unit') as own_unit
    from (
        select label_cells.*, coalesce(inner_row, 0) as inner_row
        from label_cells
        left join inner_rows using (table_id, row)
    )
    join label_columns using (table_id, inner_row)
    where own_col between col and col + col_span - 1
    group by table_id, inner_row, panel, row
),

-- Figures that are merged down a group belong to the group, and not to its first item.
labelled as (
    select
        *,
        if(panel = 0, coalesce(parents, []), []) as own_parents,
        case when figures_end > row + 1 and figures_end in [label.end_row for label in all_labels]
            then [label for label in all_labels if label.end_row >= figures_end]
            else all_labels
        end as labels
    from printed
    left join worded using (table_id, inner_row, panel, row)
    left join row_parents using (table_id, row)
)

select
    doc_id, table_id, inner_row, panel, last_col, row, row_kind, date, year, is_maturity, marks,
    own_unit,
    labels[-1].text as row_label,
    own_parents
        || if(owner is null or owner in parents or owner = labels[1].text, [], [owner])
        || coalesce([label.text for label in labels[:-2] if label.text not in own_parents], [])
        || if(row_label is null, [], [row_label]) as row_path
from labelled
