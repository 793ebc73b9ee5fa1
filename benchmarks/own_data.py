"""`compare` on each bundled table, and `read_table` beside `pandas.read_csv`. Linux only."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .measure import heading, kernel

TABLES = "breast_cancer heart leukemia srbct alzheimer serum_spectra yeast_expression splice"
SETUP = """
import pandas as pd
from benchmarks.measure import megabytes, once, row
from mlbio_lab import compare, datasets
"""
NUMBERS = [f"{value / 100:.2f}" for value in range(2000)]
FILES = [  # samples, features, what the cells hold, and whether genes are in rows
    *(
        (n, p, NUMBERS, turned)
        for n, p in [(500, 20_000), (20, 300_000), (1000, 60_000)]
        for turned in (False, True)
    ),
    (200, 3000, NUMBERS, False),
    (200, 3000, ["AA", "AG", "GG"], False),
]


def main(only: str) -> None:
    heading("what", "seconds", "peak MB")
    for name in TABLES.split():
        work = f"compare(datasets.{name}()).table()"
        if only in (name := f"compare, {name}"):
            with kernel() as run:
                run(f"{SETUP}row({name!r}, once(lambda: {work}) / 1000, megabytes('VmHWM'))")
    print()
    heading("what", "seconds", "peak MB", "read_csv's seconds", "times as long")
    for n, p, cells, turned in FILES:
        form = "genes in rows" if turned else "numbers" if cells is NUMBERS else "genotypes"
        if only in (name := f"read_table, {n:,} x {p:,}, {form}"):
            with TemporaryDirectory() as folder:
                path, sheet = write_table(Path(folder), n, p, cells, turned)
                measure_reading(name, path, sheet)


def measure_reading(name: str, path: str, sheet: str | None) -> None:
    """Memory is taken before pandas has its turn."""
    with kernel() as run:
        run(f"""{SETUP}
ours = once(lambda: datasets.read_table({path!r}, "label", samples={sheet!r})) / 1000
peak = megabytes("VmHWM")
peer = once(lambda: pd.read_csv({path!r})) / 1000
row({name!r}, ours, peak, peer, ours / peer)""")


def write_table(
    folder: Path, n: int, p: int, cells: list[str], turned: bool
) -> tuple[str, str | None]:
    """The paths of the table, and of its sample sheet if it needs one."""
    rng, choices = np.random.default_rng(0), np.array(cells, dtype=object)
    path, sheet = folder / "table.csv", folder / "sheet.csv"
    with path.open("w") as file:
        if turned:
            print("gene", *(f"S{i}" for i in range(n)), sep=",", file=file)
            for j in range(p):
                print(f"gene{j}", ",".join(rng.choice(choices, n)), sep=",", file=file)
            sheet.write_text("sample,label\n" + "".join(f"S{i},{i % 2}\n" for i in range(n)))
        else:
            print(*(f"gene{j}" for j in range(p)), "label", sep=",", file=file)
            for i in range(n):
                print(",".join(rng.choice(choices, p)), i % 2, sep=",", file=file)
    return str(path), str(sheet) if turned else None
