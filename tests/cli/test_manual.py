import re

import typer

from caribbean_stud.cli.app import _app
from tests.test_docs import PAGES


def test_the_manual_lists_every_command_and_option():
    table = PAGES["commands.md"].partition("## Options")[2].partition("\n## ")[0]
    listed = {name: set(re.findall(r"--[\w-]+", row)) for name, row in re.findall(r"^\| `(\w+)(.*)", table, re.M)}
    assert listed == {
        name: {option for each in command.params for option in (*each.opts, *each.secondary_opts) if "--" in option}
        for name, command in typer.main.get_command(_app([])).commands.items()
    }
