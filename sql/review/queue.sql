-- One row is a line of the served list: the documents in trouble, then the least confident tables.
with listed_documents as (
    select doc_id, name, 0 as number, coalesce(trouble, 'no table') as trouble
    from reviewed
    where contains(lower(name), lower($words)) and case $show
        when 'open' then trouble is not null
        when 'troubled' then trouble is not null
        when 'tableless' then n_tables = 0
        when 'all' then trouble is not null or n_tables = 0
    end
),

listed_tables as (
    select doc_id, name, number, confidence, pages, sheet, is_checked
    from tables
    join reviewed using (doc_id)
    where case $show
        when 'open' then is_checked is not true
        when 'doubtful' then is_checked is not true
            and (len(doubts) > 0 or table_id in (select table_id from issues))
        when 'corrected' then table_id in (select table_id from cells where is_corrected)
        when 'checked' then is_checked
        when 'all' then true
    end and (
        contains(lower(concat_ws(' ', name, caption, sheet)), lower($words))
        or table_id in (
            select table_id from cells where $words <> '' and contains(lower(text), lower($words))
        )
    )
)

select *, count(*) over () as n_all
from (from listed_documents union all by name from listed_tables)
order by list_position(['failed', 'unread', 'partial'], trouble), confidence, name, number
limit $limit offset $skip
