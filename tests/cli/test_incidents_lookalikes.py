"""Healthy jobs that look like an incident, and the incidents' milder forms."""

import pytest
from incident_support import H100, LOOPBACK, NOTE, UPLINK, WARNING
from machine_files import build, check, interface, nodes, pci

IMEX = nodes("nvidia-caps-imex-channels/channel0")
GB200 = pci("10de", "2941", "030200", count=4)


def environment(text):
    return dict(setting.split("=", 1) for setting in text.split())


@pytest.mark.parametrize(
    "files, facts, settings, outcome",
    [
        (GB200 | IMEX, "job.servers=2", "", WARNING),
        (GB200 | IMEX, "job.servers=1", "", None),
        (GB200 | IMEX, "job.servers=2", "NCCL_MNNVL_ENABLE=0", None),
        (GB200 | IMEX, "job.servers=2", "NCCL_CUMEM_ENABLE=1", None),
        (GB200 | IMEX, "", "", NOTE),
        (GB200, "job.servers=2", "", NOTE),
        (H100 | IMEX, "job.servers=2", "", NOTE),
        (H100 | nodes("null"), "job.servers=2", "", None),
        (H100, "job.servers=2", "NCCL_MNNVL_ENABLE=1", WARNING),
    ],
)
def test_cumem_off(commguard, files, facts, settings, outcome):
    env = environment(f"NCCL_CUMEM_ENABLE=0 {settings}")
    report = check(commguard, files | UPLINK, facts, env)
    assert report.rules.get("multi-node-nvlink-off") == outcome
    assert "multi-node-nvlink-off" not in report.unchecked


def test_a_capture_keeps_the_imex_channel(commguard):
    commguard.run("snapshot", "--sysroot", build(commguard, GB200 | IMEX), "--capture", "copy")
    assert commguard.check("--sysroot", "copy")["facts"]["cuda.imex"] is True


@pytest.mark.parametrize(
    "settings, outcome",
    [
        ("MASTER_ADDR=10.0.0.2", WARNING),
        ("MASTER_ADDR=2001:db8::2", WARNING),
        ("MASTER_ADDR=10.96.0.7", NOTE),
        ("MASTER_ADDR=10.0.0.5", None),
        ("MASTER_ADDR=10.0.0.6", None),
        ("MASTER_ADDR=2001:DB8:0::5", None),
        ("MASTER_ADDR=127.0.1.1", None),
        ("MASTER_ADDR=0.0.0.0", None),
        ("MASTER_ADDR=train-master-0", None),
        ("MASTER_ADDR=10.0.0.2 RANK=1", None),
        ("MASTER_ADDR=10.0.0.2 TORCHELASTIC_RUN_ID=none", None),
    ],
)
def test_where_rank_0_is_looked_for(commguard, settings, outcome):
    links = interface("eth0", "10.0.0.5/24 2001:db8::5/64") | interface("eth1", "10.0.0.6/24")
    env = environment(f"RANK=0 WORLD_SIZE=16 {settings}")
    report = check(commguard, H100 | LOOPBACK | links, env=env)
    assert report.rules.get("rendezvous-misplaced") == outcome
    assert "rendezvous-misplaced" not in report.unchecked


def test_a_launcher_that_sets_the_address_itself(commguard):
    env = environment("RANK=0 WORLD_SIZE=2 MASTER_ADDR=10.0.0.2")
    command = ["torchrun", "--standalone", "--nproc-per-node", "2", "train.py"]
    root = build(commguard, H100 | UPLINK)
    assert not commguard.check("--sysroot", root, "--", *command, env=env).findings()
