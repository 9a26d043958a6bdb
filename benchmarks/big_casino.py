"""A casino with a long history, made by playing 1,000 rounds and repeating them in the file."""

import random
from pathlib import Path

from caribbean_stud import Casino
from caribbean_stud.game.ranking import ACE_KING

BLOCK = 1000
_ID_COLUMN = {"rounds": "id"} | dict.fromkeys(("plays", "wagers", "moves", "results", "transfers"), "round_id")


def build(path: Path, rounds: int) -> None:
    """The terminal profile `Player` gets the rounds. They all verify, and the books balance."""
    draw = random.Random(1)
    with Casino.open(path) as casino:
        db = casino.db
        with db.write():
            player = casino.players.profile()
            db.execute("INSERT INTO transfers VALUES (NULL, 1, ?, 10000000000, 'opening', NULL)", (player,))
            scene = casino.sit(player)
            db.execute("INSERT INTO transfers SELECT NULL, 1, id, 10000000000, 'seed', NULL FROM meters")
            for _ in range(BLOCK):
                scene = casino.bet(player, scene.table.commitment, draw.randint(1, 100), jackpot=draw.random() < 0.5)
                assert scene.you.play
                assert scene.table.round
                raising = (scene.you.play.hand.cards.strength >= ACE_KING) != (draw.random() < 0.05)
                scene = casino.act(player, scene.table.round.id, "raise" if raising else "fold")
            casino.leave(player)
            transfers = db.value("SELECT max(id) FROM transfers")
        for copy in range(1, rounds // BLOCK):
            with db.write():
                for table, key in _ID_COLUMN.items():
                    names = [row["name"] for row in db.execute(f"PRAGMA table_info({table})")]
                    values = (f"{key} + ?" if name == key else "NULL" if name == "id" else name for name in names)
                    first = f"id <= {transfers} AND " if table == "transfers" else ""
                    query = f"SELECT {', '.join(values)} FROM {table} WHERE {first}{key} <= {BLOCK}"
                    db.execute(f"INSERT INTO {table} ({', '.join(names)}) {query}", (copy * BLOCK,))
