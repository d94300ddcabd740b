-- One row is a source file that this run found, before it is known which document it is.
create temporary table seen (
    root varchar,
    path varchar,
    location blob,
    size bigint,
    mtime_ns bigint,
    wanted_output varchar  -- the folder under output/ that it gets unless another source has it
);

-- One row is a file that this run has hashed; the hash is NULL if it could not be read.
create temporary table hashed (location blob, sha256 varchar);

create temporary macro full_path(root, path) as rtrim(root, '/') || '/' || path;

create temporary macro lies_in(path, folder) as starts_with(path || '/', rtrim(folder, '/') || '/');

create temporary macro extension(path) as lower(string_split(path, '.')[-1]);

-- Names that differ only in case or in Unicode form are one name on Windows and macOS.
create temporary macro folded(name) as md5_number(lower(upper(nfc_normalize(name))));
