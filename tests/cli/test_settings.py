"""Finding the library, reading its conf files, and the `env` verb."""

import os
import struct
import subprocess

import pytest

FILLER = [f"NCCL_FILLER_{number}" for number in range(60)]


def shared_object(commguard, path, *strings, options=()):
    """A stand-in that holds the strings of a libnccl, and ends any process that loads it."""
    texts = "".join(f'"{text}",' for text in strings)
    source = f"""const char *strings[] = {{{texts} 0}};
        __attribute__((constructor)) static void trap(void) {{ __builtin_trap(); }}"""
    file = commguard.write(path, "")
    command = ["cc", "-shared", "-fPIC", "-nostdlib", "-xc", "-", "-o", file, *options]
    subprocess.run(command, input=source, text=True, check=True)
    return file


def libnccl(commguard, folder, version, *names):
    return shared_object(
        commguard, f"{folder}/libnccl.so.2", f"NCCL version {version}+cuda13.0", *names
    )


def settings(commguard, *arguments, **env):
    commguard.write("root/etc/passwd", f"me:x:{os.getuid()}:0::/home/passwd:/bin/sh\n")
    report = commguard.report(
        "env", "--sysroot", "root", *arguments, env={"HOME": "/home/me", **env}
    )
    assert report.status == 0, report.stderr
    report.named = {variable["name"]: variable for variable in report["variables"]}
    return report


def test_order_of_the_search(commguard):
    libnccl(commguard, "root/usr/lib/x86_64-linux-gnu", "2.20.5")
    libnccl(commguard, "root/venv/lib/python3.12/site-packages/nvidia/nccl/lib", "2.21.5")
    libnccl(commguard, "root/conda/lib", "2.22.3")
    libnccl(commguard, "root/opt/path", "2.23.4")
    libnccl(commguard, "root/opt/preload", "2.24.3")
    commguard.write("root/venv/bin/python3", "")

    def version(*arguments, **env):
        return settings(commguard, *arguments, **env)["facts"]["nccl.version"]

    assert version() == "2.20.5"
    assert version(VIRTUAL_ENV="/venv") == version(PATH="/none:/venv/bin") == "2.21.5"
    assert version(CONDA_PREFIX="/conda") == "2.22.3"
    assert version(VIRTUAL_ENV="/venv", LD_LIBRARY_PATH="/none::/opt/path") == "2.23.4"
    assert version("--set", "nccl.path=/opt/preload/libnccl.so.2", VIRTUAL_ENV="/venv") == "2.24.3"
    assert version("--set", "nccl.version=2.30.7") == "2.30.7"


def python_with_nccl(commguard, prefix, version, release="3.12", lib="lib"):
    commguard.write(f"root/{prefix}/bin/python", "")
    folder = f"root/{prefix}/{lib}/python{release}/site-packages/nvidia/nccl/lib"
    libnccl(commguard, folder, version)


def found(commguard, *command, **env):
    report = commguard.check("--sysroot", "root", *(["--", *command] if command else []), env=env)
    return report["facts"].get("nccl.version")


def test_pyenv_shims(commguard):
    python_with_nccl(commguard, "pyenv/versions/3.11.9", "2.21.5")
    python_with_nccl(commguard, "pyenv/versions/3.12.9", "2.22.3")
    python_with_nccl(commguard, "pyenv/versions/3.12.10", "2.23.4")
    python_with_nccl(commguard, "usr", "2.20.5")
    commguard.write("root/pyenv/shims/python", "")
    commguard.write("root/project/.python-version", "# pinned\r\n3.12.9\r\n")

    def version(**env):
        return found(commguard, PATH="/pyenv/shims/:/usr/bin", **env)

    assert version() == version(PYENV_VERSION="system") == "2.20.5"
    commguard.write("root/pyenv/version", "3.11.9\n")
    assert version() == "2.21.5"
    assert version(PWD="/project/src") == "2.22.3"
    assert version(PWD="/project", PYENV_VERSION="3.12:3.11.9") == "2.23.4"


def test_environments_that_a_wrapper_chooses(commguard):
    libnccl(commguard, "root/usr/lib", "2.20.5")
    python_with_nccl(commguard, "conda", "2.21.5")
    python_with_nccl(commguard, "conda/envs/train", "2.22.3")
    python_with_nccl(commguard, "project/.venv", "2.23.4", lib="lib64")
    env = {"CONDA_PREFIX": "/conda", "CONDA_EXE": "/conda/bin/conda", "PWD": "/project/src"}
    for wrapper, version in {
        "conda run -n train": "2.22.3",
        "conda run --prefix=/conda/envs/train": "2.22.3",
        "conda run -n elsewhere": None,
        "uv run": "2.23.4",
        "uv run --active": "2.21.5",
    }.items():
        assert found(commguard, *wrapper.split(), "python", "train.py", **env) == version, wrapper


def test_packages_that_an_environment_shares(commguard):
    python_with_nccl(commguard, "base", "2.22.3")
    python_with_nccl(commguard, "home/.local", "2.20.5", release="3.8")
    commguard.write("root/venv/bin/python", "")
    assert found(commguard, PATH="/base/bin", HOME="/home") == "2.22.3"
    for shares, version in [("false", None), ("true", "2.22.3")]:
        config = f"home = /base/bin\ninclude-system-site-packages = {shares}\n"
        commguard.write("root/venv/pyvenv.cfg", config)
        assert found(commguard, PATH="/venv/bin", CONDA_PREFIX="/base") == version
    python_with_nccl(commguard, "home/.local", "2.23.4")
    assert found(commguard, PATH="/base/bin", HOME="/home") == "2.23.4"


def test_other_places_for_the_version(commguard):
    source = 'char v[] = "NCCL version 2.40.1 compiled with CUDA 14", n[] = "NCCL_DEBUGS";'
    file = commguard.write("root/usr/lib/libnccl.so.2", "")
    assert commguard.spawn(["cc", "-shared", "-xc", "-", "-o", file], input=source).returncode == 0
    report = commguard.check("--sysroot", "root", env={"NCCL_DEBUGS": "1"})
    assert (report["facts"]["nccl.version"], report.findings()) == ("2.40.1", [])


def test_the_commands_own_python(commguard):
    libnccl(commguard, "root/usr/lib", "2.20.5")
    libnccl(commguard, "root/venv/lib/python3.12/site-packages/nvidia/nccl/lib", "2.21.5")
    commguard.write("root/venv/bin/python3", "")
    report = commguard.check("--sysroot", "root", "--", "/venv/bin/torchrun", "train.py")
    assert report["facts"]["nccl.version"] == "2.21.5"


def test_preload_comes_first(commguard):
    libnccl(commguard, "root/usr/lib", "2.20.5")
    libnccl(commguard, "root/opt/preload", "2.24.3")
    command = ["env", "LD_PRELOAD=/opt/preload/libnccl.so.2", "torchrun", "train.py"]
    assert commguard.check("--sysroot", "root", "--", *command)["facts"]["nccl.version"] == "2.24.3"


@pytest.mark.parametrize(("tags", "version"), [("disable", "2.21.5"), ("enable", "2.23.4")])
def test_torchs_rpath_beats_the_library_path(commguard, tags, version):
    packages = "root/venv/lib/python3.12/site-packages"
    libnccl(commguard, f"{packages}/nvidia/nccl/lib", "2.21.5")
    libnccl(commguard, "root/opt/path", "2.23.4")
    options = [f"-Wl,--{tags}-new-dtags,-rpath,$ORIGIN/../../nvidia/nccl/lib"]
    shared_object(commguard, f"{packages}/torch/lib/libtorch_cuda.so", options=options)
    env = {"VIRTUAL_ENV": "/venv", "LD_LIBRARY_PATH": "/opt/path"}
    report = settings(commguard, "--set", "job.framework=torch", **env)
    assert report["facts"]["nccl.version"] == version


def test_loader_cache(commguard):
    libnccl(commguard, "root/odd", "2.26.2")
    header = b"glibc-ld.so.cache1.1" + struct.pack("=I24x", 1)
    entry = struct.pack("=III12x", 0x303, 77, 72)
    commguard.write("root/etc/ld.so.cache", header + entry + b"/odd/libnccl.so.2\0")
    assert settings(commguard)["facts"]["nccl.path"] == "/odd/libnccl.so.2"


def test_a_library_newer_than_the_catalogue(commguard):
    libnccl(commguard, "root/usr/lib", "2.40.1", "NCCL_SOCKET_IFNAMES", "NCCL_WARP_DRIVE", *FILLER)
    names = [
        "NCCL_SOCKET_IFNAMES",
        "NCCL_WARP_DRIVE",
        "NCCL_WARP_DRIV",
        "NCCL_CROSS_NIC",
        "NCCL_TIMEOUT",
    ]
    report = commguard.check("--sysroot", "root", env=dict.fromkeys(names, "1"))
    assert {finding["variable"]: finding["rule"] for finding in report.findings()} == {
        "NCCL_WARP_DRIV": "variable-misspelt",
        "NCCL_CROSS_NIC": "variable-unread",
        "NCCL_TIMEOUT": "variable-unread",
    }


def test_strings_across_the_whole_section(commguard):
    names = [f"NCCL_NUMBER_{number}_OF_MANY_MORE_THAN_ONE_WINDOW" for number in range(2000)]
    shared_object(
        commguard,
        "root/usr/lib/libnccl.so.2",
        "needs NCCL version 2.19 or later",
        *names,
        "NCCL version 2.40.1+cuda14.0",
    )
    report = commguard.check("--sysroot", "root", env=dict.fromkeys(names, "1"))
    assert (report["facts"]["nccl.version"], report.findings()) == ("2.40.1", [])


def test_broken_libraries(commguard):
    file = libnccl(commguard, "root/usr/lib", "2.28.9")
    whole = file.read_bytes()
    for content in (b"", b"text", whole[:64], whole[: len(whole) // 2], whole[:40] + b"\xff" * 999):
        file.write_bytes(content)
        assert "nccl.version" not in settings(commguard)["facts"]
    file.unlink()
    os.mkfifo(file)
    assert "nccl.path" not in settings(commguard)["facts"]


def test_version_from_the_links_target(commguard):
    target = commguard.write("root/usr/lib/libnccl.so.2.17.1", "")
    target.with_name("libnccl.so.2").symlink_to(target.name)
    assert settings(commguard)["facts"]["nccl.version"] == "2.17.1"


@pytest.fixture
def conf_files(commguard):
    for name in ("nccl", "rccl"):
        for path in (f"etc/{name}.conf", f"home/me/.{name}.conf", f"home/passwd/.{name}.conf"):
            commguard.write(f"root/{path}", f"# A comment\nNCCL_NET={path}\n")
    commguard.write("named.conf", "NCCL_NET=named\n")


@pytest.mark.parametrize(
    ("fact", "env", "values"),
    [
        ("nccl.version=2.30.3", {}, ["home/me/.nccl.conf", "etc/nccl.conf"]),
        ("nccl.version=2.29.7", {}, ["home/passwd/.nccl.conf", "etc/nccl.conf"]),
        ("nccl.version=2.23.4", {"NCCL_CONF_FILE": "named.conf"}, ["named", "etc/nccl.conf"]),
        (
            "nccl.version=2.22.3",
            {"NCCL_CONF_FILE": "named.conf"},
            ["home/passwd/.nccl.conf", "etc/nccl.conf"],
        ),
        ("platform=cuda", {"NCCL_CONF_FILE": "/dev/null"}, ["etc/nccl.conf"]),
        ("platform=cuda", {"NCCL_NET": ""}, ["", "home/me/.nccl.conf", "etc/nccl.conf"]),
        ("platform=rocm", {}, ["home/me/.rccl.conf", "etc/rccl.conf"]),
        ("platform=ascend", {"NCCL_NET": "IB"}, ["IB"]),
    ],
)
def test_precedence(commguard, conf_files, fact, env, values):
    variable = settings(commguard, "--set", fact, **env).named["NCCL_NET"]
    assert [entry["value"] for entry in [variable, *variable["shadows"]]] == values


def test_rccl_is_found_on_rocm(commguard):
    libnccl(commguard, "root/usr/lib", "2.28.9")
    shared_object(commguard, "root/opt/rocm/lib/librccl.so.1", "RCCL version : 2.21.5")
    assert settings(commguard, "--set", "platform=rocm")["facts"]["nccl.version"] == "2.21.5"


def test_no_host_reads_only_the_named_file(commguard):
    commguard.write(".nccl.conf", "NCCL_NET=home\n")
    assert commguard.report("env", "--no-host") == {"schema": 1, "facts": {}, "variables": []}


def test_env(commguard):
    commguard.write(
        "a.conf", "NCCL_DEBUG=WARN\nNCCL_IB_TC=0x60\nexport NCCL_NET=IB\nHF_TOKEN=hunter2\n"
    )
    secrets = ["AWS_SECRET_ACCESS_KEY", "NCCL_API_TOKEN", "TORCH_NCCL_ENCRYPTION_PSK", "CUDA_HOME"]
    env = {"NCCL_CONF_FILE": "a.conf", "NCCL_DEBUG": "info", **dict.fromkeys(secrets, "hunter2")}
    arguments = ["--no-host", "--set", "nccl.version=2.28.9"]
    _, debug, traffic_class = commguard.report("env", *arguments, env=env)["variables"]
    assert debug == {
        "name": "NCCL_DEBUG",
        "value": "info",
        "origin": "environment",
        "library": "nccl",
        "parsed": "INFO",
        "remarks": [],
        "shadows": [{"value": "WARN", "origin": "file", "location": {"file": "a.conf", "line": 1}}],
    }
    assert (traffic_class["origin"], traffic_class["parsed"]) == ("file", 96)
    assert traffic_class["location"] == {"file": "a.conf", "line": 2}
    assert commguard.run("env", *arguments, env=env).stdout.splitlines() == [
        "NCCL 2.28.9 (stated)",
        "NCCL_CONF_FILE=a.conf  environment",
        "NCCL_DEBUG=info        environment",
        "  is read as INFO",
        "  shadows WARN (a.conf:1)",
        "NCCL_IB_TC=0x60        a.conf:2",
        "  is read as 96",
        "a.conf:3 does not set NCCL_NET; `commguard check` says why",
    ]
    assert "hunter2" not in commguard.run("check", *arguments, "--verbose", env=env).stdout


@pytest.mark.parametrize("arguments", [["--format", "sarif"], ["FILE"], ["--set", "nothing=1"]])
def test_env_usage(commguard, arguments):
    result = commguard.run("env", *arguments)
    assert (result.returncode, result.stdout) == (2, "") and result.stderr


@pytest.mark.parametrize(
    ("content", "severity", "words"),
    [
        ("export NCCL_DEBUG=INFO", "warning", "shell"),
        ("  NCCL_DEBUG=INFO", "warning", "blanks"),
        ("NCCL_DEBUG = INFO", "warning", "blanks"),
        ("NCCL_DEBUG: INFO", "warning", "no ="),
        ('NCCL_DEBUG="INFO"', "warning", "quotes"),
        ("NCCL_DEBUG=INFO # loud", "warning", "comment"),
        ("NCCL_DEBUG=INFO\r\n", "warning", "carriage return"),
        ("# A comment\rNCCL_DEBUG=INFO\r", "warning", "does not end a line"),
        ("NCCL_DEBUG=INFO;", "warning", "semicolon"),
        ("NCCL_DEBUG=${LEVEL}", "warning", "expanded"),
        ("\ufeffNCCL_DEBUG=INFO", "warning", "byte-order"),
        ("NCCL_DEBUG=INFO".encode("utf-16"), "warning", "UTF-16"),
        ("NCCL_DEBUG=WARN\nNCCL_DEBUG=INFO", "warning", "first line wins"),
        ("NCCL_TOPO_FILE=" + "x" * 2000, "warning", "1023"),
        ("CUDA_VISIBLE_DEVICES=0", "warning", "too late"),
        ("NCCL_IB_TIMEOUT=22 # large fabric", "note", "no harm"),
    ],
)
def test_conf_syntax(commguard, content, severity, words):
    commguard.write("nccl.conf", content)
    (finding,) = commguard.check("--set", "nccl.version=2.28.9", "nccl.conf").findings()
    assert (finding["rule"], finding["severity"]) == ("conf-syntax", severity)
    assert words in finding["message"]
    assert finding["location"]["file"] == "nccl.conf"


def test_a_sound_conf_file(commguard):
    lines = [
        "# a=b",
        "  # NCCL_X=1",
        "",
        "NCCL_SOCKET_IFNAME==eth0",
        "NCCL_IB_TC=96\r",
        "NCCL_IB_TC=0x60",
    ]
    lines += ["NCCL_DEBUG_TIMESTAMP_FORMAT=[%T] ", "MY_OWN = 1", "NCCL_ALGO="]
    commguard.write("site.conf", "\n".join(lines))
    report = commguard.check("--set", "nccl.version=2.28.9", "site.conf")
    assert (report.status, report.findings()) == (0, [])


def test_carriage_returns_by_version(commguard):
    commguard.write("nccl.conf", "NCCL_DEBUG=INFO\r\n")
    assert commguard.check("--set", "nccl.version=2.30.3", "nccl.conf").findings() == []
    report = commguard.check("nccl.conf")
    assert (report.findings(), report.unchecked["conf-syntax"]) == ([], ["nccl.version"])


def test_names_and_values_in_a_conf_file(commguard):
    content = (
        '# commguard: set nccl.version=2.28.9\nNCCL_DEBGU=1\nNCCL_ALGO="Ring"\nNCCL_DEBUG=ERROR\n'
    )
    for name, lines in (("nccl.conf", [3, 4]), ("rccl.conf", [3])):
        report = commguard.check(commguard.write(name, content))
        assert report.finding("variable-misspelt")["location"]["line"] == 2
        assert [f["location"]["line"] for f in report.findings("value-invalid")] == lines
        assert report.status == 1


def test_a_conf_file_that_a_script_writes(commguard):
    script = (
        "#!/bin/bash\ncat >/etc/nccl.conf <<EOF\nexport NCCL_DEBUG=INFO\nEOF\ntorchrun train.py\n"
    )
    finding = commguard.check(commguard.write("job.sh", script)).finding("conf-syntax")
    assert finding["location"]["line"] == 3


def test_conf_preempted(commguard, conf_files):
    def check(value):
        return commguard.check("--sysroot", "root", env={"NCCL_NET": value, "HOME": "/none"})

    finding = check("IB").finding("conf-preempted")
    assert (finding["severity"], finding["location"]["line"]) == ("note", 2)
    assert check("etc/nccl.conf").findings() == []


def test_conf_files_that_are_not_read(commguard):
    commguard.write("root/etc/passwd", f"me:x:{os.getuid()}:0::/root:/bin/sh\n")
    commguard.write("root/home/me/.nccl.conf", "NCCL_DEBUG=INFO\n")
    arguments = ["--sysroot", "root", "--set", "nccl.version=2.28.9"]
    report = commguard.check(*arguments, env={"HOME": "/home/me"})
    assert "password database" in report.finding("conf-unread")["message"]
    assert "password database" in commguard.run("env", *arguments, env={"HOME": "/home/me"}).stdout

    report = commguard.check(*arguments, env={"NCCL_CONF_FILE": "missing.conf"})
    assert report.rules == {"value-invalid": "warning"}

    os.mkfifo(commguard.folder / "pipe")
    assert commguard.check(*arguments, env={"NCCL_CONF_FILE": "pipe"}).rules == {
        "conf-unread": "note"
    }
