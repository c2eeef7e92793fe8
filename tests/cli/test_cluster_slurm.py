"""A real Slurm with two nodes, on the loopback of a network namespace of its own."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from cluster_support import (
    DOUBLES,
    MPI_ENV,
    SMALL,
    inside,
    ip,
    launch,
    namespace,
    need,
    need_namespaces,
    report_in,
    timeout,
    wait_for,
)
from support import COMMAND

CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket={state}/munge.sock
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
StateSaveLocation={state}
SlurmdSpoolDir={state}/spool-%n
SlurmctldPidFile={state}/slurmctld.pid
SlurmdPidFile={state}/slurmd-%n.pid
TmpFS={state}/spool-%n
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=26818 CPUs=16
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=26819 CPUs=16
PartitionName=p Nodes=ALL Default=YES State=UP
"""
# The two nodes have one name and one /dev/shm, which Open MPI's shared memory cannot tell apart.
OVER_TCP = {"OMPI_MCA_btl": "self,tcp", "OMPI_MCA_btl_tcp_if_include": "lo"}


@contextlib.contextmanager
def daemon(argv):
    process = subprocess.Popen(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="module")
def slurm():
    """The words that go before a Slurm command."""
    need_namespaces()
    need("munged", "slurmctld", "slurmd", "srun")
    with contextlib.ExitStack() as stack:
        # A socket's path must be short.
        state = Path(tempfile.mkdtemp(prefix="slurm", dir="/tmp"))
        stack.callback(shutil.rmtree, state, ignore_errors=True)
        host = stack.enter_context(namespace("localhost"))
        ip(host, "address add 127.0.0.2/8 dev lo")
        (state / "slurm.conf").write_text(CONFIGURATION.format(state=state))
        (state / "key").write_bytes(os.urandom(128))
        there = [*inside(host), "env", f"SLURM_CONF={state}/slurm.conf"]
        files = [f"--{name}-file={state}/{name}" for name in ("key", "pid", "seed", "log")]
        munged = ["munged", "--foreground", "--force", f"--socket={state}/munge.sock", *files]
        stack.enter_context(daemon(there + munged))
        wait_for((state / "munge.sock").exists, "munged did not start")
        stack.enter_context(daemon([*there, "slurmctld", "-D"]))
        for node in ("n1", "n2"):
            stack.enter_context(daemon([*there, "slurmd", "-D", "-N", node]))
        sinfo = [*there, "sinfo", "--noheader", "--format=%D %t"]
        wait_for(
            lambda: subprocess.run(sinfo, capture_output=True).stdout == b"2 idle\n",
            "Slurm did not start",
            seconds=60,
        )
        yield there


SRUN = ["srun", "-N2", "-n4"]


@pytest.mark.parametrize("label, size", [(["--label"], 3000), ([], 1)])
def test_snapshots_on_standard_output(commguard, slurm, label, size):
    script = f"[ $SLURM_PROCID = 3 ] && export NCCL_PROTO=LL; exec {COMMAND} snapshot"
    env = {"NCCL_DEBUG_FILE": "/tmp/" + "x" * size}
    taken = commguard.spawn([*slurm, *SRUN, *label, "sh", "-c", script], env=env)
    (finding,) = commguard.check("-", input=taken.stdout).alarms
    assert (finding["rule"], finding["ranks"]) == ("rank-mismatch", [3])


@pytest.mark.parametrize("plugin", ["pmix", "pmi2"])
def test_probe_under_srun(commguard, slurm, plugin):
    srun = [*slurm, *SRUN, f"--mpi={plugin}"]
    report = launch(commguard, srun, "--pp", "2", timeout(15), *SMALL, env=OVER_TCP)
    assert report.status == 0
    assert {(row["group"], row["ranks"]) for row in report["measurements"]} == {
        ("world", 4),
        ("pipeline", 2),
        ("data", 2),
    }


@pytest.mark.parametrize("fault, status", [("STOP", 1), ("KILL", 137)])
def test_a_lost_task_does_not_keep_the_step_alive(commguard, slurm, fault, status):
    env = {**DOUBLES, f"DOUBLE_{fault}": "init", "DOUBLE_RANK": "2"}
    options = ["--backend=nccl", "--dir=meet", timeout(4)]
    report = launch(commguard, [*slurm, *SRUN], *options, env=env)
    assert (report.finding("probe-timeout")["ranks"], report.status) == ([2], status)


def test_srun_without_mpi_says_what_to_do(commguard, slurm):
    result = commguard.spawn([*slurm, *SRUN, COMMAND, "probe"])
    assert result.returncode == 2 and "--mpi=pmix" in result.stderr
    assert commguard.spawn([*slurm, "srun", "-n1", COMMAND, "probe"], env=MPI_ENV).returncode == 0


def test_sbatch(commguard, slurm):
    commguard.write(
        "job.sh",
        "#!/bin/sh\n#SBATCH --nodes=2 --ntasks=4 --output=out\nset -e\n"
        "commguard probe > /dev/null\n"
        "srun commguard snapshot --dir snapshots\n"
        "commguard check --format json snapshots\n",
    )
    job = commguard.spawn([*slurm, "sbatch", "--wait", "job.sh"], env=MPI_ENV)
    report = report_in((commguard.folder / "out").read_text(), job.returncode)
    assert report.status == 0 and report["facts"]["job.world_size"] == 4
