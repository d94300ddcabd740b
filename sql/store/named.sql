-- One row is a new document, with the folder under output/ that it has been given.
create temporary table named (doc_id varchar, output varchar);

-- Names that differ only in case or in Unicode form are one name on Windows and macOS.
create temporary macro folded(name) as md5_number(lower(upper(nfc_normalize(name))));
