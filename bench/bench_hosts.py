"""A whole check of a large server, from a folder, against `ucx_info -c` on this machine."""

from __future__ import annotations

import shutil
from pathlib import Path

from harness import COMMGUARD, ROOT, Command, Result, ratio

PCI_FUNCTIONS = 400
PROCESSES = 5000
JOB = ["--set", "job.servers=2", "--set", "job.local_ranks=8"]


def write(root: Path, path: str, text: str) -> None:
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(text + "\n")


def large_server(root: Path) -> Path:
    shutil.copytree(ROOT / "tests/machines/h100", root)
    shutil.rmtree(root / "sys/bus/pci/devices")
    rows = []
    for number in range(PCI_FUNCTIONS):
        vendor, device, kind = "8086", "09a2", "088000"
        if number < 12:
            vendor, device, kind = (
                "10de",
                *(("2330", "030200") if number < 8 else ("22a3", "068000")),
            )
        bus, slot = divmod(number, 32)
        for name, value in (("vendor", vendor), ("device", device), ("class", kind)):
            write(root, f"sys/bus/pci/devices/0000:{bus:02x}:{slot:02x}.0/{name}", f"0x{value}")
        rows.append(f"{bus:02x}{slot << 3:02x}\t{vendor}{device}" + f"\t{0:16x}" * 15)
    write(root, "proc/bus/pci/devices", "\n".join(rows))
    for pid in range(3000, 3000 + PROCESSES):
        write(root, f"proc/{pid}/comm", "worker")
    write(root, "run/nvidia-fabricmanager/nv-fabricmanager.pid", "2210")
    return root


def run(folder: Path) -> list[Result]:
    ours = [COMMGUARD, "check", "--no-config", "--sysroot", str(large_server(folder / "server"))]
    name = f"check of {PCI_FUNCTIONS} PCI functions and {PROCESSES} processes, against ucx_info -c"
    return [ratio(name, Command([*ours, *JOB]), Command(["ucx_info", "-c"]), 1.0, runs=101)]
