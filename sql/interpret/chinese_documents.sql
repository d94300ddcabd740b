-- A document whose cells are mostly in Chinese, which has a decimal point and the year first.
select doc_id
from (select doc_id, unicode(text) as initial from named_cells where not is_typed)
group by doc_id
having count_if(initial between unicode('一') and unicode('龥'))
    > count_if(initial between unicode('A') and unicode('ӿ')) / 2  -- Latin to Cyrillic
