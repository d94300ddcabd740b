"""Run the jobs: the command line, the stages, the store and the worker processes."""
