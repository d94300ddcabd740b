-- What takes the place of a line break: nothing, a space, or the author's own newline.
select
    doc_id,
    cell_id,
    line,
    text_before,
    case
        when is_parted then 0
        else 1 - kept
    end as wrap,
    case
        when wrap < 0.5 then chr(10)
        when last_class = 1 or first_class = 1 or tight > spaced then ''
        else ' '
    end as glue,
    false as drops_hyphen
from line_breaks
positional join break_scores
