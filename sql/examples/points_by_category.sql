-- How many points has each category of one tender, through merged cells and page breaks?
select text['评审内容'] as category, sum(value['分值']) as points
from table_rows
where table_id = (
    select table_id
    from tables
    join documents using (doc_id)
    where path = 'tender_property.pdf' and list_has_all(header, ['评审内容', '分值'])
    order by table_id
    limit 1
)
group by category
order by min(row)
