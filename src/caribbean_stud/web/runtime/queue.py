"""Runs one casino for many connections: actions in order, committed together, then shown to all who watch."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import partial
from threading import Event
from typing import Any, NamedTuple, cast

from caribbean_stud.casino.errors import NotFoundError, StorageError
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.table.state import Table
from caribbean_stud.casino.table.views import Scene
from caribbean_stud.web.runtime.fairness import Turns
from caribbean_stud.web.runtime.messages import UNSEATED
from caribbean_stud.web.runtime.watchers import Update, Watcher

_BATCH = 64
_SLICE, _SLICE_SECONDS, _ROOM_SECONDS = 21, 0.04, 0.8
"""`catch_up` tells so many players at a time, and pauses between; for the whole room, so long at most."""
_STAND_ASIDE_SECONDS = 0.05
_QUIET = 2
"""With more actions than this waiting at once, the room is busy."""
_HERE_SECONDS = 2.5
_GATHER_SECONDS = 0.004
"""In a busy room, each commit waits this long for company: fewer, larger batches cost less."""


type Action = Callable[[], Scene | Table]
"""One that gives its table is shown at the end of its batch, so a table's actions in one batch share their views."""


class _Glance(NamedTuple):
    table: Table
    player: int


class CasinoQueue:
    def __init__(self, casino: Casino, thread: Executor) -> None:
        self.casino = casino
        self.watchers: dict[int, list[Watcher]] = {}
        self._thread = thread
        self._queue: Turns[tuple[Callable[[], Any], asyncio.Future[Any]]] = Turns()
        self._draining: asyncio.Task[None] | None = None

    async def read[T](self, job: Callable[[], T], released: Event | None = None) -> T:
        """The job's result. Other work waits a moment, unless the job sets `released`."""
        running, released = self._thread.submit(job), released or Event()
        running.add_done_callback(lambda _: released.set())
        # Trading the GIL with that thread at every SQL statement is slower than standing aside.
        if released.wait(_STAND_ASIDE_SECONDS) and running.done():
            await asyncio.sleep(0)
            return running.result()
        return await asyncio.wrap_future(running)

    async def write[T](self, job: Callable[[], T]) -> T:
        """The job's result, once it is on the disk. Jobs that arrive together share one sync."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.add((partial(copy_context().run, job), done))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await done

    async def act(self, player: int, action: Action) -> Scene:
        """What the player sees, once the action is on the disk."""

        def job() -> Scene | _Glance:
            with self.casino.db.write():
                result = action()
            return _Glance(result, player) if isinstance(result, Table) else result

        return cast(Scene, await self.write(job))

    async def _drain(self) -> None:
        while self._queue:
            batch = [self._queue.pop() for _ in range(min(_BATCH, len(self._queue)))]
            jobs, syncing = [job for job, _ in batch], Event()
            try:
                results, updates = await self.read(partial(self._commit, jobs, syncing), syncing)
            except Exception as error:
                results, updates = [error] * len(batch), []
            for (_, done), result in zip(batch, results, strict=True):
                if not done.cancelled():
                    (done.set_exception if isinstance(result, Exception) else done.set_result)(result)
            self._deliver(updates)
            if len(batch) + len(self._queue) > 1 and len(self._queue) < _BATCH:
                await asyncio.sleep(_GATHER_SECONDS)

    def _commit(self, jobs: list[Callable[[], Any]], syncing: Event) -> tuple[list[Any], list[Update]]:
        casino, results = self.casino, []
        with casino.db.write():
            for job in jobs:
                try:
                    results.append(job())
                except StorageError:
                    raise  # SQLite may have undone the jobs before it too.
                except Exception as error:  # Its own savepoint has undone it.
                    results.append(error)
            seen: dict[int, Scene] = {}
            for table_id, new_phase in casino.tables.take_changed().items():
                # When the room is busy, a neighbour's bet or decision waits for the next `catch_up`.
                if len(jobs) > _QUIET and not new_phase:
                    continue
                with suppress(NotFoundError):
                    table = casino.tables.get(table_id)
                    players = [player for player in table.chairs if player in self.watchers]
                    seen.update(zip(players, casino.scenes(table, players), strict=True))
            updates = [Update.of(player, scene) for player, scene in seen.items()]
            results = [self._shown(result, seen) if type(result) is _Glance else result for result in results]
            syncing.set()  # Sockets are served while the disk works.
        return results, updates

    def _shown(self, glance: _Glance, seen: dict[int, Scene]) -> Scene:
        table, player = glance
        return scene if (scene := seen.get(player)) and scene.table.id == table.id else self.casino.scene(table, player)

    def _deliver(self, updates: list[Update]) -> None:
        for update in updates:
            for watcher in self.watchers.get(update.player, ()):
                watcher.offer(update)

    async def catch_up(self, only: int | None = None) -> None:
        """Tell watchers what they have yet to hear, such as a meter's move, or play in another process."""
        players = list(self.watchers) if only is None else [only]
        for start in range(0, len(players), _SLICE):
            if start:  # Told all at once, a full room would hold up the actions behind it.
                await asyncio.sleep(min(_SLICE_SECONDS, _ROOM_SECONDS * _SLICE / len(players)))
            watching = ((player, self.watchers.get(player, ())) for player in players[start : start + _SLICE])
            shown = {player: {watcher.state for watcher in watchers} for player, watchers in watching}
            self._deliver(await self.read(partial(list, self._missed(shown))))

    def _missed(self, shown: dict[int, set[tuple[str, int] | None]]) -> Iterator[Update]:
        tables = self.casino.tables
        with self.casino.db.read():
            places = tables.places(shown)
            for player, states in shown.items():
                if player not in places:
                    yield Update(player, None, None, UNSEATED)
                    continue
                table_id, version, meter = places[player]
                if states == {(table_id, version)}:
                    yield Update(player, (table_id, version), meter, "")
                else:
                    yield Update.of(player, self.casino.scene(tables.at_version(table_id, version), player))

    def attentive(self) -> set[int]:
        """Players who have just said that they are here. An open socket proves nothing: it may be dead."""
        since = time.monotonic() - _HERE_SECONDS
        return {player for player, watchers in self.watchers.items() if any(each.heard > since for each in watchers)}

    @contextmanager
    def watch(self, player: int) -> Iterator[Watcher]:
        watching = self.watchers.setdefault(player, [])
        watching.append(watcher := Watcher())
        try:
            yield watcher
        finally:
            watching.remove(watcher)
            if not watching:
                del self.watchers[player]


class Visitor(NamedTuple):
    """A player, and the casino that they are acting in: the real one, or their rehearsal."""

    queue: CasinoQueue
    player: int
    seed: str | None = None
    """For a bet that brings none, in a rehearsal whose cards must repeat."""

    @property
    def casino(self) -> Casino:
        return self.queue.casino
