"""docs/incidents.md says what the tests show."""

import re
from collections import Counter
from importlib import import_module

from incident_support import ERROR, INCIDENTS, NOTE, RANKED, WARNING
from support import ROOT


def test_the_table_and_the_counts():
    for part in ("hosts", "launches", "logs", "runs"):
        import_module(f"test_incidents_{part}")
    page = (ROOT / "docs/incidents.md").read_text()
    rows = re.findall(r"^\| \[.*\]\((\S+)\) \|(.*)\| `(\S+)` \| (\w+) \|$", page, re.M)
    assert {url: (level, rule) for url, _, rule, level in rows} == INCIDENTS

    kinds = {ERROR: 0, WARNING: 0, NOTE: 1, RANKED: 2}
    counts = Counter((kinds[level], "¹" in text) for _, text, _, level in rows)
    stated = re.findall(r"\| (\d+) \| (\d+) \|$", page, re.M)
    assert stated == [(str(counts[kind, False]), str(counts[kind, True])) for kind in range(3)]
    assert f"rebuild {len(rows)} incidents" in page
    assert f"the cause of {sum(int(whole) for whole, _ in stated)}," in page
