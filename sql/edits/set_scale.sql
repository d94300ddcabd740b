-- Give a table the scale and currency of the unit that a person stated, and of nothing else.
update table_units
set
    scale = coalesce(stated.scale, 1),
    share_scale = coalesce(stated.share_scale, stated.scale, 1),
    currency = coalesce(stated.currency, stated.unit),
    is_inherited = false
from (from (select '(' || $text || ')' as text) left join stated_units using (text)) as stated
where table_id = $table_id
