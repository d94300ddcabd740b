-- What became of some staged rows, how many they are, and the first one's fault.
select
    case
        when skipped is not null then 'skipped'
        when fault is not null then 'rejected'
        else 'loaded'
    end as outcome,
    skipped as reason,
    count(*) as n_rows,
    min_by(
        source_path || ', row ' || source_row || ': ' || fault, (source_path, number, source_row)
    ) as first_fault
from staged
group by outcome, reason
order by outcome, reason
