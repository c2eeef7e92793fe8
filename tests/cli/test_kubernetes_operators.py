"""What each controller tells its pods, as its source has it."""

import pytest
import yaml

SIZES = "pretrain_gpt.py --tensor-model-parallel-size 8 --pipeline-model-parallel-size 2"
BY_WORLD_SIZE = (
    f"torchrun --nnodes $WORLD_SIZE --master_addr $MASTER_ADDR --nproc_per_node 8 {SIZES}"
)
NPU = "huawei.com/Ascend910"


def role(command, replicas=1, devices=8, resource="nvidia.com/gpu", name=None, **env):
    container = {
        "command": ["bash", "-c", command],
        "env": [{"name": key, "value": value} for key, value in env.items()],
        "resources": {"limits": {resource: devices}},
    }
    template = {"spec": {"hostIPC": True, "containers": [container]}}
    return {"name": name, "replicas": replicas, "template": template}


def check(commguard, kind, spec, labels=None):
    version = "batch.volcano.sh/v1alpha1" if kind == "Job" else "v1"
    document = {"apiVersion": version, "kind": kind, "metadata": {"labels": labels}, "spec": spec}
    return commguard.check("-", input=yaml.safe_dump(document, sort_keys=False))


def alarms(report):
    return [finding["rule"] for finding in report.alarms]


@pytest.mark.parametrize(
    ("replicas", "policy", "servers", "expected"),
    [
        (3, {"minReplicas": 1, "maxReplicas": 2}, 2, []),
        (3, {"maxReplicas": 2}, 2, []),
        (2, {"rdzvBackend": "c10d"}, 2, []),
        (1, {"minReplicas": 2, "maxReplicas": 4}, 2, ["pod-shortage"]),
        (1, {"minReplicas": 2, "maxReplicas": 4, "metrics": [{}]}, None, []),
    ],
)
def test_elastic_bounds(commguard, replicas, policy, servers, expected):
    specs = {"Worker": role(f"torchrun {SIZES}", replicas)}
    report = check(commguard, "PyTorchJob", {"elasticPolicy": policy, "pytorchReplicaSpecs": specs})
    assert (report["facts"].get("job.servers"), alarms(report)) == (servers, expected)


def test_only_a_master_gives_an_address(commguard):
    def rules(*names):
        specs = {name: role(f"torchrun {SIZES}", 2 // len(names)) for name in names}
        report = check(commguard, "PyTorchJob", {"pytorchReplicaSpecs": specs})
        return [finding["rule"] for finding in report["findings"]]

    assert rules("master", "worker") == []
    assert rules("Worker") == ["rendezvous-loopback"]


@pytest.mark.parametrize(
    ("arguments", "master", "worker"),
    [([], "master", "worker"), (["--master=a", "--worker", "b"], "a", "b")],
)
def test_volcano_counts_two_tasks(commguard, arguments, master, worker):
    tasks = [role(BY_WORLD_SIZE, name=name, NCCL_ALGO="Ring") for name in (master, worker)]
    tasks.append(role("tensorboard", devices=0, name="board"))
    report = check(commguard, "Job", {"plugins": {"pytorch": arguments}, "tasks": tasks})
    assert (report["facts"]["job.world_size"], alarms(report)) == (16, [])


@pytest.mark.parametrize(("devices", "workers", "servers"), [(0, 2, 2), (8, 1, None)])
def test_volcano_mpi_master(commguard, devices, workers, servers):
    tasks = [
        role("mpirun -np 16 --host $MPI_HOST all_reduce_perf", devices=devices, name="driver"),
        role("sshd -D", workers, name="node"),
    ]
    plugins = {"mpi": ["--master=driver", "--worker=node"]}
    report = check(commguard, "Job", {"plugins": plugins, "tasks": tasks})
    assert (report["facts"].get("job.servers"), alarms(report)) == (servers, [])


def test_leader_worker_set_replaces_the_containers_value(commguard):
    command = "torchrun --nnodes $LWS_GROUP_SIZE --master_addr $LWS_LEADER_ADDRESS t.py"
    group = {"size": 4, "workerTemplate": role(command, LWS_GROUP_SIZE="1")["template"]}
    report = check(commguard, "LeaderWorkerSet", {"leaderWorkerTemplate": group})
    assert report["facts"]["job.servers"] == 4


@pytest.mark.parametrize(
    ("framework", "name"),
    [("pytorch", "WORLD_SIZE"), ("mindspore", "MS_WORKER_NUM"), ("tensorflow", "CM_WORKER_SIZE")],
)
def test_ascend_job_by_framework(commguard, framework, name):
    command = f"torchrun pretrain_gpt.py --tensor-model-parallel-size ${name}"
    specs = {
        "Scheduler": role("python t.py", devices=0),
        "Worker": role(command, 2, resource=NPU),
    }
    report = check(commguard, "AscendJob", {"replicaSpecs": specs}, {"framework": framework})
    assert [job["name"] for job in report["jobs"]] == ["AscendJob/Worker"]
    assert report["facts"]["job.tp"] == 16


def test_a_soft_share_is_a_part_of_one_npu(commguard):
    specs = {"Worker": role("python t.py", 2, devices=50, resource=NPU)}
    labels = {"huawei.com/scheduler.softShareDev.aicoreQuota": "50"}
    report = check(commguard, "AscendJob", {"replicaSpecs": specs}, labels)
    assert report["facts"]["job.devices_per_server"] == [1, 1]


def test_a_kind_in_the_wrong_case(commguard):
    specs = {"Master": role("torchrun t.py", NCCL_DEBUGG="INFO")}
    report = check(commguard, "PytorchJob", {"pytorchReplicaSpecs": specs})
    assert alarms(report) == ["file-syntax", "variable-misspelt"]
    assert report.alarms[0]["fix"] == "write PyTorchJob"


def test_shell_text_past_a_limit_refuses_the_manifest(commguard):
    specs = {"Master": role("f() { f; }; f")}
    report = check(commguard, "PyTorchJob", {"pytorchReplicaSpecs": specs})
    assert report.status == 2
    assert "limit of 200 levels" in report.stderr
