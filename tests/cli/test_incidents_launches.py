"""Incidents that an environment, a command, a script or a manifest shows."""

import json

from incident_support import ERROR, NOTE, WARNING, incident
from machine_files import stated

POD = """\
apiVersion: v1
kind: Pod
metadata: {{name: engine}}
spec:
  hostNetwork: true
  hostIPC: true
  containers:
    - name: engine
      image: engine
      command: [vllm, serve, MODEL, -tp, "8", -pp, "2", --distributed-executor-backend, ray]
      env:
        - {{name: NCCL_SOCKET_IFNAME, value: "^lo,docker,veth,eni"}}
        - {{name: GLOO_SOCKET_IFNAME, value: "{gloo}"}}
"""


def script(commguard, facts, *lines):
    path = commguard.write("job.sh", "\n".join(["#!/bin/bash", *lines, ""]))
    return commguard.check(*stated(facts), path)


@incident(
    "https://github.com/vllm-project/vllm/pull/21522",
    *(NOTE, "ray-hides-devices", "HIP_VISIBLE_DEVICES"),
)
def test_the_opt_out_of_an_older_ray(commguard, broken):
    # A script does not show Ray's version; on the host itself this is a warning.
    return script(
        *(commguard, "device=MI250"),
        "export RAY_EXPERIMENTAL_NOSET_ROCR_VISIBLE_DEVICES=1",
        "" if broken else "export RAY_EXPERIMENTAL_NOSET_HIP_VISIBLE_DEVICES=1",
        "vllm serve MODEL --distributed-executor-backend=ray --tensor-parallel-size 2",
    )


@incident(
    "https://github.com/aws-samples/aws-do-eks/pull/51",
    *(ERROR, "value-invalid", "GLOO_SOCKET_IFNAME", "^"),
)
def test_nccls_exclusions_are_given_to_gloo(commguard, broken):
    pod = POD.format(gloo="^lo,docker,veth,eni" if broken else "ens6")
    return commguard.check(commguard.write("pod.yaml", pod))


@incident(
    "https://github.com/NVIDIA/nccl/issues/332",
    *(WARNING, "value-invalid", "NCCL_P2P_LEVEL"),
)
def test_a_level_name_before_nccl_knew_names(commguard, broken):
    version = f"nccl.version={'2.5.6' if broken else '2.6.4'}"
    return commguard.check("--no-host", *stated(version), env={"NCCL_P2P_LEVEL": "NVL"})


@incident(
    "https://github.com/vllm-project/vllm-ascend/issues/14928",
    *(NOTE, "ascend-aiv-expert-parallel", "HCCL_OP_EXPANSION_MODE=AIV"),
)
def test_aiv_with_expert_parallelism(commguard, broken):
    return script(
        *(commguard, "ascend.product=a3"),
        "export HCCL_OP_EXPANSION_MODE=AIV" if broken else "",
        "vllm serve MODEL --tensor-parallel-size 8 --enable-expert-parallel",
    )


@incident(
    "https://github.com/flagos-ai/FlagScale/pull/1288",
    *(NOTE, "max-connections-unpatched", "CUDA_DEVICE_MAX_CONNECTIONS"),
)
def test_an_nvidia_assertion_on_another_vendor(commguard, broken):
    return script(
        *(commguard, "platform=musa"),
        "" if broken else "export CUDA_DEVICE_MAX_CONNECTIONS=1",
        "torchrun --nproc-per-node 8 train.py --tensor-model-parallel-size 2",
    )


@incident(
    "https://github.com/deepspeedai/DeepSpeed/pull/5369",
    *(WARNING, "device-choice-ignored", "--include", "CUDA_VISIBLE_DEVICES"),
)
def test_a_launcher_chooses_npus_through_cudas_variable(commguard, broken):
    facts = stated(f"device=910B3 deepspeed.version={'0.14.0' if broken else '0.14.2'}")
    command = ["deepspeed", "--include=localhost:0,2", "train.py"]
    return commguard.check("--no-host", *facts, "--", *command)


@incident(
    "https://github.com/vllm-project/vllm/issues/414",
    *(ERROR, "attention-heads", "52 attention heads", "3 tensor-parallel"),
)
def test_heads_that_three_gpus_cannot_share(commguard, broken):
    commguard.write("llama/config.json", json.dumps({"num_attention_heads": 52}))
    command = ["vllm", "serve", "./llama", "--tensor-parallel-size", "3" if broken else "4"]
    return commguard.check("--no-host", "--", *command)


@incident(
    "https://github.com/alibaba/ROLL/pull/421",
    *(WARNING, "ascend-shared-ports", "port ranges", "HCCL_HOST_SOCKET_PORT_RANGE"),
)
def test_three_roles_on_each_npu(commguard, broken):
    # The roles are placed in Python, so the sharing has to be stated, or traced.
    ranges = {f"HCCL_{side}_SOCKET_PORT_RANGE": "auto" for side in ("HOST", "NPU")}
    facts = stated("ascend.product=a2 job.processes_per_device=3")
    return commguard.check("--no-host", *facts, env={} if broken else ranges)
