"""`compare` on each bundled table, and `read_table` on a large file. Linux only."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .measure import heading, kernel

TABLES = "breast_cancer heart leukemia srbct alzheimer serum_spectra yeast_expression splice"
SETUP = """
from benchmarks.measure import megabytes, once, row
from mlbio_lab import compare, datasets
"""


def main(only: str) -> None:
    heading("what", "seconds", "peak MB")
    for name in TABLES.split():
        measure(f"compare, {name}", f"compare(datasets.{name}()).table()", only)
    with TemporaryDirectory() as folder:
        if only in "read_table":
            path = f"{folder}/wide.csv"
            write_wide_table(path, 1000, 60_000)
            measure("read_table, 1,000 x 60,000", f"datasets.read_table({path!r}, 'label')", only)


def measure(name: str, work: str, only: str) -> None:
    if only in name:
        with kernel() as run:
            run(f"{SETUP}row({name!r}, once(lambda: {work}) / 1000, megabytes('VmHWM'))")


def write_wide_table(path: str, n: int, p: int) -> None:
    rng = np.random.default_rng(0)
    cells = np.array([f"{value / 100:.2f}" for value in range(2000)], dtype=object)
    with Path(path).open("w") as file:
        print(*(f"gene{j}" for j in range(p)), "label", sep=",", file=file)
        for i in range(n):
            print(",".join(rng.choice(cells, p)), i % 2, sep=",", file=file)
