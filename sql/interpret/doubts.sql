-- A table, with the chance that it is sound and the reasons to doubt it, the gravest first.
with reported as (
    select table_id, list(distinct kind) as kinds from issues group by table_id
),

rated as (
    select
        table_id, table_evidence.* exclude (table_id),
        coalesce(kinds, []) as kinds,
        -- A sheet's table is rated where it is found. A figure that is lost or does not add up
        -- keeps any table from being trusted, however sound its grid.
        least(
            coalesce(tables.confidence, chance_sound * legibility),
            if(list_has_any(kinds, ['stray_text', 'wrong_total', 'unreadable_text']), 0.89, 1)
        ) as confidence
    from grid_tables as tables
    left join table_evidence using (table_id)
    left join table_scores using (table_id)
    left join reported using (table_id)
),

explained as (
    select
        table_id,
        confidence,
        confidence < 0.9 as is_doubted,
        [
            doubt.reason for doubt in [
                ('stray_text' in kinds, 'figures beside it reached no cell'),
                ('wrong_total' in kinds, 'its totals do not add up'),
                ('unreadable_text' in kinds, 'some of its characters could not be read'),
                (legibility < 0.97, 'its scanned text may be misread'),
                ('doubtful_join' in kinds, 'a page break could as well be joined or not'),
                ('header_in_body' in kinds, 'its header comes again, so it may be two tables'),
                (list_has_any(kinds, ['serial_gap', 'serial_repeat']), 'its rows are misnumbered'),
                -- These are common in sound tables too, and only explain a low confidence.
                (is_doubted and is_table < 0.95, 'it may be no table'),
                (is_doubted and n_strays > 0, 'shapes cross it, as in a chart'),
                (is_doubted and share_fused > 0, 'a cell holds several figures'),
                (is_doubted and doubt_per_row > 0.03, 'its rows or cells were hard to tell apart'),
                (is_doubted and share_gapped > 0.05, 'wide gaps in its cells may be columns'),
                (is_doubted and share_narrowest < 1, 'its pages have different columns'),
                (is_doubted and n_cuts > 0, 'a page break cuts a row'),
                (is_doubted and is_unclosed, 'its grid is only partly drawn'),
                (is_doubted and clearance < 30, 'it may be one with the table next to it'),
                (is_doubted and share_filled < 0.5, 'most of its cells are blank')
            ]::struct(holds boolean, reason varchar)[] if doubt.holds
        ] as doubts
    from rated
)

select
    table_id,
    round(confidence::double, 3) as confidence,
    if(is_doubted and doubts = [], ['tables laid out like it are often misread'], doubts) as doubts
from explained
