-- A table, with the number of rows that head it: any titles, the headings, any column numbers.
-- A form, whose labels stand beside its values, has no headings.
with first_rows as (
    select table_id, n_filled, unnest(texts, recursive := true)
    from top_rows
    where row = 0 and n_repeated = 0 and n_filled > 1
),

shared_values as (
    select table_id, n_filled, list(col) as cols
    from (select table_id, row, col, text from grid_cells where row between 1 and 100)
    join first_rows using (table_id, col, text)
    group by table_id, n_filled, row
),

-- A first row is data if other rows, which are no copies of it, have each of its values.
opened_by_data as (
    select table_id, true as opens_with_data
    from shared_values
    where len(cols) < n_filled
    group by table_id, n_filled
    having list_unique(flatten(list(cols))) = n_filled
),

compared as (
    select
        *,
        coalesce(bool_and(is_title or n_filled = 0) over above, true) as is_first,
        is_bold and not bool_and(is_bold) over own
        or shade >= 0 and count_if(shade < 0) over own > count(*) over own / 2 as stands_out,
        coalesce(row < max(row_end) over above, false) as is_spanned,
        coalesce(lag(has_groups) over above, false) and not coalesce(
            list_has_any(lag(leaves) over above, [cell.col for cell in texts]), false
        ) as divides_groups,
        coalesce(bool_or(has_groups) over above, false) as is_under_groups,
        coalesce(n_filled = n_cols and lag(n_filled) over above between 2 and n_cols - 1, false)
            as completes_headings,
        coalesce(lead(n_figures) over above > 0, false) as is_over_figures,
        coalesce(lag(is_unfinished) over above, false) as is_under_unfinished,
        coalesce(lead(n_names) over above > 1, false) as is_over_names,
        n_filled - len(list_intersect(
            [cell.col for cell in texts], flatten(list(headed_cols) over above)
        )) as n_gaps_filled,
        count_if(counts_columns) over own = 1 and counts_columns as is_only_count,
        coalesce(lead(is_side_headed) over above, false) as is_over_labels
    from top_rows
    left join opened_by_data using (table_id)
    window
        own as (partition by table_id),
        above as (own order by row rows between unbounded preceding and 1 preceding)
),

-- Lengths are in characters.
judged as (
    select
        *,
        read_as_headings(texts[1].text, texts[-1].text) as has_heading_word,
        is_side_headed and is_over_labels
        or has_label and n_filled <= n_cells / 2 and not (has_groups or is_over_figures)
        or longest > 100 and (has_label or n_filled < greatest(n_cols - 1, 3))
        or n_cells = 2 and not (has_heading_word or is_over_figures or has_groups and not has_label)
        -- A wide heading may stand beside one tall one.
        and not (has_groups and texts[-1].col = n_cols - 1 and row_end > row + 1)
        and (row > 0 or strlen(texts[-1].text) > 24 or regexp_matches(texts[-1].text, '[\d@]'))
            as is_form,
        case
            when defined_header_rows > 0 then row < defined_header_rows
            when is_frozen and n_figures = 0 and not opens_as_record and (row = 0 or n_names > 0)
                then true
            when opens_with_data and not stands_out then false
            -- Extraction may take a line of dates for figures, or a first row of amounts for headings.
            when found_header_rows is not null then
                row < found_header_rows and not (has_label and (
                    n_amounts > (n_filled - 1) / 2 or n_amounts > 0 and n_figures = n_filled - 1
                ))
                or row < n_repeated or n_dates = n_filled and n_dates > 1 and not has_label
            when numbers_columns then row > 0 or not is_over_figures or n_filled = n_cols
            when is_first and (is_title or n_filled = 0) then row < 3 and n_filled > 0
            when row < n_repeated then true
            -- Words over columns of figures head them, however long, and whatever stands beside them.
            when is_first and n_cols > 2 and (
                n_names > n_figures + 1 or is_only_count
                or n_figures = 0 and (n_names > 0 and n_filled > 1 and not is_form or is_over_names)
            ) then true
            when is_first and has_year_over_codes and n_cols = 2 and n_rows > 3 then true
            when is_first and stands_out then n_figures <= n_filled / 2 or not has_label
            when is_first then not is_form and (n_figures = 0 or not has_label and n_filled > 2)
            when is_spanned and divides_groups then true
            when n_figures > 0 or is_title then false
            -- A labelled row of words may be a record, unless the headings above need it.
            when n_names > 0 and not opens_as_record and (
                is_spanned or not has_label or n_gaps_filled > 1 or has_groups and is_over_names
                or is_under_unfinished and n_names > 1 and n_names >= n_figure_cols / 2
                    and (n_distinct_names > 1 or is_under_groups and row_end > row + 1)
                or n_distinct_names > 2 and n_distinct_names = n_figure_cols and row = 1
            ) then true
            when not has_label and n_gaps_filled > 1 and longest <= 40 and not has_no_figure_marks
                then true
            when is_spanned then row < 3 or stands_out or is_under_groups and longest <= 40
            when has_label and has_no_figure_marks then false
            when divides_groups then longest <= 40 and n_filled > 1 and row_end <= row + 2
                or stands_out
            -- A further tier, or the second line of headings in a table without rules.
            else n_filled > 1 and (
                stands_out and (is_under_groups or is_over_figures)
                or (not has_label or completes_headings and not has_marked_figures)
                    and is_over_figures and longest <= 40
            )
        end as may_head
    from compared
),

counted as (
    select
        *,
        coalesce(
            min(row) filter (may_head is not true) over own,
            least(n_rows - 1, coalesce(found_header_rows, 1))
        ) as n_heading
    from judged
    window own as (partition by table_id)
)

-- No cell lies half in the header.
select
    doc_id,
    table_id,
    coalesce(max(row) filter (row <= n_heading and not is_spanned), 0)::integer as header_rows
from counted
group by doc_id, table_id
