"""What keeps tables moving when nobody acts: clocks, idle seats, and news from other processes."""

import asyncio
import logging
import time
from functools import partial

from caribbean_stud.casino import upkeep
from caribbean_stud.casino.errors import StorageError
from caribbean_stud.web.runtime.queue import CasinoQueue

_BEAT_SECONDS = 0.5
_log = logging.getLogger(__name__)


async def beat(queue: CasinoQueue) -> None:
    casino, next_tick, complaint = queue.casino, 0.0, ""
    while True:
        started = time.monotonic()
        try:
            if time.monotonic() >= next_tick:
                next_tick = time.monotonic() + upkeep.TICK_SECONDS
                await queue.write(partial(upkeep.tick, casino, set(queue.watchers)))
                await queue.write(partial(upkeep.free_idle_seats, casino))
                complaint = ""
            if await queue.read(casino.tables.out_of_time):
                await queue.write(partial(upkeep.run_clocks, casino, queue.attentive()))
            await queue.catch_up()
        except StorageError as error:
            if complaint != (complaint := str(error)):
                _log.error("Error: %s", error)
        except Exception:  # The clocks of other tables must go on.
            _log.exception("The heartbeat failed.")
        await asyncio.sleep(max(0, started + _BEAT_SECONDS - time.monotonic()))
