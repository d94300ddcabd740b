"""Plain functions over typed records. Nothing here owns a process or a store."""
