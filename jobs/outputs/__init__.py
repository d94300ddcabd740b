"""Write the files that people open, without ever losing their edits."""
