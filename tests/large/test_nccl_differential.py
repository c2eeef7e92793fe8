"""What `env` and `check` say of a setting, against what real builds of libnccl do with it.

Each case runs in mount and network namespaces of its own, with a private /etc and no way out.
"""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml
from support import CACHE, COMMAND, ROOT

LIBRARIES = {path.parent.name: path for path in sorted(CACHE.glob("libnccl/*/libnccl.so.2"))}
UNSHARE = ["unshare", "--map-root-user", "--mount", "--net"]
SCRIPT = """
set -e
ip link set lo up
for name in $INTERFACES; do
    number=$((number + 1))
    ip link add "$name" type veth peer name "peer$number"
    ip address add "192.0.2.$number/32" dev "$name"
    ip link set "$name" up
    ip link set "peer$number" up
done
mount --bind etc /etc
"$COMMGUARD" env --format json --output env.json
"$COMMGUARD" check --format json --output check.json --fail-on never
exec "$@"
"""


@dataclass
class Outcome:
    nccl: dict
    log: str
    facts: dict
    variables: dict
    findings: list

    def alarms(self, variable):
        found = [f for f in self.findings if f.get("variable") == variable]
        return [f["rule"] for f in found if f["severity"] != "note"]


@pytest.fixture(params=LIBRARIES)
def version(request):
    if subprocess.run([*UNSHARE, "true"], capture_output=True).returncode:
        pytest.skip("namespaces are not allowed here")
    return request.param


@pytest.fixture
def both(commguard, version):
    def run(env, files=None, typed=()):
        folder = commguard.folder
        commguard.write("etc/passwd", f"root:x:0:0::{folder}/passwd-home:/bin/sh\n")
        commguard.write("etc/nsswitch.conf", "passwd: files\n")
        for name, content in (files or {}).items():
            commguard.write(name, content)
        library = LIBRARIES[version]
        oracle = [sys.executable, Path(__file__).with_name("nccl_oracle.py"), library, *typed]
        result = commguard.spawn(
            [*UNSHARE, "sh", "-c", SCRIPT, "sh", *oracle],
            env={"COMMGUARD": str(COMMAND), "LD_LIBRARY_PATH": str(library.parent), **env},
        )
        assert result.returncode == 0, result.stderr
        nccl, ours, report = (
            json.loads((folder / f"{name}.json").read_text()) for name in ("oracle", "env", "check")
        )
        variables = {variable["name"]: variable for variable in ours["variables"]}
        return Outcome(nccl, result.stdout, ours["facts"], variables, report["findings"])

    return run


def test_there_are_two_releases():
    assert len(LIBRARIES) >= 2, "run tools/install-libnccl.sh"


def test_version_is_read_without_loading(both):
    outcome = both({})
    major, minor, patch = map(int, outcome.facts["nccl.version"].split("."))
    assert major * 10000 + minor * 100 + patch == outcome.nccl["version"]


def assert_same_settings(outcome):
    real = {k: v for k, v in outcome.nccl["environment"].items() if re.fullmatch(r"NCCL_\w+", k)}
    assert real
    assert {name: entry["value"] for name, entry in outcome.variables.items()} == real


CONF_FILES = {
    "plain": "NCCL_ALGO=Ring\nNCCL_IB_HCA==mlx5_0\n\nNCCL_PROTO=\nNCCL_NET=Socket",
    "shell": "export NCCL_ALGO=Ring\n NCCL_PROTO=LL\nNCCL_NET = IB\nNCCL_IB_TC\nNCCL_IB_SL=1\n",
    "values": 'NCCL_ALGO="Ring"\nNCCL_PROTO=LL # fast\nNCCL_TOPO_FILE=$HOME/x\nNCCL_NET= IB \n',
    "comments": "#NCCL_ALGO=Ring\n # NCCL_PROTO=LL\nNCCL_NET=IB\n",
    "repeated": "NCCL_ALGO=Ring\nNCCL_ALGO=Tree\n",
    "crlf": "NCCL_ALGO=Ring\r\nNCCL_PROTO=LL\r\r\nNCCL_NET=IB\r",
    "cr": "NCCL_ALGO=Ring\rNCCL_PROTO=LL\r",
    "bom": "\ufeffNCCL_ALGO=Ring\nNCCL_PROTO=LL\n",
    "nul": "NCCL_ALGO=Ri\0ng\nNCCL_PROTO=LL\n",
    "long value": f"NCCL_TOPO_FILE={'x' * 2000}\nNCCL_NET=IB\n",
    "long line": f"NCCL_TOPO_FILE={'x' * 4080}NCCL_ALGO=Tree\nNCCL_NET=IB\n",
}


@pytest.mark.parametrize("case", CONF_FILES)
def test_conf_lines(both, case):
    assert_same_settings(both({}, {"etc/nccl.conf": CONF_FILES[case]}))


@pytest.mark.parametrize(
    "env",
    [
        {},
        {"NCCL_CONF_FILE": "named.conf"},
        {"NCCL_CONF_FILE": "missing.conf"},
        {"NCCL_CONF_FILE": ""},
        {"NCCL_NET": "environment"},
        {"NCCL_NET": ""},
    ],
    ids=str,
)
def test_precedence(both, env):
    files = {
        "etc/nccl.conf": "NCCL_NET=etc\nNCCL_IB_SL=1\n",
        ".nccl.conf": "NCCL_NET=home\nNCCL_IB_TC=2\nNCCL_CONF_FILE=named.conf\n",
        "passwd-home/.nccl.conf": "NCCL_NET=passwd\nNCCL_IB_PKEY=3\n",
        "named.conf": "NCCL_NET=named\nNCCL_IB_TIMEOUT=4\n",
    }
    assert_same_settings(both(env, files))


NUMBERS = [
    "1",
    "true",
    "false",
    '"1"',
    "1 ",
    " 1",
    "1.5",
    "1M",
    "0x10",
    "010",
    "08",
    "+7",
    "9" * 20,
]


@pytest.mark.parametrize("text", NUMBERS)
def test_numbers(both, version, text):
    name = "NCCL_SOCKET_RCVBUF"
    if version < "2.27":
        pytest.skip("this release reads no number without a GPU")
    outcome = both({"NCCL_DEBUG": "INFO", name: text})
    logged = re.search(rf"{name} set by environment to (-?\d+)", outcome.log)
    assert logged or f"Invalid value {text} for {name}" in outcome.log
    assert outcome.variables[name]["parsed"] == (int(logged[1]) if logged else None)


@pytest.mark.parametrize("text", ["INFO", "info", "INFO ", "TRACE", "WARN", "DEBUG", "1", '"INFO"'])
def test_log_level(both, text):
    outcome = both({"NCCL_DEBUG": text})
    logs = outcome.variables["NCCL_DEBUG"]["parsed"] in ("INFO", "TRACE")
    assert logs == ("NCCL INFO" in outcome.log)


@pytest.mark.parametrize(
    "text", ["ENV", "init", "ALL", "^ENV", "^INIT", "INIT, ENV", "COLL,VERSION", "ENV,VERSION"]
)
def test_log_subsystems(both, text):
    outcome = both({"NCCL_DEBUG": "INFO", "NCCL_DEBUG_SUBSYS": text, "NCCL_SOCKET_IFNAME": "lo"})
    words = outcome.variables["NCCL_DEBUG_SUBSYS"]["parsed"].split(",")
    assert bool({"ENV", "ALL"} & set(words)) == ("IFNAME set by environment" in outcome.log)


@pytest.mark.parametrize("text", ["3", "0", "-1", "auto", "0x4", "010", "3 ", "true", "32", "300"])
def test_typed_parameters(both, text):
    names = ["NCCL_SET_THREAD_NAME", "NCCL_IB_ECE_ENABLE", "NCCL_IB_TC", "NCCL_IB_SL"]
    names += ["NCCL_IB_TIMEOUT", "NCCL_IB_RETRY_CNT", "NCCL_IB_GID_INDEX"]
    outcome = both(dict.fromkeys(names, text), typed=names)
    words = {"TRUE": 1, "FALSE": 0, "AUTO": None}
    typed = {name: value for name, value in outcome.nccl["typed"].items() if value is not None}
    if not typed:
        pytest.skip("this release has no typed parameters")
    real = {name: words[value] if value in words else int(value) for name, value in typed.items()}
    assert {name: outcome.variables[name]["parsed"] for name in real} == real


@pytest.mark.parametrize(
    "text",
    [
        "eth",
        "=eth1",
        "=eth",
        "^eth,lo",
        "^=lo,eth0",
        "x,eth1",
        "x, eth1",
        "eth*",
        "=^lo",
        '"lo"',
        "x",
    ],
)
def test_interface_filter(both, text):
    """Where NCCL finds no interface, some rule must say so; where it finds the one meant, none."""
    outcome = both(
        {"NCCL_DEBUG": "INFO", "NCCL_SOCKET_IFNAME": text, "INTERFACES": "eth0 eth1 ib0"}
    )
    alarms = outcome.alarms("NCCL_SOCKET_IFNAME")
    if re.search(r"Bootstrap ?: Using \w+:", outcome.log):
        assert alarms == (["value-invalid"] if text == "x" else [])
    else:
        assert alarms


def test_catalogue_against_the_names_in_the_file(commguard, version):
    """By the version alone, the catalogue must call unread just the names that the build lacks."""
    rodata = commguard.folder / "rodata"
    subprocess.run(
        ["objcopy", "-O", "binary", "-j", ".rodata", LIBRARIES[version], rodata], check=True
    )
    strings = {s.decode() for s in re.findall(rb"NCCL_[A-Z0-9_]+(?=\0)", rodata.read_bytes())}
    whole = {s.decode() for s in re.findall(rb"(?<=\0)NCCL_[A-Z0-9_]+(?=\0)", rodata.read_bytes())}
    files = (ROOT / "data/variables").glob("nccl-*.yaml")
    records = [record for file in files for record in yaml.safe_load(file.read_text())["variables"]]
    names = {record["name"] for record in records}
    assert whole <= names

    arguments = ["--no-host", "--set", f"nccl.version={version}"]
    settings = commguard.report("env", *arguments, env=dict.fromkeys(names, ""))
    read = {entry["name"] for entry in settings["variables"] if entry["library"]}
    # This one is compiled in only for profiling.
    assert read - {"NCCL_PROXY_PROFILE"} == names & strings
