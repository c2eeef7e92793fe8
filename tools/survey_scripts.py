"""Checks every shell script in a checkout, one by one from its top folder, and counts the results.

Usage: survey_scripts.py CHECKOUT [OPTION...]; the options go to `commguard check`.
It prints each error, warning and missed launch, and then the figures of docs/example-scripts.md.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

COMMGUARD = Path(__file__).resolve().parent.parent / "build/bin/commguard"
SUFFIXES = {".sh", ".bash", ".sbatch", ".slurm"}

# Whether a script holds a launch is told without the evaluator, from its lines of code.
LAUNCH = re.compile(
    r"^[^#\n]*(\b(torchrun|torch\.distributed\.(run|launch)|mpirun|mpiexec|srun|msrun|deepspeed\s"
    r"|accelerate launch|vllm serve|trtllm-serve|sglang\.launch_server))",
    re.MULTILINE,
)
SIZE = re.compile(r"^[^#\n]*--tensor-model-parallel-size", re.MULTILINE)


def survey_script(checkout: Path, script: Path, options: list[str]) -> set[str]:
    """The names of the figures that this script counts towards."""
    name = script.relative_to(checkout)
    argv = [str(COMMGUARD), "check", "--no-config", "--format", "json", *options, str(name)]
    result = subprocess.run(argv, cwd=checkout, capture_output=True, text=True, check=False)
    if result.returncode not in (0, 1):
        print(f"{name}: status {result.returncode}: {result.stderr.strip()}")
        return {"scripts", "crashed or refused"}
    report = json.loads(result.stdout)
    counts = {"scripts"}
    for finding in report["findings"]:
        if finding["severity"] != "note":
            counts.add(f"{finding['severity']} {finding['rule']}")
            print(f"{name}: {finding['severity']}[{finding['rule']}]: {finding['message']}")
    text = script.read_text(errors="replace")
    if LAUNCH.search(text):
        missed = not report["jobs"] or any(
            f["rule"] == "launch-not-found" for f in report["findings"]
        )
        counts |= {"name a launcher"} if missed else {"name a launcher", "launch recovered"}
        if missed:
            print(f"{name}: no launch recovered")
        elif SIZE.search(text):
            known = any("job.tp" in {**report["facts"], **job["facts"]} for job in report["jobs"])
            counts |= {"give a TP size", "TP size recovered"} if known else {"give a TP size"}
    return counts


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    checkout = Path(sys.argv[1])
    figures: Counter[str] = Counter()
    for script in sorted(checkout.rglob("*")):
        if script.suffix in SUFFIXES and script.is_file():
            figures.update(survey_script(checkout, script, sys.argv[2:]))
    for figure, count in sorted(figures.items()):
        print(f"{count:6}  {figure}")


if __name__ == "__main__":
    main()
