"""A 200,000 × 10 trial balance, into the catalog, against calamine's own reading of it.

python -m tests.benchmarks.long_sheet [ROWS]
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import xlsxwriter

SIDES = [f"{what} {side}" for what in ("Opening", "Turnover", "Closing") for side in ("Dr", "Cr")]
CALAMINE = """
import sys, python_calamine
python_calamine.load_workbook(sys.argv[1]).get_sheet_by_index(0, load_merged_cells=True).to_python()
"""
ROUNDS = 5  # of which the median counts
TABLEMILL = [sys.executable, "-m", "tablemill"]


def write_trial_balance(path: Path, n_rows: int) -> None:
    dice = random.Random(0)
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("ОСВ")
        sheet.write(0, 0, "Оборотно-сальдовая ведомость за 2025 г.")
        sheet.write_row(2, 0, ["Счёт", "Контрагент", "Договор", "Документов", *SIDES])
        totals = [0] * len(SIDES)
        for row in range(3, n_rows + 3):
            cents = [dice.randrange(10**9) for _ in SIDES]
            totals = [total + more for total, more in zip(totals, cents, strict=True)]
            account = f"{dice.randrange(1, 99):02}.{dice.randrange(1, 9):02}"
            names = [account, f"ООО «Поставщик {dice.randrange(20_000)}»", f"Договор № {row}"]
            sheet.write_row(row, 0, [*names, dice.randrange(50), *(sum_ / 100 for sum_ in cents)])
        sheet.write_row(n_rows + 3, 0, ["Итого", None, None, None, *(t / 100 for t in totals)])


def measure(command: list[object]) -> tuple[float, int]:
    """The CPU seconds and the peak MiB of a command and its children, added up."""
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    seconds, peak = {}, 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            seconds |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    assert process.returncode == 0
    return sum(seconds.values()), peak >> 20


def main(folder: Path, n_rows: int) -> None:
    long, short, store = folder / "long.xlsx", folder / "short.xlsx", folder / "store"
    write_trial_balance(long, n_rows)
    write_trial_balance(short, 20)
    commands: dict[str, list[object]] = {
        "calamine": [sys.executable, "-c", CALAMINE, long],
        "tablemill, 20 rows": [*TABLEMILL, "run", short, "-o", folder / "idle", "-j", 1],
        "tablemill": [*TABLEMILL, "run", long, "-o", store, "-j", 1],
    }
    rounds = []
    for _ in range(ROUNDS):
        for earlier in (store, folder / "idle"):
            shutil.rmtree(earlier, ignore_errors=True)
        rounds.append({name: measure(command) for name, command in commands.items()})
    results = {name: sorted(each[name] for each in rounds)[ROUNDS // 2] for name in commands}
    for name, (seconds, peak) in results.items():
        print(f"{name:20}{seconds:6.1f} s {seconds / results['calamine'][0]:5.1f}× {peak:6} MiB")
    status = json.loads(subprocess.check_output([*TABLEMILL, "status", store, "--json"]))
    print("Wall seconds:", status["runs"][-1]["stage_seconds"], flush=True)
    subprocess.run([*TABLEMILL, "sql", store, "select sheet_range, n_rows from tables"], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 200_000)
