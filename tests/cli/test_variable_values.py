"""value-invalid, grammar by grammar. The large tests hold NCCL's cases against real builds."""

import pytest

OLD, NEW = "nccl.version=2.23.4", "nccl.version=2.32.7"
RECENT, FUTURE = "nccl.version=2.28.9", "nccl.version=2.40.1"
A2, A3, TRAINING, A5 = (f"ascend.product={name}" for name in ("a2", "a3", "training", "950"))
E, W, N = "error", "warning", "note"


def judge(commguard, env, *facts):
    arguments = [word for fact in facts if fact for word in ("--set", fact)]
    return commguard.check("--no-host", *arguments, env=env)


# The setting, a fact, the severity, and words of the message or the fix.
FAULTS = [
    ("NCCL_P2P_DISABLE=true", None, W, "read as 0"),
    ("NCCL_P2P_DISABLE=2", None, W, "only 1"),
    ("NCCL_P2P_DISABLE=false", None, N, "NCCL_P2P_DISABLE=0"),
    ("NCCL_P2P_DISABLE=true", "platform=rocm", W, "RCCL"),
    ("NCCL_GRAPH_REGISTER=false", RECENT, N, "read as 0"),
    ("NCCL_GRAPH_REGISTER=false", NEW, W, "default of 1"),
    ("NCCL_BUFFSIZE=1M", None, W, "1048576"),
    ("NCCL_BUFFSIZE=99999999999999999999", None, W, "too large"),
    ("NCCL_IB_TIMEOUT=600", None, W, "exponent"),
    ("NCCL_IB_TIMEOUT=022", RECENT, W, "octal"),
    ("NCCL_IB_TC=0x60", NEW, W, "NCCL_IB_TC=96"),
    ("NCCL_IB_RETRY_CNT=13", None, W, "0 to 7"),
    ("NCCL_NTHREADS=100", None, W, "multiple of 32"),
    ("NCCL_DEBUG=WARNING", None, W, "NCCL_DEBUG=WARN"),
    ("NCCL_DEBUG=1", None, W, "INFO"),
    ("NCCL_DEBUG=INFO ", RECENT, W, "blank"),
    ("NCCL_DEBUG_SUBSYS=INIT,VERSION", RECENT, W, "partly"),
    ("NCCL_DEBUG_SUBSYS=INIT,VERSION", NEW, W, "as a whole"),
    ("NCCL_P2P_LEVEL=nvl", None, W, "case"),
    ("NCCL_P2P_LEVEL=NVL", "nccl.version=2.5.6", W, "read as 0"),
    ("NCCL_ALGO=Rign", None, W, "Ring"),
    ("NCCL_ALGO=Rign", OLD, W, "Ring"),
    ("NCCL_ALGO=Rign", RECENT, E, "Ring"),
    ("NCCL_ALGO=Rign", FUTURE, E, "Ring"),
    ("NCCL_ALGO=Ring, Tree", RECENT, E, "blank"),
    ("NCCL_ALGO=ring;tree", RECENT, E, "collective"),
    ("NCCL_ALGO=alreduce:tree", RECENT, E, "alreduce"),
    ("NCCL_ALGO=allreduce:tree", OLD, W, "ignored"),
    ("NCCL_ALGO=PAT", "nccl.version=2.21.5", W, "2.23.4"),
    ("NCCL_PROTO=^LL,LL128,Simple", RECENT, E, "nothing"),
    ("NCCL_SOCKET_IFNAME=eth0, eth1", None, W, "blanks"),
    ("NCCL_SOCKET_IFNAME=^lo,^docker", None, W, "very start"),
    ("NCCL_SOCKET_IFNAME=eth*", None, W, "wildcards"),
    ("NCCL_SOCKET_IFNAME=e", None, W, "one character"),
    ("NCCL_SOCKET_IFNAME=" + ",".join(f"e{n}" for n in range(17)), None, W, "after 16"),
    ("NCCL_IB_HCA=mlx5_0:0", None, W, "from 1"),
    ("NCCL_IB_HCA=mlx5_0::0:0", RECENT, W, "empty port"),
    ("NCCL_SOCKET_FAMILY=IPv4", None, W, "AF_INET"),
    ("NCCL_COMM_ID=node1", None, W, "HOST:PORT"),
    ("NCCL_DEBUG_FILE=~/nccl.log", None, W, "expand"),
    ("GLOO_SOCKET_IFNAME=^lo,docker", None, E, "whole names"),
    ("TORCH_NCCL_BLOCKING_WAIT=on", None, E, "TORCH_NCCL_BLOCKING_WAIT=1"),
    ("NCCL_ASYNC_ERROR_HANDLING=true", None, E, "PyTorch"),
    ("CUDA_VISIBLE_DEVICES=0-3", None, W, "read as 0"),
    ("CUDA_VISIBLE_DEVICES=0,1,x,2", None, W, "read as 0,1"),
    ("CUDA_VISIBLE_DEVICES=0,GPU-8f6e", None, W, "read as 0"),
    ("CUDA_VISIBLE_DEVICES=all", None, W, "no device"),
    ("CUDA_VISIBLE_DEVICES=0,1,1", None, E, "twice"),
    ("CUDA_DEVICE_MAX_CONNECTIONS=64", "platform=cuda", W, "1 to 32"),
    ("ASCEND_RT_VISIBLE_DEVICES=1, 2", None, W, "read as 1"),
    ("ASCEND_RT_VISIBLE_DEVICES=1,0", None, E, "ascend"),
    ("ASCEND_RT_VISIBLE_DEVICES=0-7", None, E, "no device"),
    ("HCCL_CONNECT_TIMEOUT=60", None, E, "120 to 7200"),
    ("HCCL_BUFFSIZE=200M", None, E, "refused"),
    ("HCCL_BUFFSIZE=4194304", None, W, "megabytes"),
    ("HCCL_RDMA_TC=130", None, E, "multiple of 4"),
    ("HCCL_RDMA_TIMEOUT=22", A2, E, "5 to 20"),
    ("HCCL_RDMA_TIMEOUT=40", None, W, "0 to 31"),
    ("HCCL_EXEC_TIMEOUT=0", TRAINING, E, "1 to 17340"),
    ("HCCL_EXEC_TIMEOUT=1.234", None, E, "decimals"),
    ("HCCL_OP_EXPANSION_MODE=AICPU", None, E, "AI_CPU"),
    ("HCCL_OP_EXPANSION_MODE=aiv", A2, E, "case"),
    ("HCCL_OP_EXPANSION_MODE=CCU_SCHED", A3, E, "refused"),
    ("HCCL_OP_EXPANSION_MODE=HOST", A5, E, "refused"),
    ("HCCL_OP_EXPANSION_MODE=HOST_TS", A3, W, "ignored"),
    ("HCCL_DETERMINISTIC=1", None, E, "HCCL_DETERMINISTIC=true"),
    ("HCCL_DETERMINISTIC=strict", TRAINING, E, "refused"),
    ("HCCL_IF_IP=eth0", None, E, "address"),
    ("HCCL_SOCKET_IFNAME=eth0,", None, E, "empty"),
    ("HCCL_HOST_SOCKET_PORT_RANGE=60000-60050,60050", None, E, "overlap"),
    ("HCCL_NPU_SOCKET_PORT_RANGE=70000", None, E, "auto"),
    ("HCCL_ALGO=ring", None, E, "level0"),
    ("HCCL_ALGO=level0:NA;level1:nhr", None, E, "NHR"),
    ("HCCL_OP_RETRY_ENABLE=1", None, E, "L1:0"),
    ("HCCL_INTRA_PCIE_ENABLE=0", None, E, "unset"),
    ("HCCL_INTRA_ROCE_ENABLE=0", None, E, "unset"),
]


@pytest.mark.parametrize(("setting", "fact", "severity", "words"), FAULTS)
def test_faults(commguard, setting, fact, severity, words):
    name, _, value = setting.partition("=")
    finding = judge(commguard, {name: value}, fact).finding("value-invalid")
    assert (finding["variable"], finding["severity"]) == (name, severity)
    assert words in f"{finding['message']} {finding['fix']}"


SOUND = [
    ("NCCL_IB_TC=0x60 NCCL_IB_GID_INDEX=-1 NCCL_BUFFSIZE=-2 NCCL_IB_DISABLE=2 NCCL_ALGO=", None),
    (
        "NCCL_DEBUG=info NCCL_PROTO=^ll128 NCCL_P2P_LEVEL=5 NCCL_NET=gIB NCCL_DEBUG_SUBSYS=^init",
        None,
    ),
    ("NCCL_DEBUG=OFF NCCL_ALGO=ring,tree;allreduce:^tree NCCL_IB_HCA==mlx5_0::0:0", None),
    ("NCCL_SOCKET_IFNAME=^=lo,docker0 NCCL_IB_HCA=mlx5_0:1,mlx5_1:1, NCCL_COMM_ID=[::1]:5", RECENT),
    (
        "NCCL_IB_TC=auto NCCL_DEBUG=ATTN NCCL_CTA_POLICY=zero|DEFAULT NCCL_NETDEVS_POLICY=MAX:2",
        NEW,
    ),
    ("NCCL_ALGO=Butterfly;alltoall:ring NCCL_DEBUG=CHATTY", FUTURE),
    ("NCCL_DEBUG=ERROR NCCL_P2P_LEVEL=XGMI NCCL_MIN_NCHANNELS=112", "platform=rocm"),
    ("ROCR_VISIBLE_DEVICES=0,GPU-4b2c HIP_VISIBLE_DEVICES=1,0", "platform=rocm"),
    ("CUDA_VISIBLE_DEVICES=-1 TORCH_NCCL_BLOCKING_WAIT=True GLOO_SOCKET_IFNAME=eth0,eth1", None),
    ("CUDA_VISIBLE_DEVICES=3,2, ASCEND_RT_VISIBLE_DEVICES=", None),
    (
        "CUDA_VISIBLE_DEVICES=GPU-8f6e,GPU-11aa NCCL_SOCKET_NTHREADS=4 NCCL_NSOCKS_PERTHREAD=16",
        None,
    ),
    ("MUSA_VISIBLE_DEVICES=all MCCL_PROTOS=2 CUDA_DEVICE_MAX_CONNECTIONS=64", "platform=musa"),
    ("NCCL_P2P_DISABLE=true TORCH_NCCL_BLOCKING_WAIT=on", "platform=ascend"),
    ("HCCL_RDMA_TIMEOUT=22 HCCL_OP_EXPANSION_MODE=CCU_MS HCCL_EXEC_TIMEOUT=0", "platform=ascend"),
    ("HCCL_ALGO=level0:NA;level1:H-D_R HCCL_DETERMINISTIC=True HCCL_IF_IP=fe80::1", A2),
    ("HCCL_ALGO=allreduce=level0:NA;level1:ring/allgather=level0:NA;level1:NHR_V1", A3),
    ("HCCL_INTRA_PCIE_ENABLE=0 HCCL_INTRA_ROCE_ENABLE=0 HCCL_HOST_SOCKET_PORT_RANGE=auto", A2),
    (
        "HCCL_OP_RETRY_ENABLE=L1:1,L2:0 HCCL_OP_RETRY_PARAMS=MaxCnt:3,HoldTime:0,IntervalTime:100",
        A3,
    ),
]


@pytest.mark.parametrize(("settings", "fact"), SOUND)
def test_sound_values(commguard, settings, fact):
    env = dict(setting.split("=", 1) for setting in settings.split())
    assert judge(commguard, env, fact).findings("value-invalid") == []


@pytest.mark.parametrize(
    ("env", "severity"),
    [
        ({"HCCL_INTRA_PCIE_ENABLE": "1", "HCCL_INTRA_ROCE_ENABLE": "1"}, E),
        ({"NCCL_SOCKET_NTHREADS": "8", "NCCL_NSOCKS_PERTHREAD": "16"}, W),
        ({"HCCL_OP_EXPANSION_MODE": "AIV", "HCCL_EXEC_TIMEOUT": "3600"}, N),
    ],
)
def test_pairs(commguard, env, severity):
    assert judge(commguard, env).finding("value-invalid")["severity"] == severity


@pytest.mark.parametrize(
    ("env", "missing"),
    [
        ({"NCCL_ALGO": "allreduce:tree"}, "nccl.version"),
        ({"HCCL_RDMA_TIMEOUT": "22"}, "ascend.product"),
    ],
)
def test_a_fault_of_some_releases_is_unchecked(commguard, env, missing):
    assert judge(commguard, env).unchecked["value-invalid"][-1] == missing


def test_values_from_a_script(commguard):
    script = commguard.write(
        "job.sh",
        """#!/bin/bash
        export HCCL_IF_IP=$(hostname -I) HCCL_SOCKET_IFNAME=${IFACE:-}
        export HCCL_CONNECT_TIMEOUT=${TIMEOUT:-60}
        torchrun train.py
        """,
    )
    report = commguard.check(script)
    finding = report.finding("value-invalid")
    assert (finding["variable"], finding["severity"]) == ("HCCL_CONNECT_TIMEOUT", W)


@pytest.mark.parametrize("name", ["NCCL_ALGO", "NCCL_IB_HCA", "CUDA_VISIBLE_DEVICES", "HCCL_ALGO"])
@pytest.mark.parametrize("value", ["1,x" * 40000, "\x1b[2J\udcff"], ids=["long", "control"])
def test_hostile_values(commguard, name, value):
    for verb in ("check", "env"):
        result = commguard.run(verb, "--no-host", env={name: value})
        assert result.returncode in (0, 1)
        assert name in result.stdout and len(result.stdout) < 4000
        assert "\x1b" not in result.stdout and "\udcff" not in result.stdout
        assert commguard.report(verb, "--no-host", env={name: value})["schema"] == 1


@pytest.mark.parametrize(
    ("condition", "env", "fact", "outcome"),
    [
        ("parsed.NCCL_IB_TIMEOUT == 16", {"NCCL_IB_TIMEOUT": "0x10"}, RECENT, True),
        ("parsed.NCCL_IB_TIMEOUT == 18", {}, "nccl.version=2.21.5", True),
        ("parsed.NCCL_IB_TIMEOUT == 18", {}, None, False),
        ("parsed.NCCL_GRAPH_REGISTER == 0", {"NCCL_GRAPH_REGISTER": "false"}, RECENT, True),
        ("parsed.NCCL_GRAPH_REGISTER == 0", {"NCCL_GRAPH_REGISTER": "false"}, NEW, False),
        ("parsed.NCCL_GRAPH_REGISTER == 0", {"NCCL_GRAPH_REGISTER": "false"}, None, None),
        ("parsed.NCCL_IB_GID_INDEX < 3", {}, RECENT, False),
        ('parsed.NCCL_P2P_LEVEL == "PHB"', {"NCCL_P2P_LEVEL": "3"}, None, True),
        ('parsed.HCCL_OP_EXPANSION_MODE == "AI_CPU"', {}, A3, True),
        (
            "count(parsed.CUDA_VISIBLE_DEVICES) == 2",
            {"CUDA_VISIBLE_DEVICES": "0,1,x,2"},
            None,
            True,
        ),
    ],
)
def test_parsed_in_a_site_rule(commguard, condition, env, fact, outcome):
    rule = f"  - id: site\n    severity: note\n    when: {condition}\n    message: m\n    fix: f\n"
    commguard.write(".commguard.yaml", f"schema: 1\nrules:\n{rule}")
    report = judge(commguard, env, fact)
    assert ("site" in report.rules) == bool(outcome)
    assert report.unchecked.get("site") == (["nccl.version"] if outcome is None else None)
