"""`snapshot`, and `check` on what it writes."""

import json
import random
import re

import pytest
from support import DATA, MACHINES


def snapshot(rank, size=8, host=None, facts=None, extra=None, **variables):
    return {
        "schema": 1,
        "kind": "snapshot",
        "rank": rank,
        "world_size": size,
        "host": host or f"node{rank // 8}",
        "facts": {"platform": "cuda"} if facts is None else facts,
        "variables": variables,
        **(extra or {}),
    }


def lines(snapshots):
    return "".join(json.dumps(one) + "\n" for one in snapshots)


@pytest.fixture
def check(commguard):
    def run(snapshots, *options):
        text = snapshots if isinstance(snapshots, str | bytes) else lines(snapshots)
        return commguard.check(*options, commguard.write("all.jsonl", text))

    return run


def one_odd(usual, odd, size=8, **common):
    return [snapshot(r, size, **common, **(odd if r == 5 else usual)) for r in range(size)]


# ---- writing ----


@pytest.mark.parametrize(
    "env, expected",
    [
        ({"RANK": "3", "WORLD_SIZE": "8", "SLURM_PROCID": "1", "SLURM_NTASKS": "2"}, (3, 8)),
        ({"OMPI_COMM_WORLD_RANK": "1", "OMPI_COMM_WORLD_SIZE": "2", "WORLD_SIZE": "9"}, (1, 2)),
        ({"PMI_RANK": "0", "PMI_SIZE": "4"}, (0, 4)),
        ({}, (None, None)),
    ],
)
def test_one_line_with_the_launchers_numbers(commguard, env, expected):
    result = commguard.run("snapshot", env={**env, "NCCL_ALGO": "Ring", "HF_TOKEN": "hunter2"})
    (line,) = result.stdout.splitlines()
    taken = json.loads(line)
    assert (taken["schema"], taken["kind"]) == (1, "snapshot")
    assert (taken["rank"], taken["world_size"]) == expected
    assert taken["variables"] == {"NCCL_ALGO": "Ring"}
    assert taken["host"] and "platform" in taken["facts"]
    assert "hunter2" not in line


def test_a_rerun_replaces_its_file_and_a_rival_does_not(commguard):
    for env in ({"NCCL_ALGO": "Tree"}, {}):
        for rank in "01":
            env = {**env, "RANK": rank, "WORLD_SIZE": "2"}
            assert commguard.run("snapshot", "--dir", "a/b", env=env).stdout == ""
    assert len(list((commguard.folder / "a/b").iterdir())) == 2
    assert not commguard.check("a/b").alarms
    commguard.run("snapshot", "--dir", "a/b", env={**env, "OMPI_COMM_WORLD_RANK": "2"})
    assert commguard.check("a/b").finding("rank-duplicate")["ranks"] == [1]


def test_a_folder_that_cannot_be_written(commguard):
    commguard.write("taken", "")
    result = commguard.run("snapshot", "--dir", "taken/x")
    assert result.returncode == 2 and "taken/x" in result.stderr


def test_conf_values_and_their_faults_travel(commguard):
    conf = commguard.write("nccl.conf", "NCCL_ALGO=Tree\nexport NCCL_DEBUG=INFO\n")
    text = ""
    for rank in range(3):
        env = {"NCCL_CONF_FILE": str(conf)} if rank == 1 else {}
        text += commguard.run("snapshot", env={**env, "RANK": str(rank), "WORLD_SIZE": "3"}).stdout
    conf.unlink()
    report = commguard.check("-", input=text)
    assert report.finding("rank-mismatch")["location"]["line"] == 1
    assert report.finding("conf-syntax")["ranks"] == [1]


@pytest.mark.parametrize("machine", sorted(p.name for p in MACHINES.iterdir() if p.is_dir()))
def test_a_snapshot_gets_the_findings_of_its_host(commguard, machine):
    env = {"NCCL_SOCKET_IFNAME": "nosuch0", "HCCL_SOCKET_IFNAME": "nosuch0"}
    options = ["--sysroot", MACHINES / machine, "--set", "job.world_size=16"]
    options += ["--set", "job.servers=8", "--set", "job.local_ranks=2"]
    live = commguard.check(*options, env=env)
    line = commguard.run("snapshot", *options, env=env).stdout
    assert commguard.check("-", input=line).rules == live.rules


# ---- comparing ----


def test_the_one_rank_among_many(check):
    ranks = [snapshot(r, 16384, f"node{r // 8 + 1}", NCCL_ALGO="Ring") for r in range(16384)]
    ranks[4711]["variables"] = {"NCCL_ALGO": "Tree"}
    random.Random(1).shuffle(ranks)
    report = check(ranks)
    (finding,) = report.alarms
    assert (
        finding["message"] == "rank 4711 on node589 has NCCL_ALGO=Tree; the other 16,383 have Ring"
    )
    assert (finding["ranks"], finding["hosts"]) == ([4711], ["node589"])
    assert (finding["variable"], finding["severity"], report.status) == ("NCCL_ALGO", "error", 1)


@pytest.mark.parametrize(
    "usual, odd, severity",
    [
        ({}, {"NCCL_PROTO": "LL"}, "error"),
        ({"NCCL_PROTO": "LL"}, {}, "error"),
        ({"NCCL_BUFFSIZE": "4194304"}, {"NCCL_BUFFSIZE": "1048576"}, "warning"),
        ({}, {"NCCL_P2P_DISABLE": "1"}, "warning"),
        ({"NCCL_BUFFSIZE": "4194304"}, {"NCCL_BUFFSIZE": "0x400000"}, None),
        ({}, {"NCCL_IB_DISABLE": "0"}, None),
        (
            {"NCCL_SOCKET_IFNAME": "eth0"},
            {"NCCL_SOCKET_IFNAME": "ens5", "NCCL_DEBUG": "INFO"},
            None,
        ),
        ({}, {"HCCL_BUFFSIZE": "100"}, None),
    ],
)
def test_what_must_agree(check, usual, odd, severity):
    report = check(one_odd(usual, odd))
    assert report.rules.get("rank-mismatch") == severity
    assert all(finding["ranks"] == [5] for finding in report.findings("rank-mismatch"))


def test_ranks_with_names_of_their_own_are_still_compared(check):
    ranks = [snapshot(r, 200, NCCL_DEBUG_FILE=f'"{r}', NCCL_PROTO="LL") for r in range(200)]
    before = check(ranks[:8], "--ignore", "rank-missing")
    ranks[150]["variables"]["NCCL_PROTO"] = "Simple"
    report = check(ranks)
    assert [(f["rule"], f["ranks"]) for f in report.alarms] == [("rank-mismatch", [150])]
    assert set(report.unchecked) <= set(before.unchecked)


def test_a_shared_device_on_an_unknown_platform_is_not_passed(check):
    ranks = [snapshot(r, 2, facts={}, CUDA_VISIBLE_DEVICES="0") for r in range(2)]
    report = check(ranks)
    assert not report.alarms and "rank-duplicate" in report.unchecked
    assert check(ranks, "--set", "platform=cuda").rules == {"rank-duplicate": "error"}


@pytest.mark.parametrize("excused, blamed", [("node0", [8, 23]), ("node[12]", [0, 7])])
def test_equal_ranks_get_their_own_hosts_profiles(commguard, check, excused, blamed):
    profile = {"match": {"host": excused}, "ignore": ["value-invalid"]}
    commguard.write(".commguard.yaml", json.dumps({"schema": 1, "profiles": {"old": profile}}))
    (finding,) = check(snapshot(r, 24, NCCL_P2P_DISABLE="true") for r in range(24)).alarms
    assert finding["ranks"] == list(range(blamed[0], blamed[1] + 1))


def test_a_node_setting_may_differ_between_nodes(check):
    assert not check(snapshot(r, 16, NCCL_P2P_DISABLE=str(r // 8)) for r in range(16)).alarms


def test_presence_and_uniqueness_on_ascend(check):
    ascend = {"platform": "ascend"}
    ports = [{"HCCL_NPU_SOCKET_PORT_RANGE": text} for text in ("auto", "61000-61050")]
    assert "rank-mismatch" not in check(one_odd(*ports, facts=ascend)).rules
    assert check(one_odd(ports[0], {}, facts=ascend)).finding("rank-mismatch")["ranks"] == [5]
    copied = [snapshot(r, 16, facts=ascend, HCCL_IF_IP="10.0.0.1") for r in range(16)]
    assert check(copied).finding("rank-mismatch")["hosts"] == ["node0", "node1"]


def test_each_fact_that_differs_is_a_finding(check):
    usual = {"platform": "cuda", "nccl.version": "2.28.9", "net.mtu": 9000}
    odd = {"platform": "cuda", "nccl.version": "2.27.3", "net.mtu": 1500}
    report = check(one_odd({"facts": usual}, {"facts": odd}))
    assert [f["severity"] for f in report.findings("rank-mismatch")] == ["error", "warning"]
    assert not check(one_odd({"facts": usual}, {"facts": {"platform": "cuda"}})).alarms


def test_platforms(check):
    def mixed(platform, **variables):
        odd = {"facts": {"platform": platform}, "NCCL_ALGO": "Tree"}
        return check(one_odd({}, odd, **variables)).rules

    assert mixed("rocm") == {"platform-mixed": "error"}
    assert mixed("cpu") == {"platform-mixed": "warning"}
    assert "platform-mixed" not in mixed("rocm", FLAGCX_PATH="/opt/flagcx")


def test_a_fleet_is_compared_by_host(check):
    fleet = [snapshot(None, None, f"gpu{n}", NCCL_ALGO="Ring") for n in range(5)]
    fleet[3]["variables"] = {}
    (finding,) = check(fleet + fleet[:1]).alarms
    assert finding["message"] == "gpu3 has NCCL_ALGO unset; the other 4 hosts have Ring"
    assert finding["hosts"] == ["gpu3"] and "ranks" not in finding


def test_missing_and_repeated_ranks(check):
    report = check([snapshot(r) for r in (0, 1, 4, 5, 6)] + [snapshot(4, host="other")])
    assert report.finding("rank-missing")["ranks"] == [2, 3, 7]
    assert report.finding("rank-duplicate")["hosts"] == ["node0", "other"]
    stated = check([snapshot(r, None) for r in range(2)], "--set", "job.world_size=3")
    assert stated.finding("rank-missing")["ranks"] == [2]
    assert "rank-missing" in check(snapshot(r, None) for r in range(2)).unchecked


def test_world_sizes(check):
    report = check(snapshot(r, 16 if r == 2 else 4) for r in range(4))
    assert report.rules == {"rank-mismatch": "error"}
    assert report.finding("rank-mismatch")["ranks"] == [2]
    assert check(snapshot(r, 2) for r in range(3)).finding("rank-mismatch")["ranks"] == [2]


def test_one_device_for_two_ranks(check):
    def job(devices, **more):
        return [snapshot(r, 3, CUDA_VISIBLE_DEVICES=d, **more) for r, d in enumerate(devices)]

    assert not check(job("012")).alarms
    assert check(job("011")).finding("rank-duplicate")["ranks"] == [1, 2]
    assert not check(job("011"), "--set", "job.processes_per_device=2").alarms
    assert not check(job("000", extra={"internal": {"job.device_per_task": True}})).alarms


# ---- the gathered layout ----


def ascend_job(product, servers, **facts):
    """`servers` has each rank's visible devices, server by server."""
    placed = [(f"npu{n}", seen) for n, ranks in enumerate(servers) for seen in ranks]
    facts = {"platform": "ascend", "ascend.product": product, **facts}
    return [
        snapshot(rank, len(placed), host, facts, ASCEND_RT_VISIBLE_DEVICES=seen)
        for rank, (host, seen) in enumerate(placed)
    ]


@pytest.mark.parametrize(
    "product, servers, rule",
    [
        ("a2", ["01234567", "01234567"], None),
        ("a2", ["01234567", "0123"], "ascend-uneven-servers"),
        ("training", ["012"], "ascend-device-count"),
        ("training", [["2,3,4,5"] * 4], "ascend-device-groups"),
        ("training", [["4,5,6,7"] * 4], None),
        ("training", ["0011"], "ascend-shared-unsupported"),
        ("300i-duo", ["01", "01"], "ascend-single-server"),
    ],
)
def test_layout_feeds_the_ascend_rules(check, product, servers, rule):
    alarms = {finding["rule"] for finding in check(ascend_job(product, servers)).alarms}
    assert alarms == ({rule} if rule else set())


def test_sharing_is_blamed_on_its_own_server(check):
    report = check(ascend_job("a2", ["01", "0011"], **{"ascend.driver": "24.1.0"}))
    assert report.finding("ascend-shared-driver")["hosts"] == ["npu1"]


def test_a_missing_rank_makes_no_server_uneven(check):
    assert check(ascend_job("a2", ["0123", "0123"])[1:]).rules == {"rank-missing": "error"}


# ---- what launchers and people do to the lines ----

ODD_JOB = one_odd({"NCCL_ALGO": "Ring"}, {"NCCL_ALGO": "Tree"})


def pieces(prefix, end):
    """Long lines as srun and mpirun pass them on: cut up, labelled and mixed."""
    cut = [re.findall(".{1,50}", json.dumps(one)) for one in ODD_JOB]
    return "".join(
        prefix.format(rank) + piece + ("\n" if n == len(cut[rank]) - 1 else end)
        for n, turn in enumerate(zip(*cut, strict=True))
        for rank, piece in enumerate(turn)
    )


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{r}: {json.dumps(s)}\n" for r, s in enumerate(ODD_JOB)),
        "".join(f"[1,{r}]<stdout>:{json.dumps(s)}\n" for r, s in enumerate(ODD_JOB)),
        "".join(
            f"[pod/w-{r}/main] {{x}} 12:00Z {json.dumps(s)}\r\n" for r, s in enumerate(ODD_JOB)
        ),
        "\n\n".join(json.dumps(s, sort_keys=True, separators=(" ,\t", " : ")) for s in ODD_JOB),
        "".join(json.dumps(s) for s in ODD_JOB),
        "\n".join(json.dumps(s, indent=0) for s in ODD_JOB),
        json.dumps(ODD_JOB, indent=2),
        json.dumps(ODD_JOB),
        lines({**s, "rank": str(s["rank"]), "later": {"a": ["}", None]}} for s in ODD_JOB),
        lines(ODD_JOB).encode("utf-16"),
        pieces("{}: ", "\n"),
        pieces("[1,{}]<stdout>:", ""),
    ],
    ids=range(12),
)
def test_forms(check, text):
    (finding,) = check(text).alarms
    assert (finding["rule"], finding["ranks"]) == ("rank-mismatch", [5])


GOOD = json.dumps(snapshot(2, 4))


@pytest.mark.parametrize(
    "bad",
    [
        GOOD[:-1],
        GOOD[:70],
        GOOD[:12],
        GOOD[30:],
        "srun: error: node0: task 2: Killed",
        '{"level": "info"}',
        GOOD.replace('"schema": 1', '"schema": 2'),
        GOOD.replace('"rank": 2', '"rank": -2'),
        GOOD.replace('"world_size": 4', '"world_size": 99999999999999999999'),
        GOOD.replace('"cuda"', "cuda"),
        GOOD.replace("{}", "[]"),
        GOOD.replace("{}", "[" * 100000 + "]" * 100000),
        "\0" * 9,
        "x" * (5 << 20),
    ],
    ids=range(14),
)
def test_a_bad_line_is_named_and_its_rank_is_missing(check, bad):
    report = check(lines([snapshot(0, 4), snapshot(1, 4)]) + bad + "\n" + lines([snapshot(3, 4)]))
    assert report.finding("input-skipped")["location"]["line"] == 3
    assert report.finding("rank-missing")["ranks"] == [2]
    assert report.status == 1


def test_a_whole_line_after_a_cut_one_is_kept(check):
    report = check(json.dumps(snapshot(0, 2))[:80] + lines([snapshot(1, 2)]))
    assert report.finding("rank-missing")["ranks"] == [0]
    assert "input-skipped" in report.rules


def test_one_ranks_head_is_not_joined_to_anothers_tail(check):
    first, second = (
        json.dumps(snapshot(rank, 3, NCCL_DEBUG_FILE="x" * 1000, NCCL_ALGO=algo))
        for rank, algo in enumerate(["Tree", "Ring"])
    )
    mixed = f"{first[:1024]}{second[:1024]}{first[1024:]}\n{second[1024:]}\n"
    report = check(mixed + lines([snapshot(2, 3, NCCL_ALGO="Ring")]))
    assert report.rules == {"rank-missing": "error", "input-skipped": "warning"}
    assert "--label" in report.findings("input-skipped")[0]["message"]


def test_a_file_with_no_usable_snapshot_is_an_error(check):
    report = check([snapshot(0, extra={"schema": 2})])
    assert report.status == 2 and "schema 2" in report.stderr


def test_an_unrelated_value_stays_out_of_the_report(check):
    assert "hunter2" not in json.dumps(check(one_odd({}, {"HF_TOKEN": "hunter2"})))


def test_snapshots_of_the_first_release_still_open(commguard):
    (finding,) = commguard.check(DATA / "stored/v1/inputs/snapshots.jsonl").alarms
    assert (finding["rule"], finding["ranks"], finding["hosts"]) == (
        "rank-mismatch",
        [3],
        ["node2"],
    )
