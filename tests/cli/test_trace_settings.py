"""What a trace says about settings, on a double with NCCL's caching."""

import sys

import pytest
from trace_support import ACT, DOUBLES, act, compile_c, ranks, trace

V = "NCCL_GRAPH_REGISTER"
READ = f"nccl-read {V}"


def test_the_finding_names_value_reader_writer_and_fix(commguard):
    report = act(commguard, f"{READ} default {V}=0 nccl-init")
    finding = report.finding("set-after-read")
    assert (report.status, finding["severity"], finding["variable"]) == (1, "error", V)
    assert finding["message"] == f"{V}=0 came too late; NCCL still uses 1"
    read, write, create = finding["evidence"]
    assert "default 1 was cached" in read and read.endswith("libnccl.so.2 (2.30.7)")
    assert "set to 0" in write and write.endswith("act")
    assert "ncclCommInitRank" in create
    assert f"export {V}=0" in finding["fix"]


@pytest.mark.parametrize(
    "script",
    [
        f"{READ} set {V}=0",
        f"{READ} put {V}=0",
        f"{READ} swap {V}=0",
        f"put {V}=1 {READ} edit {V}=0",
        f"{READ} set {V}=0 get {V}",
        f"{READ} set {V}=0 kill",
        f"{READ} set {V}=0 unload",
        f"{READ} fork set {V}=0",
        f"{READ} fork fork set {V}=0",
        f"{READ} set {V}=0 nccl-init unset {V}",
        f"set {V}=0 {READ} unset {V} nccl-init",
        f"nccl librccl.so.1 {READ} set {V}=0",
        f"nccl libcollectives.so {READ} set {V}=0",
        f"load-deep libnccl.so.2 {READ} set {V}=0",
        "load libframework.so call framework_start set NCCL_DEBUG=INFO",
        "load libframework.so call framework_start set NCCL_DEBUG=INFO call framework_log",
        "hccl-init set HCCL_BUFFSIZE=400",
    ],
)
def test_a_late_change_is_an_error(commguard, script):
    assert act(commguard, script).rules["set-after-read"] == "error"


@pytest.mark.parametrize("change", [f"unset {V}", "clear"])
def test_removing_the_users_value_late(commguard, change):
    finding = act(commguard, f"{READ} {change}", env={V: "0"}).finding("set-after-read")
    assert finding["message"] == f"removing {V} came too late; NCCL still uses 0"


@pytest.mark.parametrize(
    "script",
    [
        f"set {V}=0 {READ} nccl-init",
        f"{READ} set {V}=1",
        f"set {V}=16 {READ} set {V}=0x10",
        f"get {V} set {V}=0 {READ}",
        f"{READ} set {V}=0 unset {V} nccl-init",
        f"set {V}=0 {READ} unset {V}",
        f"{READ} set {V}=0 exec {READ}",
        f"{READ} fork set {V}=0 exec {READ}",
        f"fork {READ} end set {V}=0 {READ}",
        f"set NCCL_NO_CACHE={V} {READ} set {V}=0",
        f"{READ} unload set {V}=0 {READ}",
        f"{READ} unload set {V}=0",
        "nccl-init set NCCL_ALGO=Ring",
        "load libframework.so call framework_default call framework_start",
        "load libframework.so call framework_log set NCCL_DEBUG=INFO call framework_start",
        "device 0 set ASCEND_RT_VISIBLE_DEVICES=1 spawn device 0",
    ],
)
def test_healthy_changes_are_quiet(commguard, script):
    report = act(commguard, script)
    assert (report.status, report.alarms) == (0, [])


@pytest.mark.parametrize(
    "library, name", [("librccl.so.1", "RCCL_NOVEL"), ("libnccl.so.2", "NCCL_NOVEL")]
)
def test_unknown_caching_is_a_warning(commguard, library, name):
    report = act(commguard, f"nccl {library} nccl-read {name} set {name}=1")
    assert report.rules["set-after-read"] == "warning"


def test_a_getenv_in_tail_position_is_still_the_librarys(commguard):
    source = f'#include <stdlib.h>\nchar *ncclGetUniqueId(void) {{ return getenv("{V}"); }}'
    library = compile_c(commguard, "libtail.so", source, "-shared", "-fPIC")
    assert (
        "set-after-read" in act(commguard, f"load {library} call ncclGetUniqueId set {V}=0").rules
    )


def test_python_with_ctypes(commguard):
    program = f"""if True:
        import ctypes
        ctypes.CDLL("{DOUBLES}/libnccl.so.2").double_read(b"{V}")
        ctypes.CDLL("libc.so.6").setenv(b"{V}", b"0", 1)
        import ctypes.util, os
        ctypes.util.find_library("c")
        os._exit(0)"""
    assert trace(commguard, sys.executable, "-c", program).rules == {"set-after-read": "error"}


def test_one_fault_on_many_ranks_is_one_finding(commguard):
    report = trace(commguard, *ranks(*[f"{READ} set {V}=0"] * 4))
    assert [f["ranks"] for f in report.alarms] == [[0, 1, 2, 3]]


def test_ranks_are_compared_on_what_they_read(commguard):
    early, late = "set NCCL_BUFFSIZE=65536", "nccl-read NCCL_BUFFSIZE"
    report = trace(commguard, *ranks(f"{early} {late}", f"{late} {early}", f"{early} {late}"))
    assert report.finding("rank-mismatch")["ranks"] == [1]


def test_two_launches_are_not_compared(commguard):
    first, second = ranks("nccl-init"), ranks(*["set NCCL_ALGO=Ring nccl-init"] * 2)
    assert not trace(commguard, "sh", "-c", f"{first[2]}; {second[2]}").alarms


def test_value_rules_run_on_what_was_read(commguard):
    name = "NCCL_P2P_DISABLE"
    assert "value-invalid" in act(commguard, f"set {name}=true nccl-read {name}").rules
    fixed = act(commguard, f"set {name}=1 nccl-read {name}", env={name: "true"})
    assert "value-invalid" not in fixed.rules


def test_a_misspelt_name_is_still_noticed(commguard):
    assert "variable-misspelt" in act(commguard, "nccl-init", env={"NCLL_DEBUG": "INFO"}).rules


@pytest.mark.parametrize(
    "change, rules",
    [
        (f"set {V}=1", {"value-overwritten": "warning"}),
        (f"unset {V}", {"value-overwritten": "warning"}),
        (f"swap {V}=1", {"value-overwritten": "warning"}),
        (f"set {V}=1 spawn", {"value-overwritten": "warning"}),
        (f"set {V}=1 fork", {"value-overwritten": "warning"}),
        (f"set {V}=0x0", {}),
        (f"default {V}=1", {}),
    ],
)
def test_overwriting_the_users_value(commguard, change, rules):
    assert act(commguard, f"{change} {READ}", env={V: "0"}).rules == rules


def test_keeping_one_of_the_given_devices_is_quiet(commguard):
    name = "ASCEND_RT_VISIBLE_DEVICES"
    assert not act(commguard, f"set {name}=3 device 0", env={name: "2,3"}).alarms


def test_conf_files(commguard):
    conf = commguard.write("site.conf", f"NCCL_IB_TIMEOUT=22\n{V}=1\n")
    env = {"NCCL_CONF_FILE": str(conf)}
    assert act(commguard, f"{READ} spawn {READ}", env=env).rules == {}
    assert act(commguard, READ, env={**env, V: "0"}).rules == {"conf-preempted": "note"}
    report = act(commguard, f"default {V}=0 {READ}", env=env)
    assert report.rules == {"conf-preempted": "warning"}
    assert report.finding("conf-preempted")["location"]["line"] == 2


@pytest.mark.parametrize("how", ["fork", "spawn", "fork exec", "spawn spawn"])
def test_a_parents_default_is_a_note(commguard, how):
    assert act(commguard, f"set {V}=0 {how} {READ}").rules == {"default-inherited": "note"}


def test_a_shells_export_is_the_users_and_is_on_the_timeline(commguard):
    command = ["bash", "-c", f"export {V}=0; {ACT} {READ}; true"]
    report = trace(commguard, *command, flags="--timeline")
    assert report.rules == {}
    first, read, outcome = (row for row in report["timeline"] if row["variable"] == V)
    assert first["by"] == "bash" and first["event"].startswith("set to 0")
    assert (read["event"], outcome["event"]) == ("read as 0", "picked up: the library uses 0")


def test_the_timeline_tells_what_was_never_read(commguard):
    report = act(
        commguard, "get NCCL_IB_HCA nccl-init", flags="--timeline", env={"NCCL_IB_HCA": "a"}
    )
    events = [row["event"] for row in report["timeline"]]
    assert "read as a, but not by its library" in events
    assert "not picked up: its library never read it" in events
    assert "NCCL_DEBUG" in [row["variable"] for row in report["read_unset"]]
    assert events[-2:] == ["called ncclGetUniqueId", "called ncclCommInitRank"]
