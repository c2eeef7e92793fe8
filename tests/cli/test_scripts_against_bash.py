"""The words and variables that the evaluator recovers equal what a launcher gets under bash."""

import json
import os
import re

import pytest
from script_generator import Generator
from support import BUILD, DATA

ARGUMENTS = ["one", "two words", "-x", "--tp", "4"]
GENERATED = int(os.environ.get("COMMGUARD_GENERATED_SCRIPTS", "150"))
BATCH = 25
PARTS = re.split(r"^== (.*)\n", (DATA / "scripts/against-bash.txt").read_text(), flags=re.M)
WRITTEN = dict(zip(PARTS[1::2], PARTS[2::2]))

# The stand-in launcher. NULs end its fields: the count, the words, the variables, an empty one.
RECORDER = """#!/bin/bash
{ printf '%s\\0' $# "$@"; env -0; printf '\\0'; } >> "$HOME/launches"
"""
SHELLS_OWN = {"PWD", "OLDPWD", "SHLVL", "_"}


def under_bash(commguard):
    commguard.write("bin/torchrun", RECORDER).chmod(0o755)
    record = commguard.write("launches", "")
    path = {"PATH": f"{commguard.folder}/bin:/usr/bin:/bin"}
    result = commguard.spawn(["bash", "-O", "extglob", "job.sh", *ARGUMENTS], env=path)
    assert "syntax error" not in result.stderr, result.stderr
    given = SHELLS_OWN | set(commguard.environment())
    fields = iter(record.read_text().split("\0")[:-1])
    launches = []
    for count in fields:
        argv = ["torchrun", *(next(fields) for _ in range(int(count)))]
        pairs = (field.split("=", 1) for field in iter(fields.__next__, ""))
        env = {k: v for k, v in pairs if k not in given and not k.startswith("BASH_FUNC_")}
        launches.append({"argv": argv, "env": env})
    return launches


def recovered(commguard):
    result = commguard.spawn([BUILD / "tests/script_launches", "job.sh", *ARGUMENTS])
    assert result.returncode == 0, result.stderr
    launches = [json.loads(line) for line in result.stdout.splitlines()]
    return [
        {"argv": one["argv"], "env": {k: v for k, v in one["env"].items() if k not in SHELLS_OWN}}
        for one in launches
    ]


def compare(commguard, script):
    commguard.write("job.sh", script)
    # The evaluator goes first, so that it cannot profit from files that bash wrote.
    ours, theirs = recovered(commguard), under_bash(commguard)
    assert theirs
    assert ours == theirs, script


@pytest.mark.parametrize("name", WRITTEN)
def test_written_script(commguard, name):
    compare(commguard, "#!/bin/bash\n" + WRITTEN[name])


@pytest.mark.parametrize("first", range(0, GENERATED, BATCH))
def test_generated_scripts(commguard, first):
    for seed in range(first, first + BATCH):
        compare(commguard, Generator(seed).script())


@pytest.mark.parametrize("first", range(0, GENERATED // 3, BATCH))
def test_what_is_known_after_undecided_branches_holds_on_every_path(commguard, first):
    known = 0
    for seed in range(first, first + BATCH):
        script = Generator(seed, undecided=True).script() + "export A B C D N M\ntorchrun last\n"
        commguard.write("job.sh", script)
        ours = {k: v for k, v in recovered(commguard)[-1]["env"].items() if v is not None}
        known += len(ours)
        for answers in (0, 0b10110010, 0b01101101, 0b11111111):
            probe = f"probe() {{ (({answers} >> TURN++ % 8 & 1)); }}"
            last_only = "torchrun() { [ $1 != last ] || command torchrun; }"
            commguard.write("job.sh", f"{probe}; {last_only}\n{script}")
            [theirs] = under_bash(commguard)
            assert ours.items() <= theirs["env"].items(), script
    assert known > BATCH
