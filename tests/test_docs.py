"""The manual's examples work. Those with >>> run as doctests; these are the others."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from caribbean_stud import Rules

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
PAGES |= {f"1.0/{page.name}": page.read_text(encoding="utf-8") for page in ROOT.glob("tests/fixtures/manual-1.0/*")}
# These wait for a person or a cluster, or are meant to run for long; their own tests cover them.
NOT_RUN = re.compile(r" (serve|play|train)\b|--scheduler")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines())
    return [line for line in lines if line.startswith("caribbean-stud ") and not NOT_RUN.search(line)]


@pytest.mark.parametrize("page", sorted(filter(commands, PAGES)))
def test_the_commands_run(page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("friday.toml").write_text(blocks("rules.md", "toml")[0])
    run("play", typed="\nr\nr\n")
    for line in commands(page):
        words = shlex.split(re.sub(r"--rounds \de\d+", "--rounds 1e4", line), comments=True)
        redirected = words[-2] == ">"
        ran = run(*words[1 : -2 if redirected else None])
        assert (ran.code, bool(ran.out) or "Wrote" in ran.err) == (0, True), f"{line}: {ran.err}"
        if redirected:
            Path(words[-1]).write_text(ran.out)


def test_the_rules_file_loads():
    assert Rules.from_toml(blocks("rules.md", "toml")[0]).name == "Friday night"


def test_the_bot_plays(server):
    script = blocks("http.md", "python")[0]
    assert len(subprocess.check_output([sys.executable, "-c", script, server.url]).splitlines()) == 5


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        assert (ROOT / ("" if page == "README.md" else "docs") / path).exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[Path(path).name or page], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
