"""The three formats, on good input and on hostile text."""

import json
import os
import pty
import subprocess

import pytest
from support import COMMAND

MEGATRON = ["torchrun", "--nproc-per-node", "8", "pretrain_gpt.py"]
MEGATRON += ["--tensor-model-parallel-size", "2"]


def on_a_terminal(commguard, *arguments, env=None):
    ours, theirs = pty.openpty()
    environment = commguard.environment(env)
    subprocess.run([COMMAND, *arguments], stdout=theirs, env=environment, cwd=commguard.folder)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(65536)


def test_a_healthy_job_is_one_short_line(commguard):
    env = {"CUDA_DEVICE_MAX_CONNECTIONS": "1"}
    facts = ["--no-host", "--set", "device=H100", "--set", "device.count=8"]
    result = commguard.run("check", *facts, "--", *MEGATRON, env=env)
    assert result.returncode == 0
    assert result.stdout.startswith("ok: ")
    assert result.stdout.count("\n") == 1 and len(result.stdout) < 80


def test_text_leads_with_the_worst_finding(commguard):
    env = {"NCCL_SOCKET_IFNAM": "eth0"}
    result = commguard.run("check", "--no-host", "--set", "device=H100", "--", *MEGATRON, env=env)
    assert result.returncode == 1
    assert result.stdout.startswith("error[max-connections-required]: ")
    assert "fix: export CUDA_DEVICE_MAX_CONNECTIONS=1" in result.stdout
    assert result.stdout.splitlines()[-1].startswith("1 error, 1 warning, ")


def test_unchecked_rules_name_the_fact_that_settles_them(commguard):
    arguments = ["--no-host", "--set", "platform=cuda", "--", *MEGATRON]
    report = commguard.check(*arguments)
    assert report.status == 0
    assert report.unchecked["max-connections-required"] == ["cuda.arch"]
    (line,) = [x for x in commguard.run("check", *arguments).stdout.splitlines() if "--set" in x]
    assert "max-connections-required (--set cuda.arch)" in line
    assert commguard.run("check", "--fail-on-unchecked", *arguments).returncode == 1


@pytest.mark.parametrize(
    ("level", "status"), [("error", 0), ("warning", 1), ("note", 1), ("never", 0)]
)
def test_fail_on(commguard, level, status):
    env = {"NCCL_P2P_DISABLE": "true"}
    assert commguard.check("--no-host", "--fail-on", level, env=env).status == status


def test_colour_is_for_terminals_and_no_color_holds(commguard):
    env = {"NCCL_P2P_DISABLE": "true"}
    assert b"\033[1;33mwarning" in on_a_terminal(commguard, "check", "--no-host", env=env)
    assert b"\033" not in on_a_terminal(commguard, "check", env={**env, "NO_COLOR": "1"})
    assert "\033" not in commguard.run("check", env=env).stdout


@pytest.mark.parametrize("verb", ["check", "env"])
@pytest.mark.parametrize(
    "value",
    ["\033]0;x\007\033[2J", "\udcff\udcfe", "a\nb\r\x7f\u009b\u202e", "%s%n{job.tp}", "9" * 131000],
    ids=["escapes", "not-utf8", "controls", "formats", "huge"],
)
def test_a_hostile_value_stays_text(commguard, verb, value):
    env = {"NCCL_DEBUG": value, "NCCL_IB_TIMEOUT": value, f"NCCL_ALG{value[:2]}": "1"}
    text = commguard.run(verb, "--no-host", env=env)
    assert text.returncode in (0, 1)
    assert "NCCL_IB_TIMEOUT" in text.stdout
    assert all(character.isprintable() or character == "\n" for character in text.stdout)
    assert verb == "env" or len(text.stdout) < 4000
    for form in ["json", "sarif"][: 2 if verb == "check" else 1]:
        document = commguard.run(verb, "--no-host", "--format", form, env=env).stdout
        assert json.loads(document.encode())
        assert not set(document) & set("\033\x7f\u009b")


@pytest.mark.parametrize("form", ["text", "json", "sarif"])
def test_no_report_holds_a_secret(commguard, form):
    script = "#!/bin/bash\nHF_TOKEN=sesame1 NCCL_P2P_DISABLE=true vllm serve m --api-key sesame2\n"
    commguard.write("serve.sh", script)
    command = ["--", "env", "MY_KEY=sesame3", "vllm", "serve", "m", "--api-key", "sesame4"]
    env = {"PASSWORD": "sesame5", "NCCL_P2P_DISABLE": "true"}
    for arguments in (["serve.sh"], command):
        result = commguard.run("check", "--format", form, "--verbose", *arguments, env=env)
        assert "NCCL_P2P_DISABLE" in result.stdout
        assert "sesame" not in result.stdout + result.stderr


def test_a_finding_in_a_file_shows_its_line_and_a_caret(commguard):
    commguard.write("job.sh", "#!/bin/bash\n\texport NCCL_SOCKET_IFNAM=eth0\ntorchrun x.py\n")
    lines = commguard.run("check", "job.sh").stdout.splitlines()
    assert lines[1:3] == ["  --> job.sh:2", "  2 |  export NCCL_SOCKET_IFNAM=eth0"]
    assert lines[3].index("^") == lines[2].index("NCCL")


def test_sarif(commguard):
    commguard.write("my job.sh", "#!/bin/bash\nexport NCCL_P2P_DISABLE='[a](b)'\ntorchrun x.py\n")
    result = commguard.run("check", "--format", "sarif", "my job.sh", "missing.sh")
    assert result.returncode == 2
    log = json.loads(result.stdout)
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    (finding,) = run["results"]
    rule = run["tool"]["driver"]["rules"][finding["ruleIndex"]]
    assert rule["id"] == finding["ruleId"] == "value-invalid"
    assert finding["level"] == "warning"
    assert r"\[a\](b)" in finding["message"]["text"]
    assert finding["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20job.sh"},
        "region": {"startLine": 2},
    }
    assert run["invocations"][0]["executionSuccessful"] is False


def test_shared_facts_are_those_of_every_job(commguard):
    launch = "torchrun --nproc-per-node 8 pretrain_gpt.py --tensor-model-parallel-size"
    commguard.write("two.sh", f"#!/bin/bash\n{launch} 2\n{launch} 4\n")
    report = commguard.check("--set", "device=B200", "two.sh")
    assert report["facts"]["platform"] == "cuda" and "job.tp" not in report["facts"]
    assert [job["facts"]["job.tp"] for job in report["jobs"]] == [2, 4]
    assert [job["location"]["line"] for job in report["jobs"]] == [2, 3]
