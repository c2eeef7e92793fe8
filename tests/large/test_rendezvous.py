"""Why rendezvous-loopback is only a warning on the first server: real torchrun works that way."""

import subprocess

from support import LARGE_PYTHON


def test_the_first_server_alone_may_be_given_localhost(commguard, port):
    """The second agent reaches the first by another address, and its worker is told that one."""
    agents = [
        subprocess.Popen(
            [LARGE_PYTHON, "-m", "torch.distributed.run", "--nnodes=2", f"--node-rank={rank}"]
            + [f"--master-addr={address}", f"--master-port={port}"]
            + ["--no-python", "printenv", "MASTER_ADDR"],
            env=commguard.environment(),
            stdout=subprocess.PIPE,
            text=True,
        )
        for rank, address in enumerate(["127.0.0.1", "127.0.0.2"])
    ]
    try:
        told = [agent.communicate(timeout=200)[0].strip() for agent in agents]
    finally:
        for agent in agents:
            agent.kill()
    assert [agent.returncode for agent in agents] == [0, 0]
    assert told == ["127.0.0.1", "127.0.0.2"]
