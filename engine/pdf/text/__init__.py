"""From glyphs to printed lines."""
