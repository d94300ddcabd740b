"""Keep the store: immutable shards of Parquet, and a catalog that says which of them count."""
