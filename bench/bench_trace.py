"""What the recorder costs: in a hot getenv loop, in `import torch`, and in memory."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from harness import BUILD, CACHE, COMMGUARD, Command, Result, peak_megabytes, ratio

LOOP = str(BUILD / "tests/getenv_loop")
IMPORT_TORCH = [str(CACHE / "large/bin/python"), "-c", "import torch"]
# A small job's environment. A larger one slows native getenv too, which flatters the ratio.
JOB = {
    **{f"{letter}_SETTING": "1" for letter in "ABCDEFGHIJKLMOPQRSTUVWXYZ"},
    "NCCL_ALGO": "Ring",
    "HOME": "/home/user",
}


def recorder_variables(folder: Path) -> dict[str, str]:
    argv = [COMMGUARD, "trace", "--print-env", "--format=json", "--dir", str(folder)]
    return dict(json.loads(subprocess.check_output(argv)))


def nanoseconds(name: str, env: Mapping[str, str], count: int, tool: Sequence[str] = ()) -> float:
    return float(subprocess.check_output([*tool, LOOP, name, str(count)], env=env).split()[0])


def hot_loop(label: str, name: str, recorder: Mapping[str, str]) -> Result:
    # The baseline's environment is as long as the traced one.
    padded = {**JOB, **{f"X{key}": value for key, value in recorder.items()}}
    rounds = [
        (nanoseconds(name, {**JOB, **recorder}, 500_000), nanoseconds(name, padded, 500_000))
        for _ in range(5)
    ]
    traced, native = (min(times) for times in zip(*rounds))
    return Result(
        f"getenv, {label}", traced / native, "x", 2, f"{traced:.1f} against {native:.1f} ns"
    )


def under_ltrace(ltrace: str) -> Result:
    slow = nanoseconds("NCCL_ALGO", JOB, 200, [ltrace, "-o", "/dev/null", "-e", "getenv"])
    return Result("getenv under ltrace", slow / nanoseconds("NCCL_ALGO", JOB, 500_000), "x")


def record_growth(folder: Path) -> Result:
    def lines(count: int) -> int:
        nanoseconds("NCCL_ALGO", {**JOB, **recorder_variables(folder / str(count))}, count)
        return sum(path.read_text().count("\n") for path in (folder / str(count)).iterdir())

    return Result("record growth over 9 million reads", lines(1_000_000) - lines(1), "lines", 0)


def instructions(env: Mapping[str, str], folder: Path) -> int:
    """User-space instructions, by Valgrind: virtual machines often have no hardware counter."""
    counts = folder / "cachegrind.out"
    tool = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}"]
    Command(IMPORT_TORCH, {**env, "PYTHONHASHSEED": "0"}).run(tool)
    return int(re.findall(r"^summary: (\d+)", counts.read_text(), re.MULTILINE)[0])


def import_torch(recorder: Mapping[str, str], folder: Path) -> list[Result]:
    traced, native = Command(IMPORT_TORCH, recorder), Command(IMPORT_TORCH)
    results = [ratio("import torch, wall time", traced, native, None, runs=5)]
    more = peak_megabytes(traced) - peak_megabytes(native)
    results.append(Result("import torch, more memory", more, "MB", 4))
    if shutil.which("valgrind"):
        ours, theirs = instructions(recorder, folder), instructions({}, folder)
        detail = f"{ours / 1e6:.0f} against {theirs / 1e6:.0f} million"
        results.append(Result("import torch, instructions", ours / theirs, "x", 1.03, detail))
    return results


def run(folder: Path) -> list[Result]:
    recorder = recorder_variables(folder / "records")
    results = [
        hot_loop("watched and set", "NCCL_ALGO", recorder),
        hot_loop("watched and unset", "NCCL_GRAPH_REGISTER", recorder),
        hot_loop("not watched", "HOME", recorder),
        record_growth(folder),
    ]
    if ltrace := shutil.which("ltrace"):
        results.append(under_ltrace(ltrace))
    loop = [LOOP, "NCCL_ALGO", "1000"]
    more = peak_megabytes(Command(loop, recorder)) - peak_megabytes(Command(loop))
    results.append(Result("small process, more memory", more, "MB", 4))
    if Path(IMPORT_TORCH[0]).exists():
        results += import_torch(recorder, folder)
    return results
