"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import re
import sys

import pytest
from support import BUILD, COMMAND, ROOT, SANITIZED

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PYTHON_ENV = {
    "PYTHONPATH": str(ROOT / "python"),
    "COMMGUARD_LIBRARY": str(BUILD / "lib/libcommguard.so"),
}
needs_plain_build = pytest.mark.skipif(SANITIZED, reason="the library is sanitized")


def blocks(language):
    return [
        pytest.param(match[1], id=f"{page.name}:{text.count(chr(10), 0, match.start()) + 1}")
        for page in PAGES
        for text in [page.read_text()]
        for match in re.finditer(rf"^```{language}\n(.*?)^```", text, re.M | re.S)
    ]


@pytest.mark.parametrize("block", blocks("console"))
def test_console(commguard, block):
    """Each `$ command` prints the lines below it, where ... stands for anything."""
    for name in ("examples", "tests"):
        (commguard.folder / name).symlink_to(ROOT / name)
    (commguard.folder / "build").symlink_to(BUILD)
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        printed = commguard.spawn(["bash", "-c", f"exec 2>&1; {command}"]).stdout
        pieces = re.split(r"^ *\.\.\.\n|\.\.\.", shown, flags=re.M)
        assert re.match(".*?".join(map(re.escape, pieces)), printed, re.S), printed


@needs_plain_build
@pytest.mark.parametrize("block", blocks("python"))
def test_python(commguard, block):
    result = commguard.spawn([sys.executable, "-c", block], PYTHON_ENV, cwd=ROOT)
    assert result.returncode == 0, result.stderr


@needs_plain_build
@pytest.mark.parametrize("block", blocks("c"))
def test_c(commguard, block):
    """A whole program is run; a fragment only has to compile."""
    whole = "int main(" in block
    headers = "".join(f'#include "{path}"\n' for path in (ROOT / "include/commguard").iterdir())
    commguard.write("example.c", block if whole else f"{headers}void example(void) {{\n{block}}}\n")
    link = f"-L{BUILD}/lib -Wl,-rpath,{BUILD}/lib -lcommguard && ./a.out" if whole else "-c"
    result = commguard.spawn(["sh", "-c", f"cc -Werror -I{ROOT}/include example.c {link}"])
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("block", blocks("yaml site"))
def test_site_file(commguard, block):
    commguard.write(".commguard.yaml", block)
    result = commguard.run("check", "--no-host", "--fail-on", "never")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("block", blocks("(?:bash|yaml) launch"))
def test_a_recipe_is_a_healthy_job(commguard, block):
    report = commguard.check(commguard.write("recipe", block))
    assert (report.status, report.alarms) == (0, [])
    assert report["jobs"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_options_and_links_exist(commguard, page):
    text = page.read_text()
    verbs = re.findall(r"^  ([a-z-]+) ", commguard.run("--help").stdout, re.M)
    for verb, rest in re.findall(rf"commguard ({'|'.join(verbs)}) ([^`|#\n]*)", text):
        known = commguard.run(verb, "--help").stdout
        for option in re.findall(r"(?<!\S)--[a-z-]+", f" {rest} ".partition(" -- ")[0]):
            assert f"  {option} " in known, f"{verb} {option}"
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / (target or page.name)
        assert path.exists(), target
        headings = re.findall(r"^#+ (.*)", path.read_text().lower(), re.M) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_generated_pages_are_current(commguard):
    result = commguard.spawn([sys.executable, ROOT / "tools/gen_docs.py", "--check", COMMAND])
    assert result.returncode == 0, result.stderr
