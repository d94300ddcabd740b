"""Benchmarks, run by hand as modules; pytest collects nothing here."""
