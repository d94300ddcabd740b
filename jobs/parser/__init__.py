"""Open sources only in a supervised child process, where a bad file can do no harm."""
