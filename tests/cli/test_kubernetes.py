"""Kubernetes manifests: each kind, the kubelet's expansion, templates and slips."""

import json

import pytest
import yaml
from support import DATA

MEGATRON = ["pretrain_gpt.py", "--tensor-model-parallel-size", "2"]
TORCHRUN = ["torchrun", "--nproc_per_node=8", *MEGATRON]
GPUS = {"limits": {"nvidia.com/gpu": 8}}
TYPO = {"NCCL_SOCKET_IFNAM": "eth0"}
V = {"CUDA_DEVICE_MAX_CONNECTIONS": "1"}
PYTORCH_JOB = (DATA / "manifests/pytorchjob.yaml").read_text()


def container(command=TORCHRUN, env=V, **fields):
    variables = [{"name": name, "value": value} for name, value in env.items()]
    return {"name": "main", "command": command, "env": variables, "resources": GPUS, **fields}


def template(*arguments, **fields):
    return {"spec": {"hostIPC": True, "containers": [container(*arguments, **fields)]}}


def document(kind, spec, version="v1", **fields):
    return {"apiVersion": version, "kind": kind, "metadata": {"name": "a"}, "spec": spec, **fields}


def pod(*arguments, **fields):
    return document("Pod", template(*arguments, **fields)["spec"])


def dump(*documents):
    return yaml.safe_dump_all(documents, sort_keys=False)


def check(commguard, *documents, options=()):
    return commguard.check("-", *options, input=dump(*documents))


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def kinds(t):
    role = {"replicas": 2, "template": t}
    ray = {"headGroupSpec": {"template": t}}
    main = t["spec"]["containers"][0]
    return [
        document("Pod", t["spec"]),
        *(document(k, {"template": t}) for k in ("Job", "StatefulSet", "Deployment", "DaemonSet")),
        document("CronJob", {"jobTemplate": {"spec": {"template": t}}}),
        document("JobSet", {"replicatedJobs": [{"template": {"spec": {"template": t}}}]}),
        document("LeaderWorkerSet", {"leaderWorkerTemplate": {"size": 2, "workerTemplate": t}}),
        document("PyTorchJob", {"pytorchReplicaSpecs": {"Worker": role}}),
        document("MPIJob", {"mpiReplicaSpecs": {"Launcher": role}}),
        document("TrainJob", {"trainer": {"command": main["command"], "env": main["env"]}}),
        document("Job", {"tasks": [{"name": "w", **role}]}, "batch.volcano.sh/v1alpha1"),
        document("AscendJob", {"replicaSpecs": {"Master": role}}),
        document("RayCluster", ray),
        document("RayJob", {"entrypoint": " ".join(TORCHRUN), "rayClusterSpec": ray}),
        document("List", {}, items=[document("Pod", t["spec"])]),
    ]


@pytest.mark.parametrize("manifest", kinds(template(env={**V, **TYPO})), ids=lambda d: d["kind"])
def test_each_kind(commguard, manifest):
    text = dump(manifest)
    report = commguard.check("-", input=text)
    assert [(f["rule"], f["location"]["line"]) for f in report.alarms] == [
        ("variable-misspelt", line_of(text, "NCCL_SOCKET_IFNAM"))
    ]
    assert report["facts"]["job.tp"] == 2


def test_json_and_several_documents(commguard):
    assert "variable-misspelt" in commguard.check("-", input=json.dumps(pod(env=TYPO))).rules
    report = check(commguard, document("Service", {}), pod(), pod(env={**V, **TYPO}))
    assert (len(report["jobs"]), report.finding("variable-misspelt")["job"]) == (2, 1)


def test_the_operator_gives_the_layout(commguard):
    report = commguard.check("-", input=PYTORCH_JOB.replace("--nnodes=4, ", ""))
    assert report["facts"]["job.world_size"] == 32
    assert report["facts"]["platform"] == "cuda"
    assert [job["name"] for job in report["jobs"]] == [
        "PyTorchJob gpt/Master",
        "PyTorchJob gpt/Worker",
    ]


@pytest.mark.parametrize(
    ("command", "size"),
    [
        (["python", *MEGATRON], 4),
        (["bash", "-c", "torchrun --nnodes $WORLD_SIZE --nproc_per_node 8 a.py"], 32),
        (["torchrun", "--nnodes=$(WORLD_SIZE)", "--nproc_per_node=8", "a.py"], 32),
        (["torchrun", "a.py"], 32),
    ],
)
def test_a_pytorch_jobs_world_size(commguard, command, size):
    roles = {"Master": {"template": template(command)}}
    roles["Worker"] = {"replicas": 3, "template": template(command)}
    report = check(commguard, document("PyTorchJob", {"pytorchReplicaSpecs": roles}))
    assert (report["facts"]["job.world_size"], report.alarms) == (size, [])


def test_a_train_job_overrides_its_runtime(commguard):
    node = {"name": "node", "template": {"spec": {"template": template(env={**V, **TYPO})}}}
    policy = {"numNodes": 1, "torch": {}}
    runtime = {"mlPolicy": policy, "template": {"spec": {"replicatedJobs": [node]}}}
    trainer = {"numNodes": 4, "numProcPerNode": 2, "command": ["torchrun", "a.py"]}
    job = document("TrainJob", {"runtimeRef": {"name": "a"}, "trainer": trainer})
    report = check(commguard, job, document("ClusterTrainingRuntime", runtime))
    assert (report["facts"]["job.world_size"], len(report["jobs"])) == (8, 1)
    assert "variable-misspelt" in report.rules


def test_an_ascend_job_has_a_rank_for_each_npu(commguard):
    def role(npus):
        resources = {"limits": {"huawei.com/Ascend910": npus}}
        return {"template": template(["python", "a.py"], {}, resources=resources)}

    job = document("AscendJob", {"replicaSpecs": {"Master": role(8), "Worker": role(4)}})
    report = check(commguard, job, options=("--set", "ascend.product=a2"))
    assert report["facts"]["job.devices_per_server"] == [8, 4]
    assert "ascend-uneven-servers" in report.rules


@pytest.mark.parametrize(
    ("sent", "on_workers", "lost"),
    [([], {}, True), (["-x", "NCCL_DEBUG"], {}, False), ([], {"NCCL_DEBUG": "INFO"}, False)],
)
def test_an_mpi_launchers_variables_must_be_sent(commguard, sent, on_workers, lost):
    launcher = template(["mpirun", *sent, "python", "a.py"], {"NCCL_DEBUG": "INFO"}, resources={})
    roles = {"Launcher": {"template": launcher}}
    roles["Worker"] = {"replicas": 2, "template": template(None, on_workers)}
    report = check(commguard, document("MPIJob", {"slotsPerWorker": 8, "mpiReplicaSpecs": roles}))
    assert [f["rule"] for f in report.alarms] == ["variable-not-forwarded"] * lost
    assert (report["facts"]["platform"], report["facts"]["job.world_size"]) == ("cuda", 16)


def test_a_ray_leader_and_its_idle_workers_are_not_compared(commguard):
    leader = template(["vllm", "serve", "m"], {"NCCL_ALGO": "Ring"})
    worker = template(["sh", "-c", "ray start --block"], {})
    group = {"size": 2, "leaderTemplate": leader, "workerTemplate": worker}
    assert (
        check(commguard, document("LeaderWorkerSet", {"leaderWorkerTemplate": group})).alarms == []
    )


def test_a_ray_jobs_runtime_environment(commguard):
    spec = {"entrypoint": "torchrun a.py", "runtimeEnvYAML": yaml.safe_dump({"env_vars": TYPO})}
    assert "variable-misspelt" in check(commguard, document("RayJob", spec)).rules


def test_references_are_expanded_in_order(commguard):
    env = {**V, "TP": "4", "SIZE": "$(TP)"}
    command = ["torchrun", "pretrain_gpt.py", "--tensor-model-parallel-size=$(SIZE)"]
    assert check(commguard, pod(command, env))["facts"]["job.tp"] == 4


@pytest.mark.parametrize(
    ("env", "warns"),
    [
        ({"NCCL_SOCKET_IFNAME": "${IFACE}"}, True),
        ({"LD_LIBRARY_PATH": "/opt/lib:$LD_LIBRARY_PATH"}, True),
        ({"NCCL_SOCKET_IFNAME": "$(IFACE)", "IFACE": "eth0"}, True),
        ({"IFACE": "eth0", "NCCL_SOCKET_IFNAME": "$(IFACE)"}, False),
        ({"MASTER_ADDR": "$(HEAD_SERVICE_HOST)"}, False),
        ({"HF_TOKEN": "$HF_TOKEN"}, False),
    ],
)
def test_what_kubernetes_does_not_expand(commguard, env, warns):
    report = check(commguard, pod(env={**V, **env}))
    assert [f["rule"] for f in report.alarms] == ["variable-unexpanded"] * warns


def test_an_envsubst_template_costs_one_note(commguard):
    command = ["torchrun", "--nproc_per_node=$GPUS", "a.py"]
    manifest = pod(command, {"NCCL_SOCKET_IFNAME": "$IFACE", **TYPO}, image="${IMAGE}")
    report = check(commguard, manifest)
    assert sorted(f["rule"] for f in report.findings()) == ["placeholder", "variable-misspelt"]
    assert check(commguard, manifest, options=("--env", "GPUS=4"))["facts"]["job.local_ranks"] == 4


def test_config_maps_in_the_file_give_variables_and_scripts(commguard):
    script = "#!/bin/bash\nexport NCCL_P2P_DISABLE=true\n" + " ".join(TORCHRUN) + "\n"
    manifest = pod(
        ["bash", "/job/run.sh"],
        {},
        envFrom=[{"configMapRef": {"name": "a"}}],
        volumeMounts=[{"name": "job", "mountPath": "/job"}],
    )
    manifest["spec"]["volumes"] = [{"name": "job", "configMap": {"name": "a"}}]
    report = check(commguard, manifest, document("ConfigMap", {}, data={"run.sh": script, **TYPO}))
    assert {"variable-misspelt", "value-invalid"} <= set(report.rules)
    assert report["facts"]["job.tp"] == 2


def test_missing_variables_are_assumed_absent_unless_they_may_come_from_elsewhere(commguard):
    options = ("--set", "device=H100")
    assert check(commguard, pod(env={}), options=options).rules == {
        "max-connections-required": "warning"
    }
    report = check(commguard, pod(env={}, envFrom=[{"secretRef": {"name": "s"}}]), options=options)
    assert report.alarms == []
    assert "max-connections-required" in report.unchecked


def test_the_node_selector_gives_the_device_and_matches_a_profile(commguard):
    manifest = pod()
    manifest["spec"]["nodeSelector"] = {"nvidia.com/gpu.product": "NVIDIA-H100-80GB-HBM3"}
    facts = check(commguard, manifest)["facts"]
    assert facts["cuda.arch"] == 9
    assert facts["kubernetes.resources"] == ["nvidia.com/gpu"]
    assert facts["kubernetes.node_selector"] == ["nvidia.com/gpu.product=NVIDIA-H100-80GB-HBM3"]


@pytest.mark.parametrize(
    ("volume", "size"),
    [(None, 64), ({"sizeLimit": "32Mi"}, 32), ({"sizeLimit": "16Gi"}, 16384), ({}, None)],
)
def test_shared_memory(commguard, volume, size):
    manifest = pod(volumeMounts=[] if volume is None else [{"name": "s", "mountPath": "/dev/shm"}])
    del manifest["spec"]["hostIPC"]
    manifest["spec"]["volumes"] = [{"name": "s", "emptyDir": volume}]
    report = check(commguard, manifest)
    assert report["facts"].get("host.shm_size") == size
    assert report.rules.get("shm-small") == {64: "note", 32: "warning"}.get(size)


def test_more_ranks_than_the_pod_has_devices(commguard):
    report = check(commguard, pod(resources={"limits": {"nvidia.com/gpu": 4}}))
    assert "device-shortage" in report.rules


def test_an_unquoted_number_is_refused_by_the_api_server(commguard):
    report = check(commguard, pod(env={"CUDA_DEVICE_MAX_CONNECTIONS": 1}))
    assert report.rules == {"file-syntax": "error"}


SHELL_POD = """\
apiVersion: v1
kind: Pod
spec:
  containers:
    - name: main
      image: example.com/a:1
      command: [bash, -c]
      args:
        - |
          set -e
          export NCCL_P2P_DISABLE=true
          torchrun a.py
      env:
        - name: NCCL_DEBUG
          value: INFO
        - name: NCCL_SOCKET_IFNAM
          value: eth0
"""
BOTH = {"value-invalid": 11, "variable-misspelt": 16}


def lines(report):
    return {f["rule"]: f["location"]["line"] for f in report.findings()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_findings_inside_the_shell_have_the_files_lines(commguard, encoding, newline):
    text = SHELL_POD.replace("v1\n", "v1 # 训练任务\n").rstrip().replace("\n", newline)
    assert lines(commguard.check(commguard.write("pod", text.encode(encoding)))) == BOTH


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("      image", "\timage", 6),
        ("      image", "       image", 6),
        ("example.com/a:1", "a: b: c", 6),
        ("example.com/a:1", "@a", 6),
        ("          value: INFO", "         value: INFO", 15),
        ("value: INFO", "value: *nothing", 15),
        ("value: INFO", 'value: "INFO', None),
        ("kind: Pod", "kind: Pod # \udcc8\udcce", 2),
    ],
)
def test_a_syntax_error_costs_one_finding(commguard, old, new, line):
    report = commguard.check("-", input=SHELL_POD.replace(old, new))
    found = report.finding("file-syntax")["location"]["line"]
    assert lines(report) == {**BOTH, "file-syntax": line or found}


def test_a_helm_chart_costs_one_note(commguard):
    text = SHELL_POD.replace(
        "example.com/a:1", '"{{ .Values.image }}:{{ .Values.tag | default "1" }}"'
    )
    text = text.replace("value: INFO", "value: {{ .Values.debug | quote }}")
    text = text.replace("a.py", "--nproc_per_node {{ .Values.gpus }} a.py")
    text += """\
        {{- if .Values.tree }}
        - {name: NCCL_ALGO, value: Tree}
        {{- else }}
        {{- toYaml .Values.env | nindent 8 }}
        {{- end }}
"""
    assert lines(commguard.check("-", input=text)) == {**BOTH, "placeholder": 6}


def test_comments(commguard):
    text = SHELL_POD.replace("IFNAM", "IFNAM # commguard: ignore=variable-misspelt")
    report = commguard.check("-", input="# commguard: set job.pp=3\n" + text)
    assert (list(report.rules), report["facts"]["job.pp"]) == (["value-invalid"], 3)


def test_an_unrelated_manifest_is_a_note_when_named_and_nothing_in_a_folder(commguard):
    web = document("Deployment", {"template": template(["nginx"], {"PORT": 80}, resources={})})
    commguard.write("d/web.yaml", dump(web, document("Service", {})))
    commguard.write("d/ci.yaml", "jobs:\n\tbroken: [")
    commguard.write("d/job.yaml", dump(pod()))
    assert commguard.check("d/web.yaml").rules == {"launch-not-found": "note"}
    report = commguard.check("d")
    assert (report.status, report.findings(), len(report["jobs"])) == (0, [], 1)


def test_secrets_stay_out_of_reports(commguard):
    manifest = pod(["torchrun", "a.py", "--token=hunter2"], {"HF_TOKEN": "hunter2", **TYPO})
    for style in ("text", "json", "sarif"):
        result = commguard.run("check", "--format", style, "-", input=json.dumps(manifest))
        assert "variable-misspelt" in result.stdout
        assert "hunter2" not in result.stdout + result.stderr


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))
DOUBLING = {"A0": "x" * 64, **{f"A{i + 1}": f"$(A{i})$(A{i})" for i in range(60)}}


@pytest.mark.parametrize(
    "text",
    [SHELL_POD + ALIASES, SHELL_POD + "a: " + "[" * 5000, dump(pod(env=DOUBLING))],
    ids=["aliases", "nesting", "references"],
)
def test_limits(commguard, text):
    result = commguard.run("check", "-", input=text)
    assert result.returncode == 2
    assert "more than" in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("command", "size"), [(["python", "a.py"], 16), (["torchrun", "--nproc_per_node=4", "a.py"], 8)]
)
def test_a_launchers_own_count_beats_the_pods_capacity(commguard, command, size):
    npus = {"limits": {"huawei.com/Ascend910": 8}}
    roles = {"Worker": {"replicas": 2, "template": template(command, {}, resources=npus)}}
    report = check(commguard, document("AscendJob", {"replicaSpecs": roles}))
    assert report["facts"]["job.world_size"] == size


def test_an_unseen_script_leaves_the_world_size_unknown(commguard):
    roles = {"Master": {"template": template(["bash", "/in/the/image.sh"])}}
    report = check(commguard, document("PyTorchJob", {"pytorchReplicaSpecs": roles}))
    assert "job.world_size" not in report["facts"]
    assert report.rules == {"launch-not-found": "note"}


def test_a_comment_inside_the_shell(commguard):
    text = SHELL_POD.replace("=true", "=true # commguard: ignore=value-invalid")
    assert list(commguard.check("-", input=text).rules) == ["variable-misspelt"]


@pytest.mark.parametrize(
    ("status", "rules"), [("completed", ["rank-table-count"]), ("initializing", [])]
)
def test_a_mounted_rank_table_is_checked_unless_the_cluster_fills_it_in(commguard, status, rules):
    table = (DATA / "ranktable/servers.json").read_text().replace("completed", status)
    manifest = pod(
        ["bash", "-c", "torchrun --nnodes 2 --nproc_per_node 4 --master_addr a a.py"],
        {"RANK_TABLE_FILE": "/config/hccl.json"},
        resources={},
        volumeMounts=[{"name": "t", "mountPath": "/config"}],
    )
    manifest["spec"]["volumes"] = [{"name": "t", "configMap": {"name": "a"}}]
    data = {"hccl.json": table.replace('"server_count": "2"', '"server_count": "3"')}
    assert list(check(commguard, manifest, document("ConfigMap", {}, data=data)).rules) == rules


def test_an_ignore_beside_a_value_holds_for_its_entry(commguard):
    text = dump(pod(env={**V, "NCCL_P2P_DISABLE": "sure", "NCCL_IB_DISABLE": "too"}))
    text = text.replace("sure", "sure  # commguard: ignore=value-invalid")
    assert [f["variable"] for f in commguard.check("-", input=text).alarms] == ["NCCL_IB_DISABLE"]
