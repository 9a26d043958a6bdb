"""Full tables on loopback, each player with a socket open and acting once a second.

    python -m stress.load --tables 100 --seconds 300

Latency runs from the moment an action was due, so time that this program spends behind counts too.
To measure another installation, such as release 1.0, give its `--python`, and `--http` if it needs that.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
import psutil

from caribbean_stud import Casino
from caribbean_stud.casino.storage.audit import audit
from stress.harness import Json, Player, ServerProcess, seat_tables

Timing = tuple[float, float]
"""When an action was due, and how much later it was answered."""


class Listener:
    """Keeps a player's newest scene unparsed, which leaves more of the machine to the server."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.newest, self.heard, self.socket = "", 0, socket
        self._replies: asyncio.Queue[str] = asyncio.Queue()
        self.task = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for message in self.socket:
            self.heard += 1
            if message.data.startswith('{"type":"scene"'):
                self.newest = message.data
            elif message.data.startswith('{"type":"reply"'):
                self._replies.put_nowait(message.data)

    async def call(self, path: str, body: Json) -> Json:
        await self.socket.send_json({"id": 1, "path": path, "body": body})
        reply = json.loads(await asyncio.wait_for(self._replies.get(), 60))
        assert reply["status"] == 200, reply
        scene: Json = reply["body"]
        return scene


async def play(
    player: Player, listener: Listener, start: float, seconds: int, draw: random.Random, http: bool
) -> list[Timing]:
    timings = []
    for due in (start + second for second in range(seconds)):
        await asyncio.sleep(due - time.monotonic())
        if listener.newest:
            player.see(json.loads(listener.newest))
        if move := player.next_move(draw.random()):
            player.see(await (player.call("POST", *move) if http else listener.call(*move)))
            timings.append((due, time.monotonic() - due))
    return timings


async def watch_memory(server: psutil.Process, seconds: int) -> list[int]:
    """Megabytes, after each fifth of the run."""
    sizes = []
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        sizes.append(server.memory_info().rss >> 20)
    return sizes


async def run(
    folder: Path, tables: int, seconds: int, http: bool = False, python: str = sys.executable
) -> dict[str, object]:
    draw = random.Random(1)
    with ServerProcess(folder / "casino.db", python=python) as server:
        players = await seat_tables(server.url, tables)
        listeners = [Listener(await player.http.ws_connect("/api/table/live")) for player in players]
        gc.freeze()  # This program's own pauses would count against the server.
        process, start = psutil.Process(server.process.pid), time.monotonic() + 0.5
        process.cpu_percent()
        cpu = -sum(process.cpu_times()[:2])
        # Each table starts somewhere in a two-second round, and each of its players somewhere in the next second.
        starts = [
            table + draw.random() for table in (start + 2 * draw.random() for _ in range(tables)) for _ in range(7)
        ]
        games = (play(*each, seconds, draw, http) for each in zip(players, listeners, starts, strict=True))
        memory, *played = await asyncio.gather(watch_memory(process, seconds), *games)
        busy = process.cpu_percent()
        cpu += sum(process.cpu_times()[:2])
        assert not any(listener.task.done() for listener in listeners), "a socket was dropped"
        await asyncio.gather(*(player.http.close() for player in players))
    latencies = [latency for _, latency in sorted(timing for game in played for timing in game)]
    with Casino.open(server.db) as casino:  # After a kill -9.
        assert audit(casino.db).problems == []
        assert casino.db.value("SELECT (SELECT count(*) FROM plays) + count(first_choice) FROM moves") == len(latencies)
    cuts = statistics.quantiles(latencies, n=100)
    fifths = (latencies[len(latencies) * part // 5 : len(latencies) * (part + 1) // 5] for part in range(5))
    return {
        "players": len(players),
        "actions_per_s": round(len(latencies) / seconds),
        "messages_per_s": round(sum(listener.heard for listener in listeners) / seconds),
        **{name: round(1000 * value, 1) for name, value in (("p50_ms", cuts[49]), ("p99_ms", cuts[98]))},
        "p99_ms_by_fifth": [round(1000 * statistics.quantiles(fifth, n=100)[98]) for fifth in fifths],
        "max_ms": round(1000 * max(latencies)),
        "server_cpu_percent": busy,
        "server_cpu_ms_per_action": round(1000 * cpu / len(latencies), 2),
        "server_mb": memory,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in (("tables", 100), ("seconds", 300)):
        parser.add_argument(f"--{option}", type=int, default=default)
    parser.add_argument("--http", action="store_true", help="send actions over HTTP, not on the socket")
    parser.add_argument("--python", default=sys.executable, help="the interpreter that runs the server")
    with tempfile.TemporaryDirectory() as scratch:
        print(asyncio.run(run(Path(scratch), **vars(parser.parse_args()))))
