"""What ties a par sheet to its rules, and to the program that made it."""

import json
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from hashlib import sha256
from importlib import metadata

from caribbean_stud.game.rules import Rules

_version = cache(metadata.version)


@dataclass(frozen=True)
class Provenance:
    rules_digest: str
    """The SHA-256 of the rules as JSON, with sorted keys and no spaces."""
    version: str
    date: str = field(compare=False)

    @staticmethod
    def of(rules: Rules) -> Provenance:
        text = json.dumps(rules.to_dict(), sort_keys=True, separators=(",", ":"))
        return Provenance(sha256(text.encode()).hexdigest(), _version("caribbean-stud"), date.today().isoformat())
