import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from mmcli.cli.main import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples():
    """Each console block whose commands answer or generate, and so are quick."""
    for page in PAGES:
        for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
            commands = re.findall(r"^\$ ((?:.*\\\n)*.*)", block, re.MULTILINE)
            script = "\n".join(commands)
            if commands and not re.search(r"mmcli (train|reproduce|eval)|^cat |pip ", script, re.MULTILINE):
                shown = re.sub(r"^\$ (?:.*\\\n)*.*\n", "", block, flags=re.MULTILINE)
                yield pytest.param(script, shown, id=f"{page.name}: {commands[0][:50]}")


@pytest.mark.skipif(os.name == "nt", reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize(("script", "shown"), list(examples()))
def test_an_example_prints_what_the_page_shows(script, shown, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
    printed = subprocess.run(
        ["sh", "-c", f"exec 2>&1\n{script}"], cwd=tmp_path, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout
    remaining = (line.split() for line in printed.splitlines())
    for line in shown.splitlines():
        assert line.strip() in ("", "...") or line.split() in remaining, f"{line!r} is not in:\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`.*?`|\n    [^\n]*", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_reference_is_current():
    writer = runpy.run_path(str(ROOT / "docs" / "write_commands.py"))
    assert writer["PAGE"].read_text(encoding="utf-8").split() == writer["page"]().split()


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(mmcli, command):
    assert f"mmcli {command}" in mmcli(command, "--help").stdout.partition("Example")[2]
