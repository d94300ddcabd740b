"""Time the cutting of sheets: python -m tests.benchmarks.segmentation LABELS.jsonl"""

import statistics
import sys
import time
from pathlib import Path

from tablemill.engine.sheets.blocks import find_blocks
from tablemill.jobs.training.labelled_sheets import read_labels


def seconds_to_cut(sheet):
    start = time.process_time()
    find_blocks(sheet)
    return time.process_time() - start


if __name__ == "__main__":
    sheets = [labelled.sheet for labelled in read_labels(Path(sys.argv[1]))]
    find_blocks(sheets[0])
    times = sorted(map(seconds_to_cut, sheets))
    print(
        f"{len(times)} sheets, CPU time: median {1000 * statistics.median(times):.1f} ms,", end=" "
    )
    print(f"slowest {1000 * times[-1]:.0f} ms")
