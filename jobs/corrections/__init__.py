"""What people have ruled about their documents, in STORE/corrections.toml."""
