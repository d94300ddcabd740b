"""Writers: each turns table records into the bytes of a file."""
