"""FlagScale's configs: the runner's layers, hostfiles, mixed clusters and faults."""

import shutil

import pytest
from support import DATA


@pytest.fixture
def conf(commguard):
    """A healthy job on two A800 nodes; calling it edits one of its files."""
    folder = commguard.folder / "conf"
    shutil.copytree(DATA / "manifests/flagscale", folder)

    def edit(name, old, new):
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new))

    return edit


def check(commguard, *options):
    return commguard.check("conf/train.yaml", *options)


def test_a_healthy_job(commguard, conf):
    report = check(commguard)
    assert report.findings() == []
    expected = {"job.framework": "megatron", "job.tp": 4, "job.pp": 2, "job.world_size": 16}
    assert {**expected, "platform": "cuda", "cuda.arch": 8}.items() <= report["facts"].items()


def test_a_folder_holds_one_job(commguard, conf):
    report = commguard.check("conf")
    assert (report.status, report.findings(), len(report["jobs"])) == (0, [], 1)


def test_sizes_in_the_model_config_must_fit_the_hostfile(commguard, conf):
    conf("train/small.yaml", "pipeline_model_parallel_size: 2", "pipeline_model_parallel_size: 3")
    assert check(commguard).rules["world-size"] == "error"


def test_yaml_true_reaches_the_job_as_python_prints_it(commguard, conf):
    conf("train.yaml", "NCCL_SOCKET_IFNAME: bond0", "NCCL_IB_DISABLE: yes")
    finding = check(commguard).finding("value-invalid")
    assert "True" in finding["message"]
    assert finding["location"]["line"] == 18


def test_each_node_of_a_mixed_cluster_has_its_own_platform(commguard, conf):
    conf("hostfile", "node2 slots=8 type=A800", "node2 slots=8 type=S4000")
    conf("train.yaml", "CONNECTIONS: 1", "CONNECTIONS: 8")
    report = check(commguard)
    assert report.finding("max-connections-required")["hosts"] == ["node1"]
    assert report.finding("max-connections-unpatched")["hosts"] == ["node2"]
    assert "platform-mixed" in report.rules
    conf("train/small.yaml", "system:", "system:\n  distributed_backend: flagcx")
    assert "platform-mixed" not in check(commguard).rules


def test_a_nodes_own_variables_win(commguard, conf):
    own = "    node_specific:\n      node2: {CUDA_DEVICE_MAX_CONNECTIONS: 8, NCCL_ALGO: Tree}\n"
    conf("train.yaml", "    device_type_specific:\n", own + "    device_type_specific:\n")
    report = check(commguard)
    assert report.finding("max-connections-required")["hosts"] == ["node2"]
    assert "NCCL_ALGO" in [f["variable"] for f in report.findings("rank-mismatch")]


@pytest.mark.parametrize(
    ("override", "size"),
    [
        ("+experiment.runner.nnodes=1", 8),
        ("+experiment.runner.nnodes=5", 16),
        ("+experiment.runner.nproc_per_node=4", 8),
        ("+experiment.envs.CUDA_VISIBLE_DEVICES='0,1,2,3'", 8),
        ("experiment.runner.hostfile=/not/here", None),
    ],
)
def test_ranks_are_the_least_that_anything_allows(commguard, conf, override, size):
    report = check(commguard, "--arg", override)
    assert (report["facts"].get("job.world_size"), report.alarms) == (size, [])


def test_hetero_meshes_add_up(commguard, conf):
    meshes = (
        "  hetero: {enable_hetero: true, hetero_process_meshes: [4, 1, 1, 1, 1, 2, 1, 1, 3, 2]}"
    )
    conf(
        "train/small.yaml",
        "pipeline_model_parallel_size: 2",
        f"pipeline_model_parallel_size: 3\n{meshes}",
    )
    assert check(commguard).alarms == []
    conf("train/small.yaml", "3, 2]", "2, 2]")
    assert "world-size" in check(commguard).rules


def test_before_start_exports_and_envs_win(commguard, conf):
    conf("train.yaml", "NCCL_DEBUG=WARN", "NCCL_P2P_DISABLE=true CUDA_DEVICE_MAX_CONNECTIONS=8")
    assert [(f["rule"], f["location"]["line"]) for f in check(commguard).alarms] == [
        ("value-invalid", 16)
    ]


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        ("hostfile", "node2 slots=8", "node2 8", "file-syntax"),
        ("hostfile", "node2", "node1", "file-syntax"),
        ("hostfile", "node2 slots=8 type=A800", "node2 slots=8", "file-syntax"),
        ("hostfile", "node2", "x.x.x.x", "placeholder"),
        ("train.yaml", "train: small", "train: large", "input-skipped"),
        ("train.yaml", "  tp: 4", "  tp: 4\n  tp: 4", "file-syntax"),
        ("train.yaml", "  tp: 4", "  tp: ???", "placeholder"),
        ("train.yaml", "  tp: 4", "  tp: ${experiment.tp}", "file-syntax"),
        ("train.yaml", "  tp: 4", "\ttp: 4", "file-syntax"),
        ("train/small.yaml", "/data/corpus", "${data_path:??}", "placeholder"),
        ("train/small.yaml", "  seq_length", "   seq_length", "file-syntax"),
    ],
)
def test_a_fault_costs_one_finding_and_the_rest_is_checked(commguard, conf, name, old, new, rule):
    conf("train.yaml", "NCCL_SOCKET_IFNAME", "NCCL_SOCKET_IFNAM")
    conf(name, old, new)
    assert sorted(f["rule"] for f in check(commguard).findings()) == [rule, "variable-misspelt"]


def test_hydra_reads_a_byte_order_mark_and_no_utf_16(commguard, conf):
    text = (commguard.folder / "conf/train.yaml").read_text().replace("\n", "\r\n")
    commguard.write("conf/train.yaml", text.encode("utf-8-sig"))
    assert check(commguard).rules == {}
    commguard.write("conf/train.yaml", text.encode("utf-16"))
    assert check(commguard).rules == {"file-syntax": "error"}


def test_a_model_config_can_be_named_alone(commguard, conf):
    report = commguard.check("conf/train/small.yaml")
    assert (report["facts"]["job.pp"], report.findings()) == (2, [])


def test_run_py_is_followed(commguard, conf):
    command = (
        "python",
        "run.py",
        "--config-path",
        "conf",
        "--config-name=train",
        "experiment.tp=2",
    )
    assert commguard.check("--no-host", "--", *command)["facts"]["job.tp"] == 2


@pytest.mark.parametrize(
    "more", [(), ("examples/m/conf/train.yaml",), ("--config=conf/train.yaml",)]
)
def test_the_flagscale_command_is_followed(commguard, conf, more):
    shutil.copytree(commguard.folder / "conf", commguard.folder / "examples/m/conf")
    report = commguard.check("--no-host", "--", "flagscale", "train", "m", *more)
    assert report["facts"]["job.framework"] == "megatron"


def test_serving(commguard):
    commguard.write(
        "serve/m.yaml", "- engine: vllm\n  engine_args: {model: m, tensor_parallel_size: 4}"
    )
    config = "defaults: [_self_, serve: m]\nexperiment:\n  task: {type: serve}\n  envs: {}\n"
    facts = commguard.check(commguard.write("serve.yaml", config))["facts"]
    assert (facts["job.framework"], facts["job.tp"]) == ("vllm", 4)


DOUBLING = "".join(f"a{i}: ${{a{i + 1}}}${{a{i + 1}}}\n" for i in range(30)) + "a30: " + "x" * 999


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("train/small.yaml", "system:", "defaults: [small]\nsystem:"),
        ("train/small.yaml", "/data/corpus", "${train.data}"),
        ("train.yaml", "bond0", "${a0}"),
    ],
)
def test_limits(commguard, conf, name, old, new):
    conf("train.yaml", "action: run", DOUBLING)
    conf(name, old, new)
    result = commguard.run("check", "conf/train.yaml")
    assert result.returncode == 2
    assert "more than" in result.stdout + result.stderr
