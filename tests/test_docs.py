import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from server.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


def test_the_manuals_commands_run(tmp_path, monkeypatch):
    for folder in "docs", "tests/samples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    lines = re.findall(r"^geheimnisnacht (.*)", MANUAL, re.MULTILINE)
    assert len(lines) > 5
    for line in lines:
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert (result.exit_code, result.stderr) == (0, ""), line


def test_the_lines_for_windows_say_what_the_others_do():
    lines = re.findall(r"^python3 -m venv .*", MANUAL, re.MULTILINE)
    ours = {
        line.replace("python3", "py").replace(".venv/bin/", ".venv\\Scripts\\").replace('"', "")
        for line in lines
    }
    assert len(ours) == 2
    assert set(re.findall(r'^cmd /c "(.*)"$', MANUAL, re.MULTILINE)) == ours


@pytest.mark.parametrize("name", main.commands)
def test_every_flag_is_in_the_manual_and_every_command_has_an_example(name):
    command = main.commands[name]
    flags = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")]
    assert [flag for flag in flags if flag not in MANUAL] == []
    assert f"Example: geheimnisnacht {name}" in command.help


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
