"""What users wrote against a release keeps working; tests/data/stored has its record."""

import json
import re

import pytest
from support import BUILD, DATA, ROOT, SANITIZED

RELEASES = sorted((DATA / "stored").iterdir())
each_release = pytest.mark.parametrize("stored", RELEASES, ids=lambda path: path.name)


def fields(value, path=""):
    """Every path through a JSON document, with the type at its end."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}[]")}
    return {f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}


@each_release
@pytest.mark.skipif(SANITIZED, reason="the library is sanitized")
def test_c_api(commguard, stored):
    """The release's declarations must agree with today's headers, and link."""
    link = f"-L{BUILD}/lib -Wl,-rpath,{BUILD}/lib -lcommguard"
    script = f"cc -std=c11 -Werror -I{ROOT}/include {stored}/api.c {link} && ./a.out"
    result = commguard.spawn(["sh", "-c", script])
    assert result.returncode == 0, result.stderr


@each_release
def test_flags(commguard, stored):
    for line in (stored / "flags.txt").read_text().splitlines():
        verb, *flags = line.split()
        text = commguard.run(verb, "--help").stdout
        today = re.findall(r"^  (--\S+)( [A-Z])?", text, re.M)
        assert set(flags) <= {name + ("=" if value else "") for name, value in today}, verb


@each_release
def test_rule_ids_and_facts(commguard, stored):
    manual = json.loads(commguard.run("explain", "--format", "json").stdout)
    assert set((stored / "rule-ids.txt").read_text().split()) <= {r["id"] for r in manual["rules"]}
    facts = {fact["name"]: fact for fact in manual["facts"] if fact["statable"]}
    for line in (stored / "facts.txt").read_text().splitlines():
        name, kind, *values = line.split()
        assert facts[name]["type"] == kind
        assert set(values) <= set(facts[name]["values"])


@each_release
def test_json_fields(commguard, stored):
    """Each stored command still gives every field that it gave, with the same type."""
    for command, expected in json.loads((stored / "json-fields.json").read_text()).items():
        result = commguard.spawn(["bash", "-c", command], cwd=stored)
        assert set(expected) <= fields(json.loads(result.stdout)), command


@each_release
def test_site_and_rule_files(commguard, stored):
    env = {"SLURM_JOB_PARTITION": "gpu", "NCCL_SOCKET_IFNAM": "eth0", "NCCL_IB_TIMEOUT": "18"}
    commguard.write(".commguard.yaml", (stored / "site.yaml").read_text())
    commguard.write("rules.yaml", (stored / "rules.yaml").read_text())
    report = commguard.check("--no-host", env=env)
    assert report.status == 1
    assert report.rules == {"site-ib-timeout": "warning", "site-layout": "note"}
    assert report.finding("site-layout")["message"] == "2 servers on H100"
