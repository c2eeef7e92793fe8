"""Checking a command line written as a shell would take it."""

import re
import shlex


def check(commguard, line, verb="check"):
    """Runs `commguard VERB --no-host` on a line of NAME=VALUE words and arguments."""
    words, env = shlex.split(line), {}
    while words and re.match(r"\w+=", words[0]):
        name, value = words.pop(0).split("=", 1)
        env[name] = value
    report = commguard.report(verb, "--no-host", *words, env=env)
    assert "errors" not in report
    return report


def job_facts(report, *names):
    return tuple(report["facts"].get(f"job.{name}") for name in names)
