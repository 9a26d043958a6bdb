"""A server in a child process, and players who use its API."""

import asyncio
import subprocess
import sys
from pathlib import Path
from typing import Any

import aiohttp

Json = dict[str, Any]
Environment = dict[str, str] | None
"""For a child process, to run another release. `None` runs this one."""


class RefusedError(AssertionError):
    """The server answered, but not with 200."""


class ServerProcess:
    def __init__(self, db: Path, *options: str, env: Environment = None) -> None:
        self.db, self.options, self.env, self.port = db, options, env, 0

    def launch(self) -> None:
        command = ["serve", "--no-browser", f"--port={self.port}", f"--db={self.db}", *self.options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "caribbean_stud", *command], stdout=subprocess.PIPE, text=True, env=self.env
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
            raise RefusedError(f"{method} {path} {body}: {response.status} {reply}")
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
            wagers = {"ante": 1, "jackpot": self.scene["meter"] is not None, "seed": str(choice)}
            return "/table/bet", {"commitment": table["commitment"], **wagers}
        move = {"round": table["round"]["id"], "action": you["play"]["actions"][choice > 0.6]}
        if choice < 0.3 and "exchange" in you["play"]["actions"]:
            move |= {"action": "exchange", "card": you["play"]["hand"]["cards"][:2]}
        return "/table/act", move


async def seat_table(url: str, people: int = 7, rules: str | None = None) -> list[Player]:
    """New players at a new table. The first is its host."""
    players = [Player(url) for _ in range(people)]
    for player in players:
        player.id = int((await player.call("POST", "/session"))["id"].partition("-")[2])
        if player is players[0]:
            player.see(await player.call("POST", "/table", {"rules": rules}))
        else:
            player.see(await player.call("POST", "/table/join", {"table": players[0].scene["table"]["id"]}))
    return players


async def seat_tables(url: str, tables: int) -> list[Player]:
    """Seven new players at each of so many tables."""
    return [player for table in await asyncio.gather(*(seat_table(url) for _ in range(tables))) for player in table]
