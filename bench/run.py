"""Runs every benchmark, or those named, and prints a Markdown table. Exits 1 on a missed goal."""

import importlib
import sys
import tempfile
from pathlib import Path


def main(names: list[str]) -> int:
    found = sorted(path.stem[len("bench_") :] for path in Path(__file__).parent.glob("bench_*.py"))
    print("| Measure | Result | Goal | Detail |\n|---|---|---|---|", flush=True)
    missed = False
    for name in names or found:
        with tempfile.TemporaryDirectory() as folder:
            for result in importlib.import_module(f"bench_{name}").run(Path(folder)):
                unit = result.unit if result.unit in "x%" else f" {result.unit}"
                goal = "" if result.limit is None else f"at most {result.limit:g}{unit}"
                goal += "" if result.met else ": **missed**"
                row = [result.name, f"{result.value:.3g}{unit}", goal, result.detail]
                print(f"| {' | '.join(row)} |", flush=True)
                missed |= not result.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
