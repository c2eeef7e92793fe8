"""`snapshot` and `probe` under the real torchrun."""

import socket

from cluster_support import DOUBLES, SMALL, launch
from support import COMMAND, LARGE_PYTHON


def torchrun(ranks):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    where = ["--master-addr=127.0.0.1", f"--master-port={port}", f"--nproc-per-node={ranks}"]
    return [LARGE_PYTHON, "-m", "torch.distributed.run", *where, "--no-python"]


def test_snapshots(commguard):
    script = f"[ $RANK = 1 ] && export NCCL_PROTO=LL; exec {COMMAND} snapshot"
    lines = commguard.spawn([*torchrun(3), "--tee=1", "sh", "-c", script]).stdout
    (finding,) = commguard.check("-", input=lines).alarms
    assert (finding["rule"], finding["ranks"]) == ("rank-mismatch", [1])


def test_probe(commguard):
    options = ["--dir=meet", "--backend=nccl", *SMALL]
    assert launch(commguard, torchrun(2), *options, env=DOUBLES).status == 0
    env = {**DOUBLES, "DOUBLE_KILL": "allgather", "DOUBLE_RANK": "1"}
    assert launch(commguard, torchrun(2), *options, env=env).finding("probe-failed")["ranks"] == [1]
