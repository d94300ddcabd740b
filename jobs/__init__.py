"""The command line, the stages, the store and the worker processes."""
