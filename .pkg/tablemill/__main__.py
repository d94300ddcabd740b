"""`python -m tablemill`."""

from tablemill.jobs.cli import main

if __name__ == "__main__":
    main()
