"""Rank tables against Python's json.load, and growth with the size of tables and of YAML."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path

from harness import COMMGUARD, PYTHON, Command, Result, medians, peak_megabytes, ratio

RANKS = 65536
# Python's start-up is not its parser's fault, so the baseline does without site.py.
LOAD = "import json, sys; json.load(open(sys.argv[1]))"


def address(rank: int) -> str:
    return f"10.{rank >> 16}.{rank >> 8 & 255}.{rank & 255}"


def server_table(ranks: int) -> str:
    servers = [
        {
            "server_id": f"node{first // 8}",
            "device": [
                {"device_id": str(rank % 8), "device_ip": address(rank), "rank_id": str(rank)}
                for rank in range(first, first + 8)
            ],
        }
        for first in range(0, ranks - 7, 8)
    ]
    table = {"status": "completed", "version": "1.0", "server_count": str(len(servers))}
    return json.dumps({**table, "server_list": servers}, indent=2)


def level_table(ranks: int) -> str:
    def level(layer: int, network: str, rank: int) -> dict[str, object]:
        addresses = [{"addr_type": "IPV4", "addr": address(rank), "ports": ["0/1"]}]
        return {"net_layer": layer, "net_instance_id": network, "rank_addr_list": addresses}

    entries = [
        {
            "rank_id": rank,
            "device_id": rank % 8,
            "local_id": rank % 8,
            "level_list": [level(0, f"box{rank // 8}", rank), level(1, "hall", rank)],
        }
        for rank in range(ranks)
    ]
    return json.dumps({"version": "2.0", "rank_count": ranks, "rank_list": entries})


def pods(count: int) -> str:
    container = {
        "command": ["bash", "-c", "torchrun --nproc_per_node 8 train.py"],
        "env": [{"name": "NCCL_DEBUG", "value": "INFO"}],
    }
    spec = json.dumps({"containers": [container]})
    return f"---\napiVersion: v1\nkind: Pod\nspec: {spec}\n" * count


def flagscale(keys: int) -> str:
    options = "".join(f"    option_{key}: ${{experiment.seed}}\n" for key in range(keys))
    return "experiment:\n  seed: 1\n  envs: {}\n  task: {type: train}\ntrain:\n  model:\n" + options


def check(path: Path, text: str) -> Command:
    path.write_text(text)
    return Command([COMMGUARD, "check", "--no-config", str(path)])


def growth(folder: Path, name: str, make: Callable[[int], str], size: int) -> list[Result]:
    small, large = (check(folder / f"input{n}", make(n)) for n in (size // 10, size))
    short, long = medians([small, large], runs=5)
    little, much = peak_megabytes(small), peak_megabytes(large)
    return [
        Result(f"{name}: time at 10x", long / short, "x", 13, f"{long * 1000:.0f} ms for {size}"),
        Result(f"{name}: memory at 10x", much / little, "x", 13, f"{much:.0f} MB for {size}"),
    ]


def run(folder: Path) -> list[Result]:
    results = []
    for version, make in (("1.0", server_table), ("2.0", level_table)):
        path = folder / "table.json"
        name = f"rank table {version} of {RANKS} ranks, against json.load"
        baseline = Command([PYTHON, "-S", "-c", LOAD, str(path)])
        results.append(ratio(name, check(path, make(RANKS)), baseline, 2.0))
    results += growth(folder, "ranks in a table", server_table, 10 * RANKS)
    results += growth(folder, "pods in a manifest", pods, 2000)
    results += growth(folder, "keys in a FlagScale config", flagscale, 50000)
    return results
