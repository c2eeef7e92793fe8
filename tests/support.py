"""Running the built command from tests, in a clean environment."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("COMMGUARD_BUILD", ROOT / "build"))
CACHE = Path(os.environ.get("COMMGUARD_CACHE", Path.home() / ".cache/commguard"))
COMMAND = BUILD / "bin/commguard"
MACHINES = ROOT / "tests/machines"
DATA = ROOT / "tests/data"
LARGE_PYTHON = CACHE / "large/bin/python"
SANITIZED = "COMMGUARD_SANITIZE:STRING=address" in (BUILD / "CMakeCache.txt").read_text()
SANITIZER_STATUS = 99


class Report(dict):
    """A JSON report, with the process that gave it."""

    status = None
    stderr = ""

    def findings(self, rule=None):
        return [f for f in self["findings"] if rule in (None, f["rule"])]

    def finding(self, rule):
        found = self.findings(rule)
        assert len(found) == 1, self["findings"]
        return found[0]

    @property
    def rules(self):
        """The severity of each rule that fired, at its worst."""
        return {f["rule"]: f["severity"] for f in reversed(self["findings"])}

    @property
    def alarms(self):
        """The errors and warnings; a healthy job has none."""
        return [f for f in self["findings"] if f["severity"] != "note"]

    @property
    def unchecked(self):
        return {entry["rule"]: entry["missing"] for entry in self["unchecked"]}


class Commguard:
    """Runs the command in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def environment(self, extra=None):
        return {
            "PATH": f"{COMMAND.parent}:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin",
            "HOME": str(self.folder),
            "TMPDIR": str(self.folder),
            "BUILD": str(BUILD),
            "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
            "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}:print_stacktrace=1",
            **(extra or {}),
        }

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def spawn(self, argv, env=None, cwd=None, input="", timeout=120):
        """Any program, to its end. Output is text; stray bytes survive as surrogates."""
        result = subprocess.run(
            argv,
            env=self.environment(env),
            cwd=cwd or self.folder,
            input=input,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=timeout,
        )
        assert "Sanitizer" not in result.stderr, result.stderr
        return result

    def run(self, *arguments, **options):
        words = [word if isinstance(word, bytes) else str(word) for word in arguments]
        return self.spawn([COMMAND, *words], **options)

    def report(self, verb, *arguments, **options):
        """A verb's JSON report."""
        path = self.folder / ".report.json"
        path.unlink(missing_ok=True)
        result = self.run(verb, "--format", "json", "--output", path, *arguments, **options)
        assert path.exists(), result.stderr
        report = Report(json.loads(path.read_text(encoding="utf-8")))
        report.status, report.stdout = result.returncode, result.stdout
        report.stderr = result.stderr
        return report

    def check(self, *arguments, **options):
        return self.report("check", *arguments, **options)
