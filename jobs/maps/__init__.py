"""A map says how many printed tables become one typed table. See docs/maps.md."""
