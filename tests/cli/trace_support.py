"""The trace tests' programs, and short ways to run them."""

from support import BUILD, ROOT

DOUBLES = BUILD / "tests/trace"
SOURCES = ROOT / "tests/doubles/trace"
ACT = DOUBLES / "act"
RECORDER = BUILD / "lib/commguard/recorder-before-libasan.so"


def trace(commguard, *command, flags="", **options):
    return commguard.report("trace", "--no-host", *flags.split(), "--", *command, **options)


def act(commguard, script, **options):
    return trace(commguard, ACT, *script.split(), **options)


def compile_c(commguard, name, source, *flags):
    """A program or library in the test's folder, which may link to the doubles."""
    path = commguard.folder / name
    source = commguard.write(f"{name}.c", source)
    options = [f"-I{SOURCES}", f"-L{DOUBLES}", f"-Wl,-rpath,{DOUBLES}", *flags]
    result = commguard.spawn(["cc", "-O2", "-o", path, source, *options])
    assert result.returncode == 0, result.stderr
    return path


def ranks(*scripts):
    """A shell command that runs one `act` script for each rank, one after another."""
    return [
        "sh",
        "-c",
        "; ".join(
            f"RANK={rank} WORLD_SIZE={len(scripts)} {ACT} {script}"
            for rank, script in enumerate(scripts)
        ),
    ]
