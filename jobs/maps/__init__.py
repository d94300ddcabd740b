"""Draft and load maps, which say how many printed tables become one typed table."""
