"""interface_oracle.py COMMGUARD LIBRARY CASES: for each set of variables in the JSON list CASES,
prints what the real library and commguard make of this network namespace. LIBRARY is a libnccl, or
`gloo` for PyTorch's. Each case gets a fork, since the libraries choose once."""

import ctypes
import json
import os
import re
import subprocess
import sys
from pathlib import Path

commguard, library, cases = sys.argv[1:]
log = Path("nccl.log")

if library == "gloo":
    import torch.distributed as dist

    def start():
        dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
        return 0

else:
    os.environ.update(NCCL_DEBUG="INFO", NCCL_DEBUG_SUBSYS="ALL", NCCL_DEBUG_FILE=str(log))
    os.environ["LD_LIBRARY_PATH"] = str(Path(library).parent)
    nccl = ctypes.CDLL(library)

    def start():
        return nccl.ncclGetUniqueId(ctypes.create_string_buffer(128))


def ours(case, *arguments):
    argv = [commguard, *arguments, "--set", "platform=cuda"]
    return json.loads(subprocess.run(argv, env=os.environ | case, capture_output=True).stdout)


results = []
for case in json.loads(cases):
    log.write_text("")
    if not (child := os.fork()):
        status = 1
        try:
            os.environ.update(case)
            status = start()
        finally:
            os._exit(status)
    started = os.waitpid(child, 0)[1] == 0
    used = re.search(r"Bootstrap ?: Using ([^<]+?):[0-9a-f]+[.:][0-9a-f:.%\w]*<", log.read_text())
    findings = ours(case, "check", "--format", "json")["findings"]
    results.append(
        {
            "case": case,
            "started": started,
            "used": used and used[1],
            "errors": [f["rule"] for f in findings if f["severity"] == "error"],
            "predicted": ours(case, "snapshot")["facts"].get("net.interface"),
        }
    )
Path("results.json").write_text(json.dumps(results))
