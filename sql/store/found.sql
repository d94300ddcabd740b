-- One row is a source file that this run found.
create temporary table found (
    doc_id varchar,
    root varchar,
    path varchar,
    location blob,
    size bigint,
    mtime_ns bigint,
    wanted_output varchar,  -- the folder under output/ that it gets unless another source has it
    corrections_stamp varchar  -- empty without corrections
)
