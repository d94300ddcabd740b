"""Seeded jobs that train the shipped models. They need the `train` extra."""
