"""Timing a command beside its baseline. Each bench_*.py has `run(folder) -> list[Result]`."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("COMMGUARD_BUILD", ROOT / "build"))
CACHE = Path(os.environ.get("COMMGUARD_CACHE", Path.home() / ".cache/commguard"))
COMMGUARD = str(BUILD / "bin/commguard")
PYTHON = "/usr/bin/python3"


@dataclass(frozen=True)
class Command:
    argv: Sequence[str]
    env: Mapping[str, str] = field(default_factory=dict)
    statuses: Sequence[int] = (0,)

    def run(self, prefix: Sequence[str] = ()) -> float:
        """Wall seconds for one run, whose output is dropped."""
        argv, env = [*prefix, *self.argv], {**os.environ, **self.env}
        quiet = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawnp(argv[0], argv, env, file_actions=quiet), 0)
        seconds = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in self.statuses:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), argv[:8])
        return seconds


@dataclass(frozen=True)
class Result:
    """`value` meets its goal when it is at most `limit`. Without a limit it is for information."""

    name: str
    value: float
    unit: str  # "x" for a ratio to the baseline
    limit: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        return self.limit is None or self.value <= self.limit


def medians(commands: Sequence[Command], runs: int = 9) -> list[float]:
    """Median seconds of each, after a warm-up. They take turns, so that load hits all alike."""
    rounds = [[command.run() for command in commands] for _ in range(runs + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:])]


def ratio(
    name: str, ours: Command, baseline: Command, limit: float | None, runs: int = 9
) -> Result:
    mine, theirs = medians([ours, baseline], runs)
    detail = f"{mine * 1000:.1f} ms against {theirs * 1000:.1f} ms"
    return Result(name, mine / theirs, "x", limit, detail)


def peak_megabytes(command: Command) -> float:
    """Through GNU time: a child of this process would start with Python's own high-water mark."""
    with tempfile.NamedTemporaryFile("r") as figures:
        command.run(["/usr/bin/time", "-q", "-f", "%M", "-o", figures.name])
        return int(figures.read()) / 1024
