"""HCCL rank tables: as FILEs, through RANK_TABLE_FILE, and as /etc/hccl_rootinfo.json."""

import json

import pytest
from support import DATA

TABLES = {path.stem: path.read_text() for path in (DATA / "ranktable").glob("*.json")}
SERVERS = TABLES["servers"]


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def edited(name, old, new):
    assert old in TABLES[name]
    return TABLES[name].replace(old, new, 1)


def table_of(counts, ids=None):
    ranks = iter(range(sum(counts)))
    servers = [
        {
            "server_id": f"n{server}",
            "device": [
                {
                    "device_id": str(d),
                    "device_ip": f"10.0.{server}.{d}",
                    "rank_id": str(next(ranks)),
                }
                for d in ids or range(count)
            ],
        }
        for server, count in enumerate(counts)
    ]
    return json.dumps({"status": "completed", "version": "1.0", "server_list": servers}, indent=1)


@pytest.mark.parametrize(
    ("name", "layout"),
    [("servers", [4, 4]), ("superpods", [2, 2, 2, 2]), ("levels", [2, 2]), ("groups", [2, 2])],
)
def test_each_format_gives_its_layout(commguard, name, layout):
    report = commguard.check("-", input=TABLES[name])
    assert (report.status, report.alarms) == (0, [])
    assert report["facts"]["platform"] == "ascend"
    assert report["facts"]["job.devices_per_server"] == layout
    assert report["facts"]["job.world_size"] == sum(layout)
    assert report["facts"].get("job.servers_per_superpod") == (
        [2, 2] if name == "superpods" else None
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        ("servers", '"rank_id": "5"', '"rank_id": "4" ', "rank"),
        ("servers", '"rank_id": "1"', '"rank_id": "6" ', "rank"),
        ("servers", '"rank_id": "7"', '"rank_id": "8"', "rank"),
        ("servers", '"rank_id": "2"', '"rank_id": "-2"', "field"),
        ("servers", '"rank_id": "2"', '"rank_id": 2', "type"),
        ("servers", '"rank_id": "2"', '"rank_id": null', "type"),
        ("servers", '"rank_id": "2"', '"rank-id": "2"', "field"),
        ("servers", '"node1"', '"node0" ', "duplicate"),
        ("servers", '"node1"', f'"{"n" * 65}"', "field"),
        ("servers", '"device_id": "3"', '"device_id": "2" ', "duplicate"),
        ("servers", '"10.20.1.2"', '"10.20.1.256"', "address"),
        ("servers", '"10.20.1.2"', '"fd00::2"', "address"),
        ("servers", '"10.20.1.2"', '""', "device-ip"),
        ("servers", '"rank_id": "2"', '"rank_id": "2", "device_port": "70000"', "field"),
        ("servers", '"server_count": "2"', '"server_count": "1"', "count"),
        ("servers", '"1.0"', '"2.0"', "version"),
        ("servers", '"completed"', '"Completed"', "status"),
        ("superpods", '{"server_id": "node3"}', '{"server_id": "node9"}', "superpod"),
        ("superpods", '{"server_id": "node3"}', '{"server_id": "node0"} ', "superpod"),
        ("superpods", '"super_device_id": "17"', '"super_device_id": "0" ', "duplicate"),
        ("superpods", '"west"', '"east" ', "duplicate"),
        ("levels", '"rank_id": 3', '"rank_id": "3"', "type"),
        ("levels", '"rank_id": 3', '"rank_id": 2 ', "rank"),
        ("levels", '"rank_count": 4', '"rank_count": 5', "count"),
        ("levels", '"local_id": 1', '"local_id": 65', "field"),
        ("levels", '"net_layer": 1', '"net_layer": 0 ', "order"),
        ("levels", '"IPV4"', '"IPv4"', "field"),
        ("levels", 'ab02"', 'ab0"', "address"),
        ("groups", '"device_count": "4"', '"device_count": "8"', "count"),
        ("groups", '"trainer-1"', '"trainer-0" ', "duplicate"),
    ],
)
def test_one_fault_is_one_error_at_its_line(commguard, name, old, new, rule):
    text = edited(name, old, new)
    report = commguard.check("-", input=text)
    found = [(f["rule"], f["severity"], f["location"]["line"]) for f in report.alarms]
    assert found == [(f"rank-table-{rule}", "error", line_of(text, new))]
    assert report.status == 1


def test_a_misplaced_rank_is_shown_and_its_neighbours_are_not(commguard):
    table = json.loads(SERVERS)
    for server, ranks in zip(table["server_list"], ("0127", "3456")):
        for device, rank in zip(server["device"], ranks):
            device["rank_id"] = rank
    text = json.dumps(table, indent=2)
    finding = commguard.check("-", input=text).finding("rank-table-order")
    assert finding["location"]["line"] == line_of(text, '"rank_id": "7"')


@pytest.mark.parametrize("swapped", [(3, 8), (7, 12), (0, 15), (4, 11)])
def test_two_swapped_ranks_are_the_only_ones_shown(commguard, swapped):
    ranks = list(range(16))
    ranks[swapped[0]], ranks[swapped[1]] = swapped[1], swapped[0]
    devices = [
        {"device_id": str(i % 8), "device_ip": f"10.0.0.{i + 1}", "rank_id": str(rank)}
        for i, rank in enumerate(ranks)
    ]
    servers = [{"server_id": f"n{i}", "device": devices[i : i + 8]} for i in (0, 8)]
    text = json.dumps({"status": "completed", "version": "1.0", "server_list": servers}, indent=1)
    lines = {f["location"]["line"] for f in commguard.check("-", input=text).alarms}
    assert lines == {line_of(text, f'"rank_id": "{rank}"') for rank in swapped}


@pytest.mark.parametrize(
    "text",
    [
        '{"status": "completed", "version": "1.0", "server_count": "0", "server_list": []}',
        '{version: "1.0", server_list: [{server_id: "a", device: [{rank_id: "0"}]}]}',
    ],
)
def test_an_empty_or_unquoted_table_is_still_recognised(commguard, text):
    assert commguard.check("-", input=text).status == 1


def test_servers_and_devices_may_be_listed_in_any_order(commguard):
    table = json.loads(SERVERS)
    table["server_list"].reverse()
    table["server_list"][0]["device"].reverse()
    table["server_list"][0]["container_ip"] = "172.16.0.2"
    assert commguard.check("-", input=json.dumps(table)).alarms == []


def test_interleaved_superpods(commguard):
    table = json.loads(TABLES["superpods"])
    east, west = (pod["server_list"] for pod in table["super_pod_list"])
    east[1], west[0] = west[0], east[1]
    assert commguard.check("-", input=json.dumps(table)).rules == {"rank-table-order": "error"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"completed",', '"completed", // 可用', "comments"),
        ("{", "/* made by hand */ {", "comments"),
        ('"rank_id": "3"}', '"rank_id": "3"},', "last item"),
        ('"1.0",', '"1.0"', "comma is missing"),
        ('"1.0",', '"1.0"\uff0c', "full-width"),
        ('"node0"', "'node0'", "double quotes"),
        ('"10.20.0.1"', "10.20.0.1", "double quotes"),
    ],
)
def test_a_slip_costs_one_finding_and_the_rest_is_checked(commguard, old, new, cause):
    text = edited("servers", old, new).replace('"rank_id": "5"', '"rank_id": "4"')
    report = commguard.check("-", input=text)
    assert sorted(f["rule"] for f in report.alarms) == ["file-syntax", "rank-table-rank"]
    assert cause in report.finding("file-syntax")["message"]
    assert report.finding("file-syntax")["location"]["line"] == line_of(text, new)


def test_a_table_that_is_cut_short_gives_no_totals(commguard):
    report = commguard.check("-", input=SERVERS[: SERVERS.index('"10.20.1.3"')])
    assert [f["rule"] for f in report.alarms] == ["file-syntax"]
    assert "job.world_size" not in report["facts"]


def test_unquoted_numbers_throughout_are_one_finding(commguard):
    table = json.loads(SERVERS)
    for server in table["server_list"]:
        for device in server["device"]:
            device.update(rank_id=int(device["rank_id"]), device_id=int(device["device_id"]))
    report = commguard.check("-", input=json.dumps(table))
    assert "15 more" in report.finding("rank-table-type")["message"]
    assert report["facts"]["job.world_size"] == 8


@pytest.mark.parametrize(
    ("encoding", "rules"), [("utf-8-sig", {}), ("utf-16", {"file-syntax": "error"})]
)
def test_tables_saved_on_windows(commguard, encoding, rules):
    report = commguard.check(
        commguard.write("t.json", SERVERS.replace("\n", "\r\n").encode(encoding))
    )
    assert report.rules == rules
    assert report["facts"]["job.world_size"] == 8


@pytest.mark.parametrize("value", ['"<device ip>"', '"x.x.x.x"', '"${IP}"', "{{ ip }}"])
def test_template_text_is_a_note_until_a_job_uses_the_table(commguard, value):
    path = commguard.write("t.json", edited("servers", '"10.20.0.1"', value))
    assert commguard.check(path).rules == {"placeholder": "note"}
    assert commguard.check("--no-host", env={"RANK_TABLE_FILE": str(path)}).status == 1


@pytest.mark.parametrize(
    ("text", "product", "rule"),
    [
        (table_of([8, 4]), "a2", "ascend-uneven-servers"),
        (table_of([3]), "training", "ascend-device-count"),
        (table_of([2], ids=[3, 4]), "training", "ascend-device-groups"),
        (table_of([2, 2]), "300i-duo", "ascend-single-server"),
        (table_of([1], ids=[8]), "training", "rank-table-product"),
        (TABLES["levels"], "a2", "rank-table-product"),
    ],
)
def test_the_layout_feeds_the_ascend_rules(commguard, text, product, rule):
    report = commguard.check("-", "--set", f"ascend.product={product}", input=text)
    assert [f["rule"] for f in report.alarms] == [rule]


def test_one_server_needs_addresses_only_over_roce(commguard):
    path = commguard.write("t.json", table_of([2]).replace("device_ip", "spare"))
    env = {"RANK_TABLE_FILE": str(path)}
    assert commguard.check("--no-host", env=env).alarms == []
    report = commguard.check("--no-host", env={**env, "HCCL_INTRA_ROCE_ENABLE": "1"})
    assert report.rules["rank-table-device-ip"] == "error"


def test_a_script_names_a_table_beside_it(commguard):
    commguard.write("job/table.json", edited("servers", '"rank_id": "5"', '"rank_id": "4"'))
    script = "#!/bin/bash\nexport RANK_TABLE_FILE=table.json\n"
    script += "torchrun --nproc_per_node 4 --nnodes 3 --master_addr n0 a.py\n"
    report = commguard.check(commguard.write("job/run.sh", script))
    assert report.finding("rank-table-rank")["location"]["file"].endswith("job/table.json")
    assert "12" in report.finding("rank-table-world-size")["message"]


def test_a_script_writes_its_table(commguard):
    table = edited("servers", '"rank_id": "7"', '"rank_id": "9"')
    script = f"#!/bin/bash\ncat > /tmp/t.json <<EOF\n{table}EOF\n"
    script += "export RANK_TABLE_FILE=/tmp/t.json\ntorchrun a.py\n"
    finding = commguard.check("-", input=script).finding("rank-table-rank")
    assert finding["location"]["line"] == line_of(script, '"rank_id": "9"')


def test_a_path_on_the_cluster_need_not_exist_here(commguard):
    script = "#!/bin/bash\nexport RANK_TABLE_FILE=/cluster/hccl.json\ntorchrun a.py\n"
    assert commguard.check("-", input=script).alarms == []


def test_root_info_needs_no_rank_ids(commguard):
    table = json.loads(TABLES["levels"].replace('"rank_id"', '"spare"'))
    arguments = ("--sysroot", commguard.folder, "--set", "ascend.product=950")
    commguard.write("etc/hccl_rootinfo.json", json.dumps(table))
    assert (
        "topo_file_path" in commguard.check(*arguments).finding("rank-table-root-info")["message"]
    )
    commguard.write("etc/hccl_rootinfo.json", json.dumps({**table, "topo_file_path": "/t.json"}))
    assert "rank-table-root-info" not in commguard.check(*arguments).rules


def test_other_json_in_a_folder_is_passed_over(commguard):
    commguard.write("d/switches.json", '{"version": "1.0", "server_list": [{"server_ip": "a"}]}')
    commguard.write("d/package.json", '{"name": "a",}')
    commguard.write("d/table.json", SERVERS)
    report = commguard.check("d")
    assert (report.status, report["findings"], len(report["jobs"])) == (0, [], 1)


def test_deep_nesting_is_refused(commguard):
    result = commguard.run("check", "-", input='{"server_list": [{"rank_id": ' + "[" * 100000)
    assert result.returncode == 2
    assert "100 levels" in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("conf", "stale"),
    [
        ("address_0=10.20.1.1\naddress_1=10.20.1.2\n", False),
        ("address_0=10.20.1.1\naddress_1=10.20.9.9\n", True),
        ("address_0=10.99.0.1\naddress_1=10.99.0.2\n", False),
    ],
)
def test_this_hosts_entry_is_held_to_hccn_conf(commguard, conf, stale):
    commguard.write("etc/hccn.conf", conf)
    env = {"RANK_TABLE_FILE": str(commguard.write("t.json", SERVERS))}
    found = commguard.check("--sysroot", commguard.folder, env=env).findings("rank-table-address")
    assert [f["location"]["line"] for f in found] == [line_of(SERVERS, "10.20.1.2")] * stale


@pytest.mark.parametrize("part", ["10.20.0.1", '"device_ip": "10.20.0.1",'])
def test_what_a_script_computes_for_its_table_is_unknown(commguard, part):
    table = edited("servers", part, "$(probe)")
    script = f"#!/bin/bash\ncat > t.json <<EOF\n{table}EOF\nexport RANK_TABLE_FILE=t.json\n"
    script += "torchrun --nnodes 2 --nproc_per_node 4 --master_addr a a.py\n"
    assert commguard.check("-", input=script).findings() == []
