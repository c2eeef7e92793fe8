"""Versions that the Python environment behind a command gives."""

import pytest
from machine_files import stated
from support import MACHINES

BENCH = ["trtllm-bench", "--model", "MODEL", "throughput", "--pp", "4"]
ON_RAY = ["vllm", "serve", "MODEL", "-tp", "2", "--distributed-executor-backend", "ray"]


@pytest.fixture
def install(commguard):
    """Makes an environment with one script, and returns the variables that activate it."""

    def run(script, *packages):
        commguard.write(f"venv/bin/{script}", "").chmod(0o755)
        for package in packages:
            commguard.write(f"venv/lib/python3.12/site-packages/{package}.dist-info/METADATA", "")
        return {"PATH": f"{commguard.folder}/venv/bin:/usr/bin:/bin"}

    return run


def version(commguard, *arguments, env=None):
    return commguard.check(*arguments, env=env)["facts"].get("job.framework_version")


@pytest.mark.parametrize("release, fires", [("1.3.0rc5", True), ("1.4.0+cu130", False)])
def test_the_installed_release_decides_a_rule(commguard, install, release, fires):
    env = install("trtllm-bench", f"tensorrt_llm-{release}", "tensorrt_llm_extras-9.0")
    report = commguard.check(*stated("platform=cuda"), "--", *BENCH, env=env)
    assert report["facts"]["job.framework_version"] == release
    assert ("graph-register-default" in report.rules) == fires


def test_a_path_or_a_link_leads_to_the_environment(commguard, install):
    install("trtllm-bench", "tensorrt_llm-1.4.0")
    (commguard.folder / "trtllm-bench").symlink_to("venv/bin/trtllm-bench")
    for script in ("venv/bin/trtllm-bench", "./trtllm-bench"):
        assert version(commguard, "--", script, *BENCH[1:]) == "1.4.0"


def test_a_stated_version_wins(commguard, install):
    env = install("trtllm-bench", "tensorrt_llm-1.4.0")
    assert version(commguard, *stated("job.framework_version=1.2"), "--", *BENCH, env=env) == "1.2"


@pytest.mark.parametrize(
    "arguments",
    [
        ["--no-host", "--", *BENCH],
        ["--sysroot", MACHINES / "h100", "--", *BENCH],
        ["--", "conda", "run", "-n", "other", *BENCH],
        ["--", "uv", "run", *BENCH],
        ["--", "srun", *BENCH],
        ["--", "docker", "run", "image", *BENCH],
        ["--", "env", "PYTHONPATH=checkout", *BENCH],
        ["--", "python", "-m", "tensorrt_llm.commands.bench", *BENCH[1:]],
    ],
)
def test_no_version_where_another_copy_may_run(commguard, install, arguments):
    assert version(commguard, *arguments, env=install("trtllm-bench", "tensorrt_llm-1.4.0")) is None


@pytest.mark.parametrize(
    "packages", [["tensorrt_llm-1.3.0", "tensorrt_llm-1.4.0"], ["tensorrt_llm-"]]
)
def test_no_version_from_unclear_metadata(commguard, install, packages):
    assert version(commguard, "--", *BENCH, env=install("trtllm-bench", *packages)) is None


def test_no_version_from_an_editable_install(commguard, install):
    env = install("trtllm-bench", "tensorrt_llm-1.4.0")
    folder = "venv/lib/python3.12/site-packages/tensorrt_llm-1.4.0.dist-info"
    commguard.write(f"{folder}/direct_url.json", '{"dir_info": {"editable": true}}')
    assert version(commguard, "--", *BENCH, env=env) is None


@pytest.mark.parametrize(
    "ray, switches, outcome",
    [
        ("2.44.1", "ROCR", None),
        ("2.45.0", "ROCR", "warning"),
        ("2.45.0", "", "note"),
        ("2.45.0", "ROCR HIP", None),
    ],
)
def test_rays_switch_follows_its_release(commguard, install, ray, switches, outcome):
    env = install("vllm", "vllm-0.10.0", f"ray-{ray}")
    env |= {f"RAY_EXPERIMENTAL_NOSET_{name}_VISIBLE_DEVICES": "1" for name in switches.split()}
    report = commguard.check(*stated("platform=rocm"), "--", *ON_RAY, env=env)
    assert report.rules.get("ray-hides-devices") == outcome


@pytest.mark.parametrize(
    "packages, facts, devices, outcome",
    [
        (["deepspeed-0.14.1"], "", "0,2", "warning"),
        (["deepspeed-0.14.1"], "", "0,1", None),
        (["deepspeed-0.14.2"], "", "0,2", None),
        ([], "", "0,2", "note"),
        ([], "job.framework_version=0.13.2", "4", "warning"),
    ],
)
def test_deepspeeds_choice_of_npus(commguard, install, packages, facts, devices, outcome):
    command = ["deepspeed", "--include", f"localhost:{devices}", "train.py"]
    env = install("deepspeed", *packages)
    report = commguard.check(*stated(f"platform=ascend {facts}"), "--", *command, env=env)
    assert report.rules.get("device-choice-ignored") == outcome
