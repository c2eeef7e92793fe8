"""Comparing many snapshots against json.loads, and a probe against its bare transfers."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from harness import BUILD, COMMGUARD, PYTHON, ROOT, Command, Result, medians, peak_megabytes, ratio

RANKS = 16384
LOADS = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"
SETTINGS = {
    "NCCL_ALGO": "Ring",
    "NCCL_DEBUG": "WARN",
    "NCCL_IB_HCA": "mlx5",
    "NCCL_IB_TIMEOUT": "22",
    "NCCL_SOCKET_IFNAME": "eth0",
    "CUDA_DEVICE_MAX_CONNECTIONS": "1",
    "MASTER_ADDR": "node0",
    "MASTER_PORT": "29500",
}
MPI_ENV = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "UCX_TLS": "self,sm",
}
Extra = Callable[[int], dict[str, str]]


def own_device(rank: int) -> dict[str, str]:
    return {"CUDA_VISIBLE_DEVICES": str(rank % 8)}


def own_names(rank: int) -> dict[str, str]:
    return {**own_device(rank), "NCCL_HOSTID": f"id{rank // 8}", "NCCL_DEBUG_FILE": f"{rank}.log"}


def own_address(rank: int) -> dict[str, str]:
    return {"NCCL_RAS_ADDR": f"node{rank // 8}:28028"}


def write_job(path: Path, ranks: int, extra: Extra) -> Command:
    """Copies of a real snapshot of an H100 node, with one rank that differs."""
    argv = [COMMGUARD, "snapshot", "--no-config", "--sysroot", str(ROOT / "tests/machines/h100")]
    model = json.loads(subprocess.check_output(argv, env=SETTINGS))
    with path.open("w") as file:
        for rank in range(ranks):
            odd = {"NCCL_ALGO": "Tree"} if rank == 4711 else {}
            own = {"rank": rank, "world_size": ranks, "host": f"node{rank // 8}"}
            variables = {**model["variables"], **extra(rank), **odd}
            print(json.dumps({**model, **own, "variables": variables}), file=file)
    return Command([COMMGUARD, "check", str(path)], statuses=(1,))


def snapshots(folder: Path, name: str, extra: Extra, limit: float | None) -> list[Result]:
    path, tenfold = folder / "ranks.jsonl", folder / "tenfold.jsonl"
    check, large = write_job(path, RANKS, extra), write_job(tenfold, 10 * RANKS, extra)
    loads = Command([PYTHON, "-S", "-c", LOADS, str(path)])
    small_time, large_time = medians([check, large], runs=3)
    small_peak, large_peak = peak_megabytes(check), peak_megabytes(large)
    results = [
        ratio(f"16,384 snapshots ({name}) / json.loads", check, loads, limit),
        Result(f"16,384 snapshots ({name}), memory", small_peak, "MB", 128),
        Result(f"163,840 / 16,384 ({name}), time", large_time / small_time, "x", 15),
        Result(f"163,840 / 16,384 ({name}), memory", large_peak / small_peak, "x", 12),
    ]
    tenfold.unlink()
    return results


def probe(family: str) -> Result:
    launcher = [f"mpirun.{family}", "-n", "2"]
    ours = Command([*launcher, COMMGUARD, "probe", "--backend", "mpi"], MPI_ENV)
    bare = Command([*launcher, str(BUILD / f"tests/transfers-{family}")], MPI_ENV)
    return ratio(f"probe on 2 ranks / its bare transfers ({family})", ours, bare, 1.5)


def run(folder: Path) -> list[Result]:
    families = [name for name in ("openmpi", "mpich") if shutil.which(f"mpirun.{name}")]
    return [
        *snapshots(folder, "equal ranks", lambda rank: {}, 1),
        *snapshots(folder, "a device each", own_device, 1),
        *snapshots(folder, "a log file each", own_names, 1),
        *snapshots(folder, "no two hosts alike", own_address, None),
        *(probe(family) for family in families if len(os.sched_getaffinity(0)) > 1),
    ]
