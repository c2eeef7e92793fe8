"""The Python package under real torchrun, and on real Megatron's namespace."""

import json

from support import BUILD, LARGE_PYTHON, ROOT

ENV = {
    "PYTHONPATH": str(ROOT / "python"),
    "COMMGUARD_LIBRARY": str(BUILD / "lib/libcommguard.so"),
    "GLOO_SOCKET_IFNAME": "lo",
    "NCCL_SOCKET_IFNAME": "lo",
}

WORKER = """
import json, os, torch, torch.distributed as dist
import commguard

rank, outcomes = int(os.environ["RANK"]), {}

def attempt(name, **options):
    try:
        report = commguard.check_ranks(**options)
    except commguard.CheckFailed as failure:
        report = failure.report
    outcomes[name] = [[f.rule, f.variable, f.ranks] for f in report.errors + report.warnings]

attempt("before init")
os.environ["NCCL_ALGO"] = "Tree" if rank == 2 else "Ring"
attempt("mismatch before init")
dist.init_process_group("gloo")
attempt("mismatch after init")
os.environ["NCCL_ALGO"] = "Ring"
attempt("after init")

total = torch.ones(1)
dist.all_reduce(total)
outcomes["sum"] = total.item()
if rank != 1:
    attempt("one stays away", timeout=3)
dist.barrier()
dist.destroy_process_group()
json.dump(outcomes, open(f"{rank}.json", "w"))
"""

MEGATRON = """
import argparse, os, sys
from unittest import mock
import commguard
from megatron.training import arguments

def namespace(*flags):
    model = "--num-layers 4 --hidden-size 64 --num-attention-heads 4 --seq-length 64"
    sys.argv = ["pretrain", *model.split(), "--max-position-embeddings=64", "--micro-batch-size=1"]
    sys.argv += flags
    return arguments.parse_args()

def rules(args):
    report = commguard.validate_args(args, {"device": "H100"}, host=False, fail_on="never")
    return [finding.rule for finding in report.findings]

args = namespace("--tensor-model-parallel-size", "2", "--pipeline-model-parallel-size", "2")
assert rules(args) == ["max-connections-required"], rules(args)
os.environ["CUDA_DEVICE_MAX_CONNECTIONS"] = "1"
assert rules(args) == [], rules(args)
with mock.patch.object(arguments, "get_device_arch_version", lambda: 9):
    arguments.validate_args(args)
assert rules(args) == [], rules(args)
assert rules(namespace("--use-megatron-fsdp")) == ["max-connections-fsdp"]
"""


def test_check_ranks_under_torchrun(commguard, port):
    launcher = [LARGE_PYTHON, "-m", "torch.distributed.run", "--nproc-per-node=3"]
    launcher += ["--master-addr=127.0.0.1", f"--master-port={port}"]
    result = commguard.spawn([*launcher, commguard.write("worker.py", WORKER)], ENV, timeout=400)
    assert result.returncode == 0, result.stderr

    mismatch = [["rank-mismatch", "NCCL_ALGO", [2]]]
    expected = {"before init": [], "after init": [], "sum": 3}
    expected |= {"mismatch before init": mismatch, "mismatch after init": mismatch}
    for rank in range(3):
        absent = {} if rank == 1 else {"one stays away": [["rank-missing", None, [1]]]}
        assert json.loads((commguard.folder / f"{rank}.json").read_text()) == expected | absent


def test_validate_args_on_megatrons_own_namespace(commguard):
    program = commguard.write("program.py", MEGATRON)
    result = commguard.spawn([LARGE_PYTHON, program], {**ENV, "WORLD_SIZE": "8"}, timeout=400)
    assert result.returncode == 0, result.stderr
