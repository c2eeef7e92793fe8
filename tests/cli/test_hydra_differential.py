"""Composing and resolving configs, against hydra-core itself.

A site rule for each variable prints its value, so the report shows what commguard composed.
"""

import random

import pytest
import yaml
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

NAMES = [f"NCCL_PROBE_{letter}" for letter in "ABCDEF"]
RULES = [
    {
        "id": f"probe-{name[-1].lower()}",
        "severity": "note",
        "applies": "true",
        "when": f"set(env.{name})",
        "message": f"{name} [{{env.{name}}}]",
        "fix": "none",
    }
    for name in NAMES
]
SCALARS = [
    *("1", "010", "0x1F", "0b11", "1_000", "-3", "+4", "1:30", "09", "0o7", "1.0", "1.50", "1e-6"),
    *(
        "3e4",
        "1.5e+17",
        ".5",
        "-.5",
        "0.00001",
        "true",
        "Off",
        "yes",
        "y",
        "null",
        "~",
        "'1'",
        "eth0",
    ),
    *("'010'", "0,1,2,3", "60000-60050", "10.0.0.1", "${values.a}", "x${values.b}y${values.a}"),
    *("${values.items[1]}", "${values.items.0}", "${values.${values.key}}", "${ values.b }"),
    *("${values.near.up}", "${values.alias.up}", "${oc.env:GIVEN}", "${oc.env:GIVEN,other}"),
    *("${oc.env:MISSING,7}", "${oc.env:MISSING,'a,b'}", "${oc.env:MISSING,${values.a}}"),
]
HEADERS = ["# @package _global_\n", "\n#@package _global_\n# a\n", "# a\n# @package _global_\n"]
PRIMARY = """\
values:
  a: 12
  b: true
  key: a
  items: [x, 2.50]
  near: {up: '${..a}'}
  alias: ${.near}
experiment:
  task: {type: train}
"""


def envs(chance, path=""):
    """YAML that sets some of the variables below a dotted path."""
    keys = path.split(".") if path else []
    lines = [f"{'  ' * depth}{key}:" for depth, key in enumerate(keys)]
    for name in chance.sample(NAMES, chance.randint(1, 4)):
        lines.append(f"{'  ' * len(keys)}{name}: {chance.choice(SCALARS)}")
    return "\n".join(lines) + "\n"


def defaults(chance, entries, last=()):
    entries = chance.sample(entries, chance.randint(1, len(entries)))
    if chance.random() < 0.7:
        entries.insert(chance.randint(0, len(entries)), "_self_")
    return entries, "defaults:\n" + "".join(f"  - {entry}\n" for entry in [*entries, *last])


def generate(chance):
    """The files of a config tree, and overrides for it."""
    files = {"base": envs(chance, "experiment.envs"), "experiment/plain": envs(chance, "envs")}
    for option in "ab":
        files[f"site/{option}"] = chance.choice(HEADERS) + envs(chance, "experiment.envs")
        files[f"fabric/{option}"] = "# @package experiment.envs\n" + envs(chance)
        files[f"loose/{option}"] = envs(chance)
        files[f"shared/{option}"] = envs(chance)
        files[f"experiment/envs/{option}"] = envs(chance)
        nested = ["plain", f"envs: {chance.choice('ab')}", "/shared@envs: a"]
        files[f"experiment/{option}"] = defaults(chance, nested)[1] + envs(chance, "envs")
    files["tuned/a"] = "# @package _global_\ndefaults:\n  - override /fabric: b\n"
    entries = ["base", "site: [b, a]", "fabric: a", "loose@experiment.envs: a", "experiment: a"]
    chosen, text = defaults(chance, [*entries, "optional absent: a", "unused: null"])
    if "fabric: a" in chosen and chance.random() < 0.5:
        text += "  - tuned: a\n"
    files["config"] = (
        text + PRIMARY + "".join(f"  {line}\n" for line in envs(chance, "envs").splitlines())
    )
    possible = [
        f"++experiment.envs.{chance.choice(NAMES)}={chance.choice(['5', 'true', 'on', 'a'])}"
    ]
    possible += ["values.a=99", "values.items=[p,q]"]
    possible += ["fabric=b" if "fabric: a" in chosen else "+fabric=b"]
    possible += ["loose@experiment.envs=b"] * ("loose@experiment.envs: a" in chosen)
    possible += ["experiment=b"] * ("experiment: a" in chosen)
    return files, chance.sample(possible, chance.randint(0, 3))


@pytest.mark.filterwarnings("ignore:.*Defaults list is missing `_self_`")
@pytest.mark.parametrize("seed", range(100))
def test_the_same_variables_as_hydra(commguard, monkeypatch, seed):
    files, overrides = generate(random.Random(seed))
    for name, text in files.items():
        commguard.write(f"conf/{name}.yaml", text)
    monkeypatch.setenv("GIVEN", "here")
    with initialize_config_dir(str(commguard.folder / "conf"), version_base=None):
        expected = OmegaConf.to_container(
            compose("config", overrides).experiment.envs, resolve=True
        )

    rules = commguard.write("rules.yaml", yaml.safe_dump({"schema": 1, "rules": RULES}))
    arguments = [word for override in overrides for word in ("--arg", override)]
    report = commguard.check(
        "conf/config.yaml", "--rules", rules, "--env", "GIVEN=here", *arguments
    )
    found = [
        f["message"].split("]")[0] for f in report.findings() if f["rule"].startswith("probe-")
    ]
    assert sorted(found) == [f"{name} [{value}" for name, value in sorted(expected.items())]
