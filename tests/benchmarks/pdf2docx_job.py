"""The whole job beside pdf2docx, in processor time with start-up, on one core.

    python -m tests.benchmarks.pdf2docx_job PEER/bin/python A.pdf B.pdf ...

pdf2docx is under the AGPL, so it has an environment of its own. It converts the prose too.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2

from tests.benchmarks.speed import pin_to_core

CONVERT = """
import sys
from pdf2docx import Converter

for index, file in enumerate(sys.argv[2:]):
    Converter(file).convert(f"{sys.argv[1]}/{index}.docx")
"""


def processor_seconds(command):
    """With the time of the command's own children."""
    before = os.times()
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def main():
    peer_python, *files = sys.argv[1:]
    pin_to_core(None)
    n_pages = sum(len(pypdfium2.PdfDocument(file)) for file in files)
    with tempfile.TemporaryDirectory() as scratch:
        run = [sys.executable, "-m", "tablemill", "run", *files, "-o", Path(scratch, "store")]
        commands = {"tablemill": run, "pdf2docx": [peer_python, "-c", CONVERT, scratch, *files]}
        for name, command in commands.items():
            print(f"{name:<10}{n_pages:,} pages{processor_seconds(command):8.1f} s", flush=True)


if __name__ == "__main__":
    main()
