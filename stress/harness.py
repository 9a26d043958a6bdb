"""A server in a child process, and players who use its API."""

import asyncio
import subprocess
import sys
from pathlib import Path
from typing import Any

import aiohttp

Json = dict[str, Any]


class ServerProcess:
    def __init__(self, db: Path, *options: str, python: str = sys.executable) -> None:
        self.db, self.options, self.python, self.port = db, options, python, 0

    def launch(self) -> None:
        command = ["serve", "--no-browser", f"--port={self.port}", f"--db={self.db}", *self.options]
        self.process = subprocess.Popen(
            [self.python, "-m", "caribbean_stud", *command], stdout=subprocess.PIPE, text=True
        )

    def start(self) -> None:
        """Returns once the port is open. Later starts use the same one."""
        self.launch()
        assert self.process.stdout
        self.port = int(self.process.stdout.readline().rpartition(":")[2])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        assert self.process.stdout
        self.process.stdout.close()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def __enter__(self) -> ServerProcess:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


class Player:
    def __init__(self, url: str) -> None:
        self.http = aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True))
        self.id = 0
        self.scene: Json = {}

    async def call(self, method: str, path: str, body: Json | None = None) -> Json:
        async with self.http.request(method, f"/api{path}", json=body) as response:
            reply: Json = await response.json()
        if response.status != 200:
            raise AssertionError(f"{method} {path} {body}: {response.status} {reply}")
        return reply

    def see(self, scene: Json) -> None:
        if not self.scene or scene["table"]["version"] >= self.scene["table"]["version"]:
            self.scene = scene

    def next_move(self, choice: float) -> tuple[str, Json] | None:
        """What the table is waiting for from this player. `choice`, from 0 to 1, picks the answer."""
        table, you = self.scene["table"], self.scene["you"]
        if you["seat"] not in table["waiting_for"]:
            return None
        if table["phase"] == "betting":
            return "/table/bet", {"commitment": table["commitment"], "ante": 1, "jackpot": True, "seed": str(choice)}
        return "/table/act", {"round": table["round"]["id"], "action": you["play"]["actions"][choice > 0.6]}


async def seat_tables(url: str, tables: int) -> list[Player]:
    """Seven new players at each of so many tables."""

    async def fill_table() -> list[Player]:
        players = [Player(url) for _ in range(7)]
        for player in players:
            player.id = int((await player.call("POST", "/session"))["id"].partition("-")[2])
            invitation = {"table": players[0].scene["table"]["id"]} if players[0].scene else None
            player.see(await player.call("POST", "/table/join" if invitation else "/table", invitation))
        return players

    return [player for table in await asyncio.gather(*(fill_table() for _ in range(tables))) for player in table]
