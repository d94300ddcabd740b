"""Read typed records from documents that are printed as "Key: value"."""
