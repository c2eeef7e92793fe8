"""Facts that a trace derives from Ascend calls, on doubles."""

import pytest
from trace_support import DOUBLES, act, compile_c, trace

DUO, A2, A3 = (f"--set ascend.product={product}" for product in ("300i-duo", "a2", "a3"))
LINKED = """#include "vendors.h"
int main(void) {
    void *p;
    return aclrtSetDevice(0) | aclrtMalloc(&p, 1, 0) | HcclCommInitRootInfo(1, 0, 0, &p);
}"""


@pytest.mark.parametrize("flags", ["-Wl,-z,lazy", "-Wl,-z,now,-z,relro", "-fno-plt", "-no-pie"])
def test_linked_calls_are_seen(commguard, flags):
    program = compile_c(commguard, "job", LINKED, flags, "-lhccl", "-lascendcl")
    assert trace(commguard, program, flags=DUO).rules["ascend-init-order"] == "error"


def test_a_local_librarys_constructor_and_function_pointers_are_seen(commguard):
    report = act(commguard, "load libplugin.so call plugin_run", flags=DUO)
    evidence = " ".join(report.finding("ascend-init-order")["evidence"])
    assert "libplugin.so: aclrtMalloc" in evidence and "HcclCommInitRootInfo" in evidence


def test_a_constructor_at_start_up_is_seen(commguard):
    source = "int plugin_run(void); int main(void) { return plugin_run(); }"
    program = compile_c(commguard, "job", source, "-lplugin")
    assert "ascend-init-order" in trace(commguard, program, flags=DUO).rules


def test_hccls_own_allocation_is_not_the_jobs(commguard):
    report = act(commguard, "device 0 hccl-init malloc hccl-init", flags=DUO)
    assert not report.alarms and "ascend-init-order" not in report.unchecked


def test_a_library_that_gave_no_warning_of_its_arrival_leaves_rules_unchecked(commguard):
    source = "int aclrtSetDevice(void) { return 0; }"
    library = compile_c(commguard, "libbare.so", source, "-shared", "-fPIC", "-nostdlib")
    report = act(commguard, f"load {library} call aclrtSetDevice", flags=DUO)
    assert {"ascend-init-order", "ascend-shared-unsupported"} <= set(report.unchecked)


def test_an_untraced_child_leaves_rules_unchecked(commguard):
    report = act(commguard, "device 0 hccl-init unset LD_PRELOAD spawn device 0", flags=DUO)
    assert "job.processes_per_device" not in report["facts"]
    assert "ascend-shared-unsupported" in report.unchecked


WORK = "device 0 hccl-init"


@pytest.mark.parametrize(
    "script, processes",
    [
        (f"{WORK} spawn {WORK}", 2),
        (f"{WORK} fork {WORK} spawn {WORK}", 3),
        (f"spawn {WORK} end spawn {WORK}", 1),
        (f"{WORK} release 0 spawn {WORK}", 1),
        (f"{WORK} fork get HOME", 1),
        (f"{WORK} spawn device 0 device 1 hccl-init", 1),
        (f"{WORK} set ASCEND_RT_VISIBLE_DEVICES=5 spawn {WORK}", 1),
        (f"device 5 hccl-init set ASCEND_RT_VISIBLE_DEVICES=5 spawn {WORK}", 2),
        (f"{WORK} spawn device 1 device 99 hccl-init", 1),
        ("device 0 spawn device 0", 2),
    ],
)
def test_processes_per_device(commguard, script, processes):
    report = act(commguard, script, flags=DUO)
    assert report["facts"]["job.processes_per_device"] == processes
    assert report.rules.get("ascend-shared-unsupported") == ("error" if processes > 1 else None)


def test_sharing_that_is_only_a_bound_is_no_error(commguard):
    report = act(commguard, f"spawn {WORK} kill end spawn {WORK}", flags=DUO)
    assert report.rules["ascend-shared-unsupported"] == "warning"


def test_mc2_on_a_shared_a2(commguard):
    flags = f"{A2} --set cann.version=8.2"
    assert "ascend-shared-mc2" in act(commguard, f"{WORK} mc2 spawn {WORK}", flags=flags).rules
    assert act(commguard, f"{WORK} spawn {WORK}", flags=flags)["facts"]["job.mc2"] is False


@pytest.mark.parametrize(
    "step, graphs",
    [
        ("launch {0}:{0}", 7),
        ("launch {0}:1", 1),
        ("launch {0}:{0} wait {0}", 1),
        ("launch 1:{0}", 1),
    ],
)
def test_graphs_per_device_is_a_bound(commguard, step, graphs):
    report = act(commguard, " ".join([WORK, *(step.format(n) for n in range(1, 8))]), flags=A3)
    assert report["facts"]["job.graphs_per_device"] == graphs
    assert report.rules.get("ascend-graph-count") == ("warning" if graphs > 6 else None)


def test_operations(commguard):
    assert "ascend-operation-limit" in act(commguard, f"{WORK} broadcast", flags=DUO).rules


def test_double_booking_supersedes_the_port_advice(commguard):
    script = f"{WORK} spawn {WORK}"
    report = act(commguard, script, flags=f"{A2} --set device.count=4")
    assert "devices 1-3 are idle" in report.finding("device-double-booked")["message"]
    assert "ascend-shared-ports" not in report.rules
    only_one = act(commguard, script, flags=A2, env={"ASCEND_RT_VISIBLE_DEVICES": "2"})
    assert "ascend-shared-ports" in only_one.rules and "device-double-booked" not in only_one.rules


def test_workers_that_all_keep_the_same_one_of_the_jobs_devices(commguard):
    name = "ASCEND_RT_VISIBLE_DEVICES"
    report = act(commguard, f"set {name}=4 {WORK} spawn {WORK}", env={name: "4,5"})
    assert "device 4 while device 5 is idle" in report.finding("device-double-booked")["message"]


def test_doubles_are_found_by_their_exports_under_any_name(commguard):
    library = commguard.write("libvendor.so", (DOUBLES / "libascendcl.so").read_bytes())
    source = """#include <dlfcn.h>
    int main(int n, char **words) {
        return ((int (*)(int))dlsym(dlopen(words[1], RTLD_LAZY), "aclrtSetDevice"))(0);
    }"""
    program = compile_c(commguard, "job", source, "-ldl")
    assert trace(commguard, program, library)["facts"]["platform"] == "ascend"


def test_a_trace_with_no_ascend_call_leaves_rules_unchecked(commguard):
    report = act(commguard, "get HOME", flags=DUO)
    assert {"ascend-init-order", "ascend-shared-unsupported"} <= set(report.unchecked)
