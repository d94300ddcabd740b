"""A card describes one table in about a thousand tokens, however large the table is."""
