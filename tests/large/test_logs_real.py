"""Logs that PyTorch, Gloo and libnccl write here, on loopback."""

import pytest
from support import LARGE_PYTHON

JOB = """
import datetime, os, sys, time, torch, torch.distributed as dist
dist.init_process_group("gloo", timeout=datetime.timedelta(seconds=int(sys.argv[2])))
tensor = torch.ones(4)
dist.all_reduce(tensor)
if dist.get_rank() == 1:
    exec(sys.argv[1])
dist.all_reduce(tensor)
dist.destroy_process_group()
"""
LOOPBACK = {"GLOO_SOCKET_IFNAME": "lo", "NCCL_SOCKET_IFNAME": "lo"}


def report_on(commguard, argv, env):
    result = commguard.spawn([LARGE_PYTHON, *argv], env=LOOPBACK | env, timeout=300)
    return commguard.check(commguard.write("job.log", result.stdout + result.stderr))


@pytest.mark.parametrize(
    ("fault", "env", "rules", "ranks"),
    [
        ("pass", {}, [], None),
        ("raise ValueError('bad batch')", {}, ["log-unknown-failure"], [1]),
        ("os.kill(os.getpid(), 9)", {}, ["log-killed"], None),
        ("time.sleep(100)", {}, ["log-gloo-timeout"], [0]),
        ("tensor = torch.ones(4000)", {}, ["log-collective-mismatch"], None),
        ("pass", {"GLOO_SOCKET_IFNAME": "^lo"}, ["log-gloo-interface"], None),
    ],
)
def test_torchrun(commguard, port, fault, env, rules, ranks):
    launcher = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--tee=3"]
    address = ["--master-addr=127.0.0.1", f"--master-port={port}"]
    job = [commguard.write("job.py", JOB), fault, "20"]
    findings = report_on(commguard, [*launcher, *address, *job], env)["findings"]
    assert [finding["rule"] for finding in findings] == rules
    assert ranks is None or findings[0]["ranks"] == ranks


@pytest.mark.parametrize(
    ("env", "rule"),
    [
        ({"RANK": "0"}, "log-ranks-absent"),
        ({"RANK": "1"}, "log-store-unreachable"),
        ({}, "log-rendezvous-variable"),
    ],
)
def test_rendezvous(commguard, port, env, rule):
    meeting = {"WORLD_SIZE": "2", "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(port)}
    report = report_on(commguard, [commguard.write("job.py", JOB), "pass", "2"], meeting | env)
    assert report.rules == {rule: "error"}


@pytest.mark.parametrize(
    ("env", "rules"),
    [
        ({}, {}),
        ({"NCCL_SOCKET_IFNAME": "absent0"}, {"log-no-interface": "error"}),
        ({"NCCL_COMM_ID": "[::1"}, {"log-comm-id-invalid": "error"}),
    ],
)
def test_libnccl(commguard, env, rules):
    library = next(LARGE_PYTHON.parent.parent.glob("lib/*/site-packages/nvidia/nccl/lib/libnccl*"))
    call = f"from ctypes import *; CDLL('{library}').ncclGetUniqueId(create_string_buffer(128))"
    report = report_on(commguard, ["-c", call], {"NCCL_DEBUG": "INFO"} | env)
    assert {rule: level for rule, level in report.rules.items() if rule.startswith("log-")} == rules
    assert rules or report["facts"]["nccl.interface"] == "lo"
