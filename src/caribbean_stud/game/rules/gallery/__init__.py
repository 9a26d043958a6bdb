"""Tables after those that casinos and regulators post. Each file here opens with its title and source."""

import re
from dataclasses import dataclass
from functools import cache

from caribbean_stud.game.rules import Rules
from caribbean_stud.game.rules.files import built_in_text, gallery_names
from caribbean_stud.game.rules.reader import built_in_fields


@dataclass(frozen=True)
class PostedTable:
    name: str
    """For `--rules`, `Rules.load` and `extends`."""
    title: str
    source: str
    """Who posts it, and what they say."""
    chosen: str
    """What the source leaves out, and we had to choose."""
    rules: Rules


@cache
def gallery() -> tuple[PostedTable, ...]:
    return tuple(map(_posted, gallery_names()))


def _posted(name: str) -> PostedTable:
    notes = dict(re.findall(r"^# (title|source|chosen): (.*)", built_in_text(name), re.MULTILINE))
    return PostedTable(name, rules=Rules(**built_in_fields(name)), **notes)
