"""Spreadsheets: reading them, and cutting each sheet into blocks."""
