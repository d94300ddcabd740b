-- A total that no way of adding up its table gives. `expected` is what the usual way gives.
with grouped as (
    select
        *,
        -- A total's group ends with a total, and may hold sections and subtotals.
        count_if(row_kind = 'total') over own - (row_kind = 'total')::integer as total_group,
        list({net: net, gross: gross, printed: coalesce(printed, 0)}) over recent as recent,
        lead(net) over own as next_net,
        lead(n_items) over own as n_next,
        lead(doubtful) over own as next_doubtful,
        sum(net) over own as net_so_far,
        if(n_items > 0, extremes, lead(extremes) over own) as item_range
    from row_group_sums
    window
        own as (partition by table_id, col order by row),
        recent as (own rows between 12 preceding and 1 preceding)
),

usual as (
    select
        *,
        count(printed) filter (row_kind = 'subtotal') over earlier as n_subtotals,
        sum(n_unread) over total_group as n_unread_so_far,
        sum(n_items) over total_group = 0 and n_subtotals = 0 and recent is null as comes_first,
        case
            when comes_first then {sum: next_net, n: n_next, doubtful: next_doubtful}
            when row_kind = 'subtotal' then {sum: net, n: n_items, doubtful: doubtful}
            when n_subtotals > 0 then {
                sum: net + sum(if(row_kind = 'subtotal', printed, net)) over earlier,
                n: n_items + n_subtotals,
                doubtful: doubtful
            }
            else {
                sum: sum(net) over total_group,
                n: sum(n_items) over total_group,
                doubtful: sum(doubtful) over total_group
            }
        end as reading
    from grouped
    window
        total_group as (partition by table_id, col, total_group order by row),
        earlier as (total_group rows between unbounded preceding and 1 preceding)
),

measured as (
    select
        usual.*,
        column_name,
        length(regexp_replace(text, '\D', '', 'g')) - length(abs(trunc(printed))::hugeint::varchar)
            as n_decimals,
        -- Rounded figures drift from their total by about the root of their number.
        -- Small whole numbers are counts or points, which are exact.
        if(n_decimals <= 0 and abs(printed) <= 100 and coalesce(usual.unit, '') <> '%'
            and units.unit is null, 0, floor(sqrt(reading.n)))
        -- A sheet's figures may have more decimals than a value keeps.
        * pow(0.1, least(greatest(n_decimals, 0), 8)) * 1.001 + reading.n * 1e-10 as tolerance,
        abs(printed - reading.sum) as difference
    from usual
    join named_columns using (doc_id, table_id, col)
    left join units using (doc_id, table_id)
    where row_kind like '%total' and printed is not null and col > 0
        and reading.n >= 2 and n_unread_so_far = 0
        -- Of ratios, only shares of a whole add up.
        and (
            not names_ratio(column_name) and coalesce(usual.unit, '') not in ('%', '‰')
            or printed = 100 and abs(reading.sum - 100) < 50
        )
),

judged as (
    select
        *,
        count_if(difference <= tolerance) over line as n_right,
        count_if(difference <= tolerance and reading.doubtful > 0) over line as n_right_with_parts,
        count(*) over line as n_checked
    from measured
    window line as (partition by table_id, row)
)

select
    doc_id, table_id, first_row, row, col, column_name, printed, reading.sum as expected, tolerance
from judged
where difference > tolerance + if(n_right_with_parts > 0, 0, reading.doubtful)
    -- A mean or a rate lies among its items, where a sum of positive ones cannot.
    and (item_range.low >= 0 and printed between item_range.low and item_range.high) is not true
    -- Unless another column shows that the row is a sum, it must plainly say so.
    and (n_right > 0 or is_plain_total(label) and not comes_first)
    and not list_bool_or([
        abs(printed - other) <= tolerance for other in flatten([
            [net, gross, net_so_far, next_net],
            [gross / n_levels for n_levels in [2, 3, 4]], -- each level adds up to the total
            [net + list_sum([it.net for it in recent[k:]]) for k in range(1, 13)],
            [gross + list_sum([it.gross for it in recent[k:]]) for k in range(1, 13)],
            [net + list_sum([it.printed for it in recent[k:]]) for k in range(1, 13)],
            [net + it.printed for it in recent],
            [it.printed - net for it in recent],
            flatten([[a.printed + b.printed for b in recent[:i - 1]] for a, i in recent]),
            flatten([[b.printed - a.printed for b in recent[:i - 1]] for a, i in recent])
        ])
    ])
