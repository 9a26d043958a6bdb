"""Kills the server at random moments while full tables play with the jackpot, then checks that nothing was lost.

python -m stress.crashes --kills 500
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp

from caribbean_stud import Casino, Hand
from caribbean_stud.casino import history
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.game.moves import DECLARATIONS
from stress.harness import Json, Player, ServerProcess, seat_tables

# Prizes that come often, so that kills land in top-ups and shared wins too.
RULES = """
extends = "progressive"
[jackpot]
seed = 20
[jackpot.pays]
two_pair = "10%"
three_of_a_kind = "50%"
straight = "100%"
"""


@dataclass
class Witness:
    """What the players were told."""

    acknowledged: dict[tuple[int, str, object], Json] = field(default_factory=dict)
    cards: dict[tuple[int, int], tuple[str, str]] = field(default_factory=dict)
    resent: int = 0
    finishing: bool = False


async def persist(player: Player, witness: Witness, method: str, path: str, body: Json | None = None) -> Json:
    """Send the same request until it is answered, as a client should."""
    for attempt in range(1200):
        try:
            return await player.call(method, path, body)
        except aiohttp.ClientError:
            witness.resent += body is not None and attempt == 0
            await asyncio.sleep(0.05)
    raise AssertionError("the server never came back")


async def play(player: Player, witness: Witness, draw: random.Random) -> None:
    while True:
        scene = player.scene = await persist(player, witness, "GET", "/table")
        table, mine = scene["table"], scene["you"]["play"]
        if mine:
            cards = (mine["hand"]["cards"], table["round"]["upcard"])
            assert witness.cards.setdefault((player.id, table["round"]["id"]), cards) == cards, "the cards changed"
        if witness.finishing and table["phase"] == "betting" and not any(chair["bet"] for chair in table["chairs"]):
            await persist(player, witness, "POST", "/table/sit-out", {"out": True})
            return
        if move := player.next_move(draw.random()):
            key = (player.id, table["phase"], move[1].get("round") or table["commitment"])
            assert key not in witness.acknowledged, f"an acknowledged action was asked for again: {key}"
            await persist(player, witness, "POST", *move)
            witness.acknowledged[key] = move[1]
        else:
            await asyncio.sleep(0.04)


def check(db: Path, witness: Witness) -> dict[str, int]:
    with Casino.open(db, create=False) as casino:
        assert audit(casino.db).problems == []
        assert not casino.db.value("SELECT count(*) FROM rounds WHERE settled_at IS NULL"), "a round never finished"
        rounds = list(history.settled_rounds(casino.db))
        assert not any(history.check(casino.db, round).problems for round in rounds)
        plays = casino.db.execute("SELECT * FROM plays JOIN rounds ON id = round_id").fetchall()
        stored = {(play["player_id"], "betting", play["commitment"].hex()): play["seed"] for play in plays}
        for player, round, move in casino.db.execute("SELECT player_id, round_id, move FROM plays NATURAL JOIN moves"):
            stored[player, "declaring" if move in DECLARATIONS else "deciding", round] = move
        assert stored == {key: body.get("action") or body["seed"] for key, body in witness.acknowledged.items()}
        charged = Counter(reason for (reason,) in casino.db.execute("SELECT reason FROM transfers"))
        assert (charged["bet"], charged["raise"]) == (len(plays), list(stored.values()).count("raise"))
        for (player, round), (hand, upcard) in witness.cards.items():
            replay = history.replay(casino.db, round, player)
            assert (replay.play.hand.cards.cards, str(replay.round.upcard)) == (Hand(hand).cards, upcard)
    return {"rounds": len(rounds), "actions": len(stored), "resent": witness.resent, "prizes": charged["jackpot won"]}


async def run(folder: Path, kills: int, tables: int, seed: int) -> dict[str, int]:
    draw, witness = random.Random(seed), Witness()
    (folder / "rules.toml").write_text(RULES)
    with ServerProcess(folder / "casino.db", f"--rules={folder / 'rules.toml'}") as server:
        players = await seat_tables(server.url, tables)
        for player in players:
            await player.call("PATCH", "/me", {"auto_declare": False})
        for host in players[::7]:
            await host.call("POST", "/table/clock", {"seconds": 600})
        async with asyncio.TaskGroup() as games:
            for player in players:
                games.create_task(play(player, witness, random.Random(draw.random())))
            for _ in range(kills):
                if draw.random() < 0.1:  # While it starts, or recovers the file.
                    await asyncio.sleep(draw.uniform(0, 1))
                else:
                    await persist(players[0], witness, "GET", "/me")
                    await asyncio.sleep(draw.uniform(0, 0.4))
                server.kill()
                server.launch()
            witness.finishing = True
        await asyncio.gather(*(player.http.close() for player in players))
    return {"kills": kills} | check(server.db, witness)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in (("kills", 500), ("tables", 3), ("seed", 1)):
        parser.add_argument(f"--{option}", type=int, default=default)
    with tempfile.TemporaryDirectory() as scratch:
        print("Nothing was lost:", asyncio.run(run(Path(scratch), **vars(parser.parse_args()))))
