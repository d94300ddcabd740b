-- What is each tender's budget in yuan, whatever unit was printed?
with amounts as (
    select
        doc_id,
        value,
        -- The cell's own unit comes before its column's, and that before its table's.
        regexp_extract(concat_ws(' ', value_unit, column_name, unit), '[千万亿]?元') as printed_in
    from cells
    join tables using (doc_id, table_id)
    where column_name like '%预算%' and row_kind = 'body' and value is not null
)

select
    path,
    sum(value * case printed_in
        when '元' then 1 when '千元' then 1000 when '万元' then 10000 when '亿元' then 100000000
    end) as yuan,
    count(*) filter (printed_in = '') as without_unit
from amounts
join documents using (doc_id)
group by doc_id, path
order by path
