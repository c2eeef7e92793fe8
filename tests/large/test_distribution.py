"""Wheels, sdists, git installs and the portable tarballs, each used outside the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from support import CACHE, ROOT

# Sets a variable after a stand-in for NCCL has cached it.
LATE_LIBRARY = """
#include <stdlib.h>
int ncclGetUniqueId(void *id) { return getenv("NCCL_GRAPH_REGISTER") == id ? 0 : 1; }
"""
LATE_PROGRAM = """
#include <stdlib.h>
int ncclGetUniqueId(void *id);
int main(void) { return ncclGetUniqueId(0) || setenv("NCCL_GRAPH_REGISTER", "0", 1); }
"""
JOBS = str(os.cpu_count())
# These builds test the packaging, not the optimiser.
QUICK = {"SKBUILD_CMAKE_BUILD_TYPE": "None", "CMAKE_BUILD_PARALLEL_LEVEL": JOBS}


def succeed(*argv, **options):
    result = subprocess.run(argv, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


def binaries(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return [path for path in paths if path.read_bytes()[:4] == b"\x7fELF"]


def assert_needs_only_glibc(paths):
    assert len(paths) >= 3
    for path in paths:
        needed = set(re.findall(r"NEEDED.*\[(.*?)[.-]", succeed("readelf", "-d", path)))
        assert needed <= {"libc", "libm", "libdl", "libpthread", "librt", "ld"}, path


def build_late_job(commguard, compiler="cc"):
    commguard.write("nccl.c", LATE_LIBRARY)
    commguard.write("job.c", LATE_PROGRAM)
    script = f"""{compiler} -shared -fPIC nccl.c -o libnccl.so.2
        {compiler} job.c ./libnccl.so.2 -o job"""
    succeed("bash", "-ec", script, cwd=commguard.folder)


def findings(commguard, *argv):
    result = commguard.spawn([*argv[:-1], *argv[-1]])
    assert result.returncode == 1, result.stderr
    return re.findall(r"^error\[(.*?)\]", result.stdout + result.stderr, re.M)


@pytest.mark.parametrize("source", ["sdist", "wheel", "git"])
def test_pip_install(commguard, source):
    folder, env = commguard.folder, {**os.environ, **QUICK}
    if source == "git":
        requirement = f"git+file://{ROOT}"
    else:
        succeed(sys.executable, "-m", "build", f"--{source}", "-o", folder / "dist", ROOT, env=env)
        (requirement,) = (folder / "dist").iterdir()
    succeed(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    python, command = folder / "venv/bin/python", folder / "venv/bin/commguard"
    succeed(sys.executable, "-m", "pip", "--python", python, "install", requirement, env=env)

    assert_needs_only_glibc([p for p in binaries(folder / "venv") if "python" not in p.name])
    assert findings(commguard, command, ["check", ROOT / "examples/faulty"]) == ["world-size"]
    build_late_job(commguard)
    assert findings(commguard, command, ["trace", "--", "./job"]) == ["set-after-read"]
    program = "import commguard; print(commguard.platform({'device': 'H100'}).arch)"
    assert commguard.spawn([python, "-c", program]).stdout == "9\n"
    if source == "wheel":
        assert commguard.spawn([command, "build-mpi"]).returncode == 0
        assert commguard.spawn([command, "probe", "--backend", "mpi"]).returncode == 0


@pytest.mark.skipif(not shutil.which("micromamba"), reason="glibc 2.17 comes through micromamba")
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_tarball_on_glibc_2_17(commguard, processor):
    """Everything runs under qemu-user, on the old glibc's own loader and libraries."""
    tarball = succeed("tools/dist.sh", processor, cwd=ROOT).split()[-1]
    succeed("tar", "-xzf", ROOT / tarball, "-C", commguard.folder)
    (prefix,) = commguard.folder.glob("commguard-*")
    assert_needs_only_glibc(binaries(prefix))
    for path in binaries(prefix):
        assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", succeed("readelf", "-V", path)))) <= 17

    portable = CACHE / "portable" / processor
    (sysroot,) = portable.glob("glibc/*/sysroot")
    path = f"LD_LIBRARY_PATH={sysroot}/lib64"
    qemu = [f"qemu-{processor}", "-L", sysroot, "-E", path]
    command = [*qemu, prefix / "bin/commguard"]
    assert findings(commguard, *command, ["check", ROOT / "examples/faulty"]) == ["world-size"]

    build_late_job(
        commguard, f"{processor}-linux-gnu-gcc -B{sysroot}/usr/lib64 --sysroot={sysroot}"
    )
    variables = commguard.spawn([*command, "trace", "--dir", "record", "--print-env"]).stdout
    switches = [word for line in variables.splitlines() for word in ("-E", line)]
    assert commguard.spawn([*qemu, *switches, "./job"]).returncode == 0
    assert findings(commguard, *command, ["check", "record"]) == ["set-after-read"]
    if processor == "aarch64":
        run_unit_tests_on_arm(portable)


def run_unit_tests_on_arm(portable):
    """On the distribution's glibc, which its cmocka needs."""
    build, options = "build-aarch64", {"cwd": ROOT}
    options["env"] = {**os.environ, "COMMGUARD_PORTABLE": str(portable)}
    libraries = portable / "libraries/usr/lib/aarch64-linux-gnu"
    emulator = f"qemu-aarch64;-L;/usr/aarch64-linux-gnu;-E;LD_LIBRARY_PATH={libraries}"
    switches = ["-DCOMMGUARD_TESTS=ON", f"-DCMAKE_CROSSCOMPILING_EMULATOR={emulator}"]
    try:
        succeed("cmake", *switches, build, **options)
        succeed("cmake", "--build", build, "-j", JOBS, "--target", "unit_tests", **options)
        succeed("ctest", "--test-dir", build, "--no-tests=error", "--output-on-failure", **options)
    finally:
        succeed("cmake", "-DCOMMGUARD_TESTS=OFF", build, **options)
