"""What each open socket has been told, and has yet to be."""

import asyncio
import math
from dataclasses import dataclass, field
from typing import NamedTuple

from caribbean_stud.casino.table.views import Scene
from caribbean_stud.game.money import Money
from caribbean_stud.web.runtime.messages import meter_message, scene_message


class Update(NamedTuple):
    player: int
    state: tuple[str, int] | None
    """The table and its version."""
    meter: Money | None
    message: str
    """Empty if only the meter may be news."""

    @staticmethod
    def of(player: int, scene: Scene) -> Update:
        return Update(player, (scene.table.id, scene.table.version), scene.meter, scene_message(scene))


@dataclass(eq=False)
class Watcher:
    """One socket. Only the newest message of each kind waits here, so a slow reader costs nobody else."""

    state: tuple[str, int] | None = ("", 0)
    meter: Money | None = None
    heard: float = -math.inf
    """When the client last said that its player is here."""
    waiting: list[str] = field(default_factory=list)
    ready: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False
    """Its casino, a rehearsal, is gone."""

    def offer(self, update: Update) -> None:
        if update.state != self.state:
            if not update.message:
                return  # It joined after this update was made; its own is on the way.
            self.waiting = [update.message]
        elif update.meter is not None and update.meter != self.meter:
            self.waiting[1:] = [meter_message(update.meter)]
        self.state, self.meter = update.state, update.meter
        if self.waiting:
            self.ready.set()

    def answered_with(self, scene: Scene) -> None:
        """This scene is going out as a reply, so it needn't follow as news."""
        state = (scene.table.id, scene.table.version)
        if self.state and self.state[0] == state[0] and self.state[1] <= state[1]:
            self.state, self.meter, self.waiting = state, scene.meter, []

    def end(self) -> None:
        self.ended = True
        self.ready.set()

    async def messages(self) -> list[str]:
        await self.ready.wait()
        self.ready.clear()
        waiting, self.waiting = self.waiting, []
        return waiting
