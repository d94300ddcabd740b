-- One row is a new document, with the folder under output/ that it has been given.
create temporary table named (doc_id varchar, output varchar)
