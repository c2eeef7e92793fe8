"""Incidents that only the failed job's log shows."""

from incident_support import ERROR, RANKED, incident, log, nccl

DONE = nccl("ncclCommInitRank comm 0x5f10 rank 0 nranks 2 cudaDev 0 busId 1b000 - Init COMPLETE")
SERVING = "[rank0]: INFO the engine is ready"


@incident(
    "https://github.com/vllm-project/vllm/pull/58179",
    *(RANKED, "log-no-algorithm", "likely cause: NCCL_ALGO", "allreduce:tree"),
)
def test_an_algorithm_for_all_reduce_alone(commguard, broken):
    algorithms = "allreduce:tree" if broken else "ring,tree;allreduce:tree"
    failure = "No algorithm/protocol nor symKernelId available for function Broadcast"
    return log(
        commguard,
        nccl("NCCL version 2.31.2+cuda13.0"),
        nccl(f"NCCL_ALGO set by environment to {algorithms}"),
        nccl("NCCL_PROTO set by environment to Simple"),
        DONE,
        nccl(f"{failure} with datatype ncclInt8.", "WARN") if broken else SERVING,
    )


@incident(
    "https://github.com/ROCm/rocm-systems/issues/2209",
    *(RANKED, "log-rocm-ipc", "HSA_ENABLE_IPC_MODE_LEGACY=1"),
)
def test_an_image_presets_the_legacy_ipc_mode(commguard, broken):
    failure = "[rank0]: Failed to create memory for IPC, failed with hsa_status: 4097"
    return log(commguard, nccl("RCCL version 2.27.7"), failure if broken else DONE)


@incident(
    "https://github.com/vllm-project/vllm-ascend/pull/5287",
    *(ERROR, "log-hccl-buffer-small", "HCCL_BUFFSIZE is too small"),
)
def test_a_buffer_too_small_for_the_experts(commguard, broken):
    failure = [
        "[rank0]: HCCL_BUFFSIZE is too SMALL, maxBs = 512, h = 2048, NEEDED_HCCL_BUFFSIZE = 609MB",
        "[rank0]: MoeDistributeDispatchV2 do tiling failed, ret is -1.",
    ]
    return log(commguard, "[rank0]: INFO loading weights", *(failure if broken else [SERVING]))


@incident(
    "https://github.com/NVIDIA/nccl/issues/1488",
    *(RANKED, "log-nvls", "restarted with no GPU reset"),
)
def test_fabric_manager_was_restarted(commguard, broken):
    failure = "gpu1:4100:4141 [0] transport/nvls.cc:244 NCCL WARN Cuda failure 1 'invalid argument'"
    available = nccl("NVLS multicast support is available on dev 0")
    return log(commguard, available, failure if broken else DONE)


@incident(
    "https://github.com/gardener/gardener-extension-provider-aws/issues/1832",
    *(RANKED, "log-efa-unreachable", "security group"),
)
def test_a_security_group_that_does_not_name_itself(commguard, broken):
    failure = "NET/OFI Request completed with error. Error 4126: Unresponsive receiver"
    chosen = nccl("NET/OFI Selected provider is efa")
    return log(commguard, chosen, nccl(failure, "WARN") if broken else DONE)


@incident(
    "https://github.com/vllm-project/vllm-ascend/issues/7606",
    *(RANKED, "log-hccl-fused-resource", "back to back"),
)
def test_two_servers_cabled_back_to_back(commguard, broken):
    failure = "[rank0]: Nnopbase fails to invoke the HcclAllocComResourceByTiling function"
    return log(commguard, "[rank0]: INFO loading weights", failure if broken else SERVING)
