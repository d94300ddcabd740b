"""Turn a corpus of documents into tables that people can query and edit."""
