"""Give tables and query results to users: as text, as files and as Python objects."""
