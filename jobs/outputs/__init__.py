"""The files that people open, and the care that their edits are never lost."""
