"""The commands of the pre-commit hook and of the CI example, on a small repository."""

import json
import re
import shlex

import pytest
from support import ROOT

BAD = "#!/bin/bash\nif true; then\n    torchrun train.py\n"


@pytest.fixture
def repository(commguard):
    commguard.write("jobs/good.sh", BAD + "fi\n")
    commguard.write("jobs/bad.sh", BAD)
    commguard.write("mkdocs.yaml", "site_name: notes\n")
    commguard.write("train.py", "print(1)\n")
    return commguard


def command_in(path, key):
    return shlex.split(re.search(rf"{key}: (commguard .*)", (ROOT / path).read_text())[1])


def test_the_hook_fails_only_for_a_faulty_launch_file(repository):
    hook = command_in(".pre-commit-hooks.yaml", "entry")
    assert repository.spawn([*hook, "mkdocs.yaml", "train.py"]).returncode == 0
    assert repository.spawn([*hook, "mkdocs.yaml", "jobs/good.sh"]).returncode == 0
    result = repository.spawn([*hook, "mkdocs.yaml", "jobs/bad.sh"])
    assert result.returncode == 1
    assert "jobs/bad.sh:2" in result.stdout


def test_the_workflow_leaves_sarif_with_paths_from_the_top(repository):
    assert repository.spawn(command_in("examples/ci/github-workflow.yaml", "run")).returncode == 1
    [result] = json.loads((repository.folder / "commguard.sarif").read_text())["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("jobs/bad.sh", 2)
