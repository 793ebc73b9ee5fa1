"""`python -m benchmarks [PART ...] [--only TEXT]` prints the figures behind docs/performance.md."""

import argparse
from importlib import import_module

PARTS = ["sliders", "large", "browser", "library", "tenfold", "own_data", "lessons", "memory"]
PARTS += ["counts"]
ON_REQUEST = ["coverage"]  # a simulation, not a timing, and a long one

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {PARTS + ON_REQUEST}")
parser.add_argument("--only", default="", help="time only the rows whose name holds this text")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS + ON_REQUEST):
    parser.error(f"no such part: {', '.join(unknown)}")
for part in options.parts or PARTS:
    print(f"\n## {part}\n", flush=True)
    import_module(f"benchmarks.{part}").main(options.only)
