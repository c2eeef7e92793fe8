"""The interface that commguard predicts, against the one that real NCCL builds and Gloo take, in
network namespaces with no way out."""

import json
from pathlib import Path

import pytest
from machine_files import UNSHARE, need_namespaces
from support import CACHE, COMMAND, LARGE_PYTHON

LIBRARIES = {path.parent.name: path for path in sorted(CACHE.glob("libnccl/*/libnccl.so.2"))}
ORACLE = Path(__file__).with_name("interface_oracle.py")

# add NAME ADDRESS [down]. Nothing gets a link-local address unasked, so the case decides them all.
SETUP = """
set -e
add() {
    ip link add "$1" type veth peer name "p$((++count))"
    ip link set "$1" addrgenmode none
    ip link set "p$count" addrgenmode none
    [ "$2" = - ] || ip address add "$2" dev "$1" $([[ $2 = *:* ]] && echo nodad)
    ip link set "$1" up
    [ -z "$3" ] || return 0
    ip link set "p$count" up
    until ip link show "$1" | grep -q 'state UP'; do sleep 0.01; done
}
ip link set lo up
"""
HOSTS = {
    "loopback": "",
    "bridges": "add virbr0 192.0.2.1/28; add docker0 192.0.2.17/28",
    "server": """
        add six0 2001:db8::1/64; add docker0 192.0.2.1/28; add eth10 192.0.2.17/28
        add eth1 192.0.2.33/28; add eth2 -; add eth3 192.0.2.49/28 down
        ip address add 192.0.2.65/28 dev eth1 label eth1:a
    """,
    "infiniband": "add eth0 192.0.2.1/28; add ib0 192.0.2.17/28 down; add ibs1 2001:db8::1/64",
}
FILTERS = "eth eth1 =eth1 =eth eth1,eth10 eth2 eth3 ^eth ^=eth10,lo,docker0 ^lo,docker,eth six lo e"
FILTERS += " ETH1 eth* eth1:a ,eth1 nope,docker =^eth1 ^, ib ^lo,docker,eth,six,ib,virbr"


def compare(commguard, host, library, cases):
    need_namespaces()
    script = f'{SETUP}{HOSTS[host]}\nexec "$@"'
    oracle = [LARGE_PYTHON, ORACLE, COMMAND, library, json.dumps(cases)]
    result = commguard.spawn([*UNSHARE, "--net", "bash", "-c", script, "-", *oracle], timeout=600)
    assert result.returncode == 0, result.stderr
    return json.loads((commguard.folder / "results.json").read_text())


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("version", LIBRARIES)
def test_nccl(commguard, version, host):
    cases = [{}, {"NCCL_SOCKET_FAMILY": "AF_INET"}]
    if host in ("server", "infiniband"):
        cases += [{"NCCL_SOCKET_IFNAME": text} for text in [*FILTERS.split(), "", " eth1"]]
        for text in ("eth", "^docker", "lo"):
            cases.append({"NCCL_SOCKET_IFNAME": text, "NCCL_SOCKET_FAMILY": "AF_INET6"})
    for result in compare(commguard, host, LIBRARIES[version], cases):
        assert result["predicted"] == result["used"], result
        assert ("interface-missing" in result["errors"]) == (not result["used"]), result


def test_gloo(commguard):
    names = [
        "eth1",
        "eth",
        "eth1,eth10",
        "eth1,nope",
        "eth2",
        "eth3",
        "six0",
        "eth1:a",
        "lo",
        "^lo",
        "=eth1",
        "eth1,",
    ]
    cases = [{"GLOO_SOCKET_IFNAME": name} for name in names]
    results = compare(commguard, "server", "gloo", cases)
    assert {result["started"] for result in results} == {True, False}
    for result in results:
        assert bool(result["errors"]) != result["started"], result
