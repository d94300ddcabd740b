-- Bring each document's row up to date with the latest attempt at it.
merge into ledger.documents as known
using (
    select distinct on (doc_id) *
    from attempts
    order by doc_id, has_rows desc, shard
) as tried
on known.doc_id = tried.doc_id

when matched and tried.status = 'unchanged' then update set
    size = tried.size,
    mtime_ns = tried.mtime_ns

-- A failure leaves the rows and outputs of the last good version in place.
when matched then update set
    size = tried.size,
    mtime_ns = tried.mtime_ns,
    sha256 = tried.sha256,
    recipe = tried.recipe,
    status = tried.status,
    error = tried.error,
    cause = tried.cause,
    tries = case
        when tried.has_rows then 0
        when (known.size, known.mtime_ns, known.recipe) = (tried.size, tried.mtime_ns, tried.recipe)
            then known.tries + 1
        else 1
    end,
    shard = if(tried.has_rows, tried.shard, known.shard),
    n_pages = if(tried.has_rows, tried.n_pages, known.n_pages),
    n_tables = if(tried.has_rows, tried.n_tables, known.n_tables),
    edited = tried.edited,
    is_missing = false,
    run = $run

when not matched and tried.status <> 'unchanged' then insert values (
    tried.doc_id, tried.root, tried.path, tried.output, tried.size, tried.mtime_ns, tried.sha256,
    tried.recipe, tried.status, tried.error, tried.cause, if(tried.has_rows, 0, 1),
    if(tried.has_rows, tried.shard, null), tried.n_pages, tried.n_tables, tried.edited, false, $run
)
