-- One row is a document that no found file has been taken for yet.
create temporary view unclaimed as from ledger.documents anti join identified using (doc_id);

-- One row is a document whose file has left its place.
create temporary table vacated (doc_id varchar);

-- One row is a document with a new path, and the folder that its outputs are in now.
create temporary table followed (doc_id varchar, output varchar, needs_source boolean);

-- One row is a new file, with an id that it gets unless that is taken.
create temporary table proposed (location blob, doc_id varchar);
