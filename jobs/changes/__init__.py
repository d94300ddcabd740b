"""Find, record and list what each run changed."""
