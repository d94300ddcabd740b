-- A total that no reading gives, although it is known how to add it up: another column of its row
-- shows how, or it plainly closes a list. `expected` is what that reading gives.
with judged as (
    select table_id, row, col, bool_or(fits) as is_explained
    from total_readings
    group by table_id, row, col
),

unexplained as (
    from total_readings
    semi join (from judged where not is_explained) using (table_id, row, col)
),

open_rows as (
    select table_id, row, count(*) as n_wrong from judged where not is_explained group by all
),

-- The reading that most columns of the row bear out.
proofs as (
    select table_id, row, way, far_row, max(doubtful) > 0 as settles_parts, count(*) as n_right
    from total_readings
    -- Small figures come close by chance.
    where fits and n_terms > 1 and abs(printed) > 20 * abs(printed - expected)
    group by table_id, row, way, far_row
    qualify row_number() over (
        partition by table_id, row
        order by count(*) desc, far_row > row, way, min(abs(printed - expected)), far_row
    ) = 1
),

proved as (
    select reading.*, settles_parts, false as fails_throughout
    from unexplained as reading
    join proofs using (table_id, row, way)
    join open_rows using (table_id, row)
    where n_right >= n_wrong
        and reading.far_row between least(row, proofs.far_row) and greatest(row, proofs.far_row)
),

-- Where no column adds up, the table may be of a kind that we cannot read. So the total must be
-- the only one in its row that fails, or say no more than "Total".
unproved_rows as (
    select table_id, row, n_wrong
    from open_rows
    anti join proofs using (table_id, row)
    join marked_rows using (table_id, row)
    where n_wrong = 1 or is_plain_total(label)
),

presumed as (
    select unexplained.*, false as settles_parts, n_wrong > 1 as fails_throughout
    from unexplained
    join unproved_rows using (table_id, row)
    where way = 1 and is_above
    qualify is_own_run or not bool_or(is_own_run) over (partition by table_id, row, col)
),

chosen as (
    from (from proved union all from presumed)
    qualify row_number() over (partition by table_id, row, col order by abs(row - far_row) desc) = 1
)

select
    doc_id, table_id, row, col, far_row, column_name, printed, expected, tolerance
from chosen
join named_columns using (doc_id, table_id, col)
where n_terms > 1 and not has_unread
    and (settles_parts or expected - printed not between 0 and doubtful)
    -- Totals that are all too large show a lost row. Smaller ones may be rates.
    and (not fails_throughout or abs(printed) > abs(expected))
