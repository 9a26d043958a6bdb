"""Runs every bench_*.py here, or those named on the command line, and prints one table each."""

import sys
from importlib import import_module
from pathlib import Path

available = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
for name in sys.argv[1:] or available:
    print(f"\n## {name}\n\n| Job | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    for row in import_module(f"benchmarks.bench_{name}").run():
        met = {True: "yes", False: "NO", None: ""}[row.met]
        print(f"| {row.job} | {row.measured} | {row.target} | {met} |", flush=True)
