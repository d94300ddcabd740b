-- A distinct text that may be a number or a date, so that each is parsed once.
select text, plain_forms(text) as plain
from (select distinct text from named_cells where not is_typed and may_hold_figure(text))
