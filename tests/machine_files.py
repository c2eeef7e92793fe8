"""Hosts for tests, as mappings from a path to its text that `|` joins."""

import subprocess

import pytest

UNSHARE = ["unshare", "--map-root-user"]


def pci(vendor, device, kind="120000", count=1, bus=0x10, **more):
    files = {"vendor": f"0x{vendor}", "device": f"0x{device}", "class": f"0x{kind}", **more}
    return {
        f"sys/bus/pci/devices/0000:{bus + i:02x}:00.0/{name}": text
        for i in range(count)
        for name, text in files.items()
    }


def nodes(*names):
    return {f"dev/{name}": "" for name in names}


def numbered(prefix, numbers):
    return nodes(*(f"{prefix}{number}" for number in numbers))


def interface(name, addresses=None, **more):
    files = {"mtu": "1500", **more} | ({} if addresses is None else {"addresses": addresses})
    return {f"sys/class/net/{name}/{key}": text for key, text in files.items()}


def port(hca, state="4: ACTIVE", layer="InfiniBand", gids=None, number=1):
    files = {"state": state, "link_layer": layer}
    for index, (gid, version) in (gids or {}).items():
        files |= {f"gids/{index}": gid, f"gid_attrs/types/{index}": version}
    return {f"sys/class/infiniband/{hca}/ports/{number}/{key}": text for key, text in files.items()}


def build(commguard, files, name="root"):
    """A path that ends in / is an empty folder."""
    root = commguard.folder / name
    root.mkdir(exist_ok=True)
    for path, text in files.items():
        if path.endswith("/"):
            (root / path).mkdir(parents=True, exist_ok=True)
        else:
            commguard.write(f"{name}/{path}", text + "\n" if isinstance(text, str) else text)
    return root


def stated(facts):
    return [word for fact in facts.split() for word in ("--set", fact)]


def check(commguard, files, facts="", env=None):
    return commguard.check("--sysroot", build(commguard, files), *stated(facts), env=env)


def need_namespaces():
    if subprocess.run([*UNSHARE, "--mount", "--net", "true"], capture_output=True).returncode:
        pytest.skip("namespaces are not allowed here")
