import re
import shlex
import shutil
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner
from flask import Flask

from rules.commands import Command
from server.cli import main
from server.views.state import StateJson
from server.web.routes import BLUEPRINTS
from vision.kit.codes import MARKERS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


def test_the_manuals_commands_run(tmp_path, monkeypatch):
    for folder in "docs", "tests/samples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("server.printing.pngs.MARKERS", MARKERS[:1])  # the command's own tests draw them all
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


def test_the_page_for_programs_names_every_route_command_and_field_of_the_state_and_no_other():
    app = Flask(__name__, static_url_path="/page")
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    routes = {re.sub("<.*?>", "*", rule.rule) for rule in app.url_map.iter_rules()}
    assert {re.sub("[A-Z]+", "*", route) for route in listed_under("route", column=0)} == routes
    assert listed_under("field", column=0) == set(StateJson.__annotations__)
    commands = {kind.model_fields["do"].default for kind in Command.__subclasses__()}
    assert listed_under("subject", column=1) == commands


def listed_under(heading, column):
    """The names in one column of every list with this heading."""
    text = (ROOT / "docs/programs.md").read_text("utf-8")
    rows = "".join(re.findall(rf"^\| {heading} \|.*\n((?:\|.*\n)+)", text, re.MULTILINE)).splitlines()
    return {name for row in rows for name in re.findall("`(.*?)`", row.split("|")[column + 1])}


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# prints (.*)", example)


def test_the_promised_python_names_can_be_imported():
    rows = re.findall(r"^\| `([\w.]+)` \| `(\w+)", (ROOT / "docs/python.md").read_text("utf-8"), re.MULTILINE)
    assert len(rows) > 10
    assert [name for module, name in rows if not hasattr(import_module(module), name)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r'(?:\]\(|src=")([^)#"]*)#?([^)"]*)', page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not heading or heading in anchors_in(target), f"{file}#{heading}"


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
