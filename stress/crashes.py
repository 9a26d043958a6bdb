"""Kills the server at random moments while every kind of table plays, then checks that nothing was lost.

python -m stress.crashes --kills 500
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

import aiohttp

from caribbean_stud import Casino
from caribbean_stud.casino import history
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.game.moves import DECLARATIONS, Exchange, parse_move
from stress.harness import Json, Player, RefusedError, ServerProcess, seat_table

# Prizes that come often, so that kills land in top-ups, shared wins and envy too, and a cap that most rounds reach.
RULES = """
extends = "progressive"
max_round_payout = 5
[jackpot]
seed = 20
[jackpot.pays]
two_pair = "10%"
three_of_a_kind = "50%"
straight = "100%"
[jackpot.envy]
two_pair = 1
three_of_a_kind = 1
straight = 2
flush = 2
full_house = 2
four_of_a_kind = 2
straight_flush = 2
royal_flush = 2
"""
KINDS = ("jackpot", "exchange", "computers", "tournament")


@dataclass
class Witness:
    """What the players were told."""

    acknowledged: dict[tuple[int, str, object, bool], str] = field(default_factory=dict)
    """Each seed and move, by player, phase, round or commitment, and whether they had exchanged."""
    cards: dict[tuple[int, int, bool], tuple[str, str]] = field(default_factory=dict)
    """Each hand and upcard, by round, seat, and whether it had exchanged."""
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
        exchanged = bool(mine and mine["discard"])
        if mine:
            held, cards = (
                (table["round"]["id"], mine["seat"], exchanged),
                (mine["hand"]["cards"], table["round"]["upcard"]),
            )
            assert witness.cards.setdefault(held, cards) == cards, "the cards changed"
        if table["tournament"] and table["tournament"]["is_over"]:
            with suppress(RefusedError):  # Another player, or an earlier try, may have got there first.
                await persist(
                    player, witness, "POST", "/table/end-tournament" if witness.finishing else "/table/rematch"
                )
            continue
        is_clear = table["phase"] == "betting" and not any(chair["bet"] for chair in table["chairs"])
        if witness.finishing and is_clear and not table["tournament"]:
            await persist(player, witness, "POST", "/table/sit-out", {"out": True})
            return
        if move := player.next_move(draw.random()):
            body = move[1]
            key = (player.id, table["phase"], body.get("round") or body["commitment"], exchanged and "round" in body)
            assert key not in witness.acknowledged, f"an acknowledged action was asked for again: {key}"
            await persist(player, witness, "POST", *move)
            witness.acknowledged[key] = body.get("seed") or f"{body['action']} {body.get('card', '')}".strip()
        else:
            await asyncio.sleep(0.04)


def stored_actions(casino: Casino) -> dict[tuple[int, str, object, bool], str]:
    """Those of people, in the form of `Witness.acknowledged`."""
    people = dict(casino.db.execute("SELECT id, player_id FROM entrants").fetchall())
    actions: dict[tuple[int, str, object, bool], str] = {}
    for round in history.settled_rounds(casino.db):
        stored = history.settled(casino.db, round)
        for play in stored.plays.values():
            if play.seed is not None:
                person, exchanged = people.get(play.player, play.player), False
                actions[person, "betting", stored.commitment, False] = play.seed
                for step in play.steps:
                    actions[person, "declaring" if step.move in DECLARATIONS else "deciding", round, exchanged] = str(
                        step.move
                    )
                    exchanged = exchanged or isinstance(step.move, Exchange)
    return actions


def check(db: Path, witness: Witness) -> dict[str, int]:
    with Casino.open(db, create=False) as casino:
        value = casino.db.value
        assert audit(casino.db).problems == []
        assert not value("SELECT count(*) FROM rounds WHERE settled_at IS NULL"), "a round never finished"
        assert not any(check.problems for check in history.check_all(casino.db))
        assert stored_actions(casino) == witness.acknowledged
        charged = Counter(reason for (reason,) in casino.db.execute("SELECT reason FROM transfers"))
        made = Counter(str(parse_move(move).action) for (move,) in casino.db.execute("SELECT move FROM moves"))
        assert charged["bet"] == value("SELECT count(*) FROM plays")
        assert (charged["raise"], charged["exchange"]) == (made["raise"], made["exchange"])
        rounds = {round: history.settled(casino.db, round) for round in history.settled_rounds(casino.db)}
        for (number, seat, exchanged), cards in witness.cards.items():
            round = rounds[number].round
            assert (str(round.hand(seat) if exchanged else round.dealt(seat)), str(round.dealer.cards[0])) == cards
        lines = [line for stored in rounds.values() if stored.settlement for line in stored.settlement.lines]
        return {
            "rounds": len(rounds),
            "actions": len(witness.acknowledged),
            "resent": witness.resent,
            "prizes": charged["jackpot won"],
            "envy": charged["envy won"],
            "capped": sum("cut to" in line.reason for line in lines),
            "exchanges": made["exchange"],
            "computer_hands": value("SELECT count(*) FROM plays WHERE seed IS NULL"),
            "tournaments": value("SELECT count(*) FROM tournaments"),
        }


async def set_up(url: str, kind: str) -> list[Player]:
    people = 3 if kind in ("computers", "tournament") else 7
    players = await seat_table(url, people, "oasis" if kind == "exchange" else None)
    for player in players:
        await player.call("PATCH", "/me", {"auto_declare": False})
    await players[0].call("POST", "/table/clock", {"seconds": 600})
    if kind == "computers":
        await players[0].call("POST", "/table/computers", {"count": 4})
    if kind == "tournament":
        await players[0].call("POST", "/tournaments", {"computers": 4})
    return players


async def run(folder: Path, kills: int, tables: int, seed: int) -> dict[str, int]:
    draw, witness = random.Random(seed), Witness()
    (folder / "rules.toml").write_text(RULES)
    with ServerProcess(folder / "casino.db", f"--rules={folder / 'rules.toml'}") as server:
        players = [player for kind in islice(cycle(KINDS), tables) for player in await set_up(server.url, kind)]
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
    for option, default in (("kills", 500), ("tables", len(KINDS)), ("seed", 1)):
        parser.add_argument(f"--{option}", type=int, default=default)
    with tempfile.TemporaryDirectory() as scratch:
        print("Nothing was lost:", asyncio.run(run(Path(scratch), **vars(parser.parse_args()))))
