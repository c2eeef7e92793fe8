"""Incidents that only a running job shows: `trace`, on doubles."""

from incident_support import A2, ERROR, UPLINK, WARNING, incident
from machine_files import build, nodes, pci
from trace_support import ACT, act, compile_c, ranks, trace

GB200 = pci("10de", "2941", "030200", count=4) | nodes("nvidia-caps-imex-channels/channel0")
CUMEM = "NCCL_CUMEM_ENABLE"


def on_host(commguard, files, script, env, name="host"):
    root = build(commguard, files, name)
    return commguard.report("trace", "--sysroot", root, "--", ACT, *script.split(), env=env)


def reader(commguard, name, function, variable, cached=True, banner=""):
    """A library whose function reads one variable, on its first call or on each."""
    source = f"""#include <stdlib.h>
    const char banner[] = "{banner}";
    int {function}(void) {{
        static int calls;
        return (!{int(cached)} || !calls++) && getenv("{variable}");
    }}"""
    return compile_c(commguard, name, source, "-shared", "-fPIC")


@incident(
    "https://github.com/NVIDIA/TensorRT-LLM/pull/20805",
    *(ERROR, "set-after-read", "NCCL_GRAPH_REGISTER=0 came too late"),
)
def test_a_second_models_default_comes_after_the_first_capture(commguard, broken):
    default, capture = "default NCCL_GRAPH_REGISTER=0", "nccl-read NCCL_GRAPH_REGISTER"
    first_model = f"nccl-init {capture}" if broken else f"{default} nccl-init {capture}"
    return act(commguard, f"{first_model} {default} nccl-init {capture}")


@incident(
    "https://github.com/NVIDIA/nccl/issues/1741",
    *(ERROR, "set-after-read", "NCCL_COLLNET_ENABLE=1 came too late"),
)
def test_a_release_that_caches_what_others_read_again(commguard, broken):
    name = "NCCL_COLLNET_ENABLE"
    banner = f"NCCL version {'2.27.3' if broken else '2.27.5'}+cuda12.9"
    library = reader(commguard, "libnccl.so.2", "ncclCommInitAll", name, broken, banner)
    create = "call ncclCommInitAll"
    return act(commguard, f"load {library} set {name}=0 {create} set {name}=1 {create}")


@incident(
    "https://github.com/NVIDIA-NeMo/Megatron-Bridge/pull/925",
    *(ERROR, "set-after-read", "CUDA_DEVICE_MAX_CONNECTIONS=32 came too late"),
)
def test_the_connection_limit_is_set_once_the_driver_runs(commguard, broken):
    name = "CUDA_DEVICE_MAX_CONNECTIONS"
    driver = reader(commguard, "libcuda.so.1", "cuInit", name)
    script = f"load {driver} call cuInit set {name}=32 nccl-init"
    return act(commguard, script, env={} if broken else {name: "32"})


@incident(
    "https://github.com/verl-project/verl/pull/7564",
    *(WARNING, "value-overwritten", f"{CUMEM}=1", "replaced it with 0"),
)
def test_a_framework_replaces_the_operators_value_for_its_workers(commguard, broken):
    script = f"{'set' if broken else 'default'} {CUMEM}=0 spawn nccl-read {CUMEM} nccl-init"
    return act(commguard, script, env={CUMEM: "1"})


@incident(
    "https://github.com/lightseekorg/tokenspeed/pull/1127",
    *(WARNING, "multi-node-nvlink-off", f"{CUMEM}=0"),
)
def test_an_engine_turns_the_fast_paths_off_on_four_trays(commguard, broken):
    flags = f"set {CUMEM}=0 set NCCL_NVLS_ENABLE=0" if broken else ""
    script = f"{flags} nccl-read {CUMEM} nccl-read NCCL_NVLS_ENABLE nccl-init"
    env = {"RANK": "0", "WORLD_SIZE": "16", "LOCAL_RANK": "0", "LOCAL_WORLD_SIZE": "4"}
    return on_host(commguard, GB200 | UPLINK, script, env)


@incident(
    "https://github.com/vllm-project/vllm/pull/16992",
    *(WARNING, "multi-node-nvlink-off", f"{CUMEM}=0"),
)
def test_an_override_that_suits_only_hosts_without_imex(commguard, broken):
    # The twin keeps the override, on servers that no NVLink joins.
    gpus = GB200 if broken else pci("10de", "2330", "030200", count=4)
    env = {"RANK": "0", "WORLD_SIZE": "8", "LOCAL_RANK": "0", "LOCAL_WORLD_SIZE": "4"}
    script = f"set {CUMEM}=0 nccl-read {CUMEM} nccl-init"
    return on_host(commguard, gpus | UPLINK, script, env, "tray" if broken else "server")


@incident(
    "https://github.com/spark-arena/sparkrun/issues/135",
    *(WARNING, "value-overwritten", "NCCL_IB_HCA"),
)
def test_the_heads_adapter_names_replace_a_workers(commguard, broken):
    own = {"NCCL_IB_HCA": "rocep1s0f0", "NCCL_SOCKET_IFNAME": "enp1s0f0np0"}
    carried = "set NCCL_IB_HCA=rocep1s0f1 set NCCL_SOCKET_IFNAME=enp1s0f1np1" if broken else ""
    reads = "nccl-read NCCL_SOCKET_IFNAME nccl-read NCCL_IB_HCA"
    return act(commguard, f"spawn {carried} {reads} nccl-init", env=own)


@incident(
    "https://github.com/NovaSky-AI/SkyRL/pull/143",
    *(WARNING, "rank-mismatch", CUMEM),
)
def test_an_engine_and_a_trainer_disagree_once_both_run(commguard, broken):
    trainer = f"nccl-read {CUMEM} nccl-init"
    engine = f"set {CUMEM}=0 {trainer}"
    return trace(commguard, *ranks(trainer if broken else engine, engine))


@incident(
    "https://github.com/pegainfer-project/pegainfer/issues/810",
    *(WARNING, "library-duplicate", "other/libnccl.so.2"),
)
def test_two_copies_of_nccl_in_one_process(commguard, broken):
    second = "other/libnccl.so.2" if broken else "libnccl.so.2"
    return act(commguard, f"nccl-init nccl {second} allreduce")


@incident(
    "https://github.com/InternLM/lmdeploy/pull/4722",
    *(WARNING, "device-double-booked", "share device 0", "devices 2-3 are idle"),
)
def test_both_replicas_take_the_first_npus(commguard, broken):
    devices = (0, 1, 0, 1) if broken else (0, 1, 2, 3)
    script = " spawn ".join(f"device {device} hccl-init" for device in devices)
    return on_host(commguard, A2 | UPLINK, script, {"ASCEND_RT_VISIBLE_DEVICES": "0,1,2,3"})
