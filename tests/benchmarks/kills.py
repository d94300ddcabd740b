"""Kill a night's run at random moments: every rerun must end as an undisturbed run does.

python -m tests.benchmarks.kills [--kills 50] [--seed 0]
"""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

from tests.jobs.kills import Night


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    moments = random.Random(arguments.seed)
    with tempfile.TemporaryDirectory() as scratch:
        night = Night.rehearse(Path(scratch))
        states = Counter()
        while states.total() - states["published"] < arguments.kills:  # a later kill proves little
            states[night.kill_and_rerun(moments.random())] += 1
    print(f"All {states.total()} reruns matched a run of {night.seconds:.1f} s. The kills left:")
    for state, count in sorted(states.items()):
        print(f"{count:4}  {state}")


if __name__ == "__main__":
    main()
