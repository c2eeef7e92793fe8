"""Assignments that a space has broken, and files in a folder that bear on no job."""

import pytest


def check(commguard, line):
    return commguard.check("-", input=f"#!/bin/bash\nOTHER=1\n{line}\ntorchrun train.py\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("export NCCL_ALGO= Ring", "after the ="),
        ("export NCCL_IB_DISABLE= 1", "after the ="),
        ("NCCL_DEBUG= INFO", "after the ="),
        ("export NCCL_IB_HCA=mlx5_0, mlx5_1", "rest of its list"),
        ("export CUDA_VISIBLE_DEVICES=0, 1", "rest of its list"),
        ("export\u3000NCCL_DEBUG=INFO", "full-width"),
        ("\u00a0\u00a0export NCCL_DEBUG=INFO", "no-break"),
        ("export \u00a0NCCL_DEBUG=INFO", "no-break"),
    ],
)
def test_a_broken_assignment(commguard, line, cause):
    finding = check(commguard, line).finding("file-syntax")
    assert cause in finding["message"]
    assert finding["location"]["line"] == 3


@pytest.mark.parametrize(
    "line",
    [
        "CUDA_VISIBLE_DEVICES= pytest",
        "NCCL_DEBUG= Prepare.sh",
        "export NCCL_DEBUG= OTHER",
        "export NCCL_DEBUG= NCCL_ALGO",
        "export NCCL_DEBUG= $MORE",
        "export TITLE= words",
        "echo\u3000hello",
        "echo a\u3000NCCL_DEBUG=INFO",
    ],
)
def test_what_only_looks_like_one(commguard, line):
    assert check(commguard, line).alarms == []


def test_unrelated_files_in_a_folder_keep_their_slips(commguard):
    commguard.write("repo/deploy.sh", "#!/bin/bash\nif true\n")
    commguard.write("repo/web.env", "PORT=1\nnot a setting\n")
    commguard.write("repo/job.sh", "#!/bin/bash\nif true; then\ntorchrun train.py\n")
    files = [finding["location"]["file"] for finding in commguard.check("repo").alarms]
    assert files == ["repo/job.sh"]
    assert commguard.check("repo/deploy.sh").status == 1


def test_settings_with_spaces_are_recognised_by_content(commguard):
    report = commguard.check("-", input="NCCL_DEBUG=INFO\nNCCL_IB_TIMOUT = 22\n")
    assert "variable-misspelt" in report.rules
