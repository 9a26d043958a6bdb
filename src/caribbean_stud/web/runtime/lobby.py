"""The rules on offer, and who has opened how many tables."""

import time
from collections.abc import Sequence

from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.table.tables import MAX_TABLES
from caribbean_stud.casino.table.views import Scene
from caribbean_stud.game.errors import unknown
from caribbean_stud.game.rules import PRESETS, Rules
from caribbean_stud.web.runtime.fairness import Share

_CHARGED_SECONDS = 24 * 3600
"""A hand that was walked away from keeps its table for ever, but not its claim on a share."""


class Lobby:
    def __init__(self, rules: Sequence[Rules], tables: int = MAX_TABLES) -> None:
        self.offered: dict[str, Rules] = {}
        for each in dict.fromkeys([*rules, *map(Rules.load, PRESETS)]):
            self.offered[f"{each.name} ({len(self.offered) + 1})" if each.name in self.offered else each.name] = each
        self._share = Share(tables, "tables")
        self._claims: dict[str, tuple[str, float]] = {}
        """By table: what was taken from the share, and when."""

    def rules(self, key: str | None) -> Rules:
        """The rules with this key; by default, the first."""
        if key is not None and key not in self.offered:
            raise unknown("table", key, self.offered)
        return self.offered[key or next(iter(self.offered))]

    def open_table(self, casino: Casino, player: int, rules: Rules) -> Scene:
        """A table counts against whoever opened it until it closes, even if they leave it to others.

        Call this inside a write.
        """
        left = casino.tables.find(player)
        if not casino.db.path or (left and len(left.chairs) == 1):  # One table takes the place of another.
            scene = casino.sit(player, rules)
            if left and left.id in self._claims:
                self._claims[scene.table.id] = self._claims.pop(left.id)
            return scene
        if self._share.refusal():
            self._release_closed(casino)
        self._share.check()
        scene = casino.sit(player, rules)
        self._share.take(scene.table.id)
        self._claims[scene.table.id] = scene.table.id, time.monotonic()
        return scene

    def _release_closed(self, casino: Casino) -> None:
        standing = set(casino.tables.ids())
        since = time.monotonic() - _CHARGED_SECONDS
        for table, (taken, opened) in list(self._claims.items()):
            if table not in standing or opened < since:
                self._share.release(taken)
                del self._claims[table]
