-- A candidate for a join: the last part on a page (`up`) and the first on the next (`down`), with
-- how their columns compare. It has the fragment_id of its lower part. Nested parts are paired
-- apart from the others, where the upper ends with its holder and the lower opens the next page's.
with neighbours as (
    select
        doc_id,
        fragment_id,
        lag(parts) over (partition by doc_id, is_nested order by position) as up,
        parts as down,
        page
    from parts
),

-- A forced join may also cross pages without a table, and a turn of the paper.
corrected as (
    select
        neighbours.*,
        joins is true and not down.is_nested as is_forced,
        joins is false as is_forbidden,
        coalesce(last_page, up.page) + 1 as next_page
    from neighbours
    left join (
        select doc_id, page, bool_and(joins) as joins from ruled_breaks group by doc_id, page
    ) using (doc_id, page)
    left join overflow_pages as filled
        on filled.doc_id = neighbours.doc_id and upper_id = up.fragment_id
    -- In points: a cell's padding, and overleaf a repeated header too.
    where not down.is_nested or up.inset_below < 20 and down.inset_above < 50
),

-- Mirrored margins shift a whole part sideways. Widths may drift by a tenth.
compared as (
    select
        *,
        len([
            x for x in down.col_edges
            if list_bool_or([is_near(x, u) for u in up.col_edges])
        ]) as shared_in_place,
        len([
            x for x in down.col_edges
            if list_bool_or([is_near(x - down.x0, u - up.x0) for u in up.col_edges])
        ]) as shared_shifted,
        up.n_cols = down.n_cols and list_bool_and([
            abs(down.widths[i] - width) <= greatest(edge_tolerance(), 0.1 * width)
            for width, i in up.widths
        ]) as same_widths,
        not (up.is_ruled and down.is_ruled) as is_unruled,
        -- Without rules, edges move with the text, and it is the text that must line up.
        if(is_unruled, list_max([
            {n_aligned: count_aligned(up.extents, down.extents, move), rank: -i, shift: move}
            for move, i in [
                0, down.extents[1].x0 - up.extents[1].x0, down.extents[-1].x1 - up.extents[-1].x1
            ]
        ]), null) as fit
    from corrected
    where down.page = next_page and up.turn = down.turn or is_forced and up.page < down.page
),

-- A move of the whole part is accepted if it brings at least two columns into line.
moved as (
    select
        *,
        case
            when is_unruled then if(fit.n_aligned >= 2, fit.shift, 0)
            when same_widths or shared_shifted > shared_in_place then down.x0 - up.x0
            else 0
        end as shift
    from compared
),

-- For each lower column, the upper one if each is the other's nearest and their text overlaps.
paired as (
    select
        *,
        if(is_unruled, [
            if(
                nearest_extent(down.extents, above, -shift).col = i - 1 and (
                    extent_overlap(above, down.extents[i], shift) > 0
                    or above.is_uncertain or down.extents[i].is_uncertain
                ),
                above.col,
                null
            )
            for above, i in [nearest_extent(up.extents, own, shift) for own in down.extents]
        ], null) as upper_cols
    from moved
)

select
    doc_id,
    fragment_id,
    up,
    down,
    is_forced,
    is_forbidden,
    is_unruled,
    upper_cols,
    -- The columns of the narrower part are the other's, but for one if many are aligned.
    is_unruled and (
        list_count(upper_cols) = least(up.n_cols, down.n_cols)
        and fit.n_aligned >= greatest(least(up.n_cols, down.n_cols) / 2, 2)
        or list_count(upper_cols) = least(up.n_cols, down.n_cols) - 1
        and fit.n_aligned >= greatest(list_count(upper_cols) - 1, 3)
        -- The ends of a row's cells, alone in their band. One may end in an indented list.
        or least(down.n_cols, down.n_rows) = 1 and list_count(upper_cols) = down.n_cols
        and upper_cols[1] > 0 and fit.n_aligned = 1 and fit.shift = 0
    ) is true as lines_up,
    -- Columns that were fitted to each page's text stay between the same neighbours' middles.
    if(is_unruled, up.n_cols = down.n_cols and (
        list_count(upper_cols) = up.n_cols or not lines_up
    ) and list_bool_and([
        down.col_edges[i] - shift between up.col_edges[i] - 0.8 * up.widths[i - 1]
        and up.col_edges[i] + 0.8 * up.widths[i]
        for i in range(2, up.n_cols + 1)
    ]), paired.same_widths) is true as same_widths,
    greatest(shared_in_place, shared_shifted) as n_shared_edges,
    shift,
    -- As wide as each other, within 2% and a rule's thickness.
    abs(down.x1 - down.x0 - up.x1 + up.x0) <= 0.02 * (up.x1 - up.x0) + 2 as same_span
from paired
