"""Full tables on loopback, each player with a socket open and acting once a second.

    python -m stress.load --tables 100 --seconds 300
    python -m stress.load --find [--release-1]

Latency runs from the moment an action was due, so time that this program spends behind counts too.
`--find` measures the ceiling, with players who never pause, and then the most tables that are held.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import psutil

from caribbean_stud import Casino
from caribbean_stud.casino.storage.audit import audit
from stress import release
from stress.harness import Environment, Json, Player, ServerProcess, seat_tables

HELD_MS = 100
"""A number of tables is held if 99% of their actions are answered this quickly."""

Timing = tuple[float, float]
"""When an action was due, and how much later it was answered."""


class Listener:
    """Keeps a player's newest scene unparsed, which leaves more of the machine to the server."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.newest, self.heard, self.socket = "", 0, socket
        self._replies: asyncio.Queue[str] = asyncio.Queue()
        self.news = asyncio.Event()
        self.task = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for message in self.socket:
            self.heard += 1
            if message.data.startswith('{"type":"scene"'):
                self.newest = message.data
                self.news.set()
            elif message.data.startswith('{"type":"reply"'):
                self._replies.put_nowait(message.data)

    async def call(self, path: str, body: Json) -> Json:
        await self.socket.send_json({"id": 1, "path": path, "body": body})
        async with asyncio.timeout(60):
            reply = json.loads(await self._replies.get())
        assert reply["status"] == 200, reply
        scene: Json = reply["body"]
        return scene


async def take_turn(player: Player, listener: Listener, draw: random.Random, http: bool) -> bool:
    """Act, if the table is waiting for this player."""
    listener.news.clear()
    if listener.newest:
        player.see(json.loads(listener.newest))
        listener.newest = ""
    if move := player.next_move(draw.random()):
        player.see(await (player.call("POST", *move) if http else listener.call(*move)))
    return bool(move)


async def play(
    player: Player, listener: Listener, start: float, seconds: int, draw: random.Random, http: bool
) -> list[Timing]:
    timings = []
    for due in (start + second for second in range(seconds)):
        await asyncio.sleep(due - time.monotonic())
        if await take_turn(player, listener, draw, http):
            timings.append((due, time.monotonic() - due))
    return timings


async def play_flat_out(
    player: Player, listener: Listener, start: float, seconds: int, draw: random.Random, http: bool
) -> list[Timing]:
    timings, end = [], start + seconds
    while (due := time.monotonic()) < end:
        if await take_turn(player, listener, draw, http):
            timings.append((due, time.monotonic() - due))
        else:
            with suppress(TimeoutError):
                await asyncio.wait_for(listener.news.wait(), end - due)
    return timings


async def watch_memory(server: psutil.Process, seconds: int) -> list[int]:
    """Megabytes, after each fifth of the run."""
    sizes = []
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        sizes.append(server.memory_info().rss >> 20)
    return sizes


async def run(
    folder: Path,
    tables: int,
    seconds: int,
    http: bool = False,
    env: Environment = None,
    flat_out: bool = False,
    warm_up: int = 0,
) -> dict[str, Any]:
    """The figures leave out the first `warm_up` seconds, which come on top."""
    draw = random.Random(1)
    with ServerProcess(Path(tempfile.mkdtemp(dir=folder), "casino.db"), env=env) as server:
        players = await seat_tables(server.url, tables)
        listeners = [Listener(await player.http.ws_connect("/api/table/live")) for player in players]
        gc.freeze()  # This program's own pauses would count against the server.
        process, start = psutil.Process(server.process.pid), time.monotonic() + 0.1
        # Each table starts somewhere in a two-second round, and each of its players somewhere in the next second.
        rounds = (start + 2 * draw.random() for _ in range(tables))
        starts = [start if flat_out else table + draw.random() for table in rounds for _ in range(7)]
        game, seats = play_flat_out if flat_out else play, zip(players, listeners, starts, strict=True)
        games = asyncio.gather(*(game(*seat, warm_up + seconds, draw, http) for seat in seats))
        await asyncio.sleep(warm_up)
        cpu, heard = -sum(process.cpu_times()[:2]), -sum(each.heard for each in listeners)
        process.cpu_percent()
        memory, played = await asyncio.gather(watch_memory(process, seconds), games)
        busy = process.cpu_percent()
        cpu += sum(process.cpu_times()[:2])
        heard += sum(each.heard for each in listeners)
        assert not any(listener.task.done() for listener in listeners), "a socket was dropped"
        await asyncio.gather(*(player.http.close() for player in players))
    timings = sorted(timing for game in played for timing in game)
    counted = (
        timing for game, start in zip(played, starts, strict=True) for timing in game if timing[0] >= start + warm_up
    )
    latencies = [latency for _, latency in sorted(counted)]
    with Casino.open(server.db) as casino:  # After a kill -9.
        assert audit(casino.db).problems == []
        assert casino.db.value("SELECT (SELECT count(*) FROM plays) + count(first_choice) FROM moves") == len(timings)
    cuts = statistics.quantiles(latencies, n=100)
    fifths = (latencies[len(latencies) * part // 5 : len(latencies) * (part + 1) // 5] for part in range(5))
    return {
        "players": len(players),
        "actions_per_s": round(len(latencies) / seconds),
        "messages_per_s": round(heard / seconds),
        **{name: round(1000 * value, 1) for name, value in (("p50_ms", cuts[49]), ("p99_ms", cuts[98]))},
        "p99_ms_by_fifth": [round(1000 * statistics.quantiles(fifth, n=100)[98]) for fifth in fifths],
        "max_ms": round(1000 * max(latencies)),
        "server_cpu_percent": busy,
        "server_cpu_ms_per_action": round(1000 * cpu / len(latencies), 2),
        "server_mb": memory,
    }


def find_limits(folder: Path, seconds: int, release_1: Environment = None) -> dict[str, float]:
    """This release has no warm-up before its tables count as held. Release 1.0 needs one, and acts over HTTP."""

    def trial(tables: int, **options: Any) -> dict[str, Any]:
        return asyncio.run(run(folder, tables, seconds, http=bool(release_1), env=release_1, **options))

    ceiling = trial(30, flat_out=True, warm_up=3)
    held, too_many = 0, ceiling["actions_per_s"] // 7
    for _ in range(5):
        tables = (held + too_many) // 2
        is_held = trial(tables, warm_up=6 if release_1 else 0)["p99_ms"] < HELD_MS
        held, too_many = (tables, too_many) if is_held else (held, tables)
    return {"ceiling": ceiling["actions_per_s"], "cpu_ms": ceiling["server_cpu_ms_per_action"], "tables_held": held}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=int, help="300, or 10 for each trial of --find")
    parser.add_argument("--http", action="store_true", help="send actions over HTTP, not on the socket")
    parser.add_argument("--flat-out", action="store_true", help="players never pause")
    parser.add_argument("--find", action="store_true", help="find the ceiling and the most tables held")
    parser.add_argument("--release-1", action="store_true", help="measure release 1.0, from git")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        env = release.install(folder) if asked.release_1 else None
        if asked.find:
            print(find_limits(folder, asked.seconds or 10, env))
        else:
            print(
                asyncio.run(
                    run(folder, asked.tables, asked.seconds or 300, asked.http or bool(env), env, asked.flat_out)
                )
            )
