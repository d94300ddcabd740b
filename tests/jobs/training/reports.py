"""Weekly reports that the shipped sheet model cuts wrongly."""

import csv
import random

# The house's own template: the two columns at the right are working notes, not the table.
OWN_TABLE = [2, 0, 22, 3]


def write_report(path, seed):
    rng = random.Random(seed)
    rows = [["Weekly report"], [], ["Depot", "In", "Out", "Stock", "", "Check", "By"]]
    for k in range(20):
        rows.append([f"Depot {k}", *rng.sample(range(100, 999), 3), "", rng.random(), rng.random()])
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
