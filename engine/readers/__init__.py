"""Readers: each turns the pages of a PDF into the same page record."""
