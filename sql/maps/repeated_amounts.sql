-- A row that repeats a merged amount loses it. The first row that is loaded keeps it.
update staged set value_{n} = null
where rowid in (
    select rowid
    from staged
    where merge_{n} is not null
    qualify row_number() over (
        partition by source_table, merge_{n}
        order by coalesce(skipped, fault) is not null, source_row, unpivoted
    ) > 1
);
