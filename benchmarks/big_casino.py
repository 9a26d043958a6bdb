"""A casino with a long history, made by playing 1,000 rounds and repeating them in the file.

It runs under release 1.0 too: `python -m benchmarks.big_casino PATH ROUNDS` prints a code that signs in as the player.
"""

import random
import sys
from pathlib import Path

from caribbean_stud import Casino, Hand

BLOCK = 1000
_LOWEST_RAISE = Hand("As Kd 4h 3c 2s")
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
                raising = (scene.you.play.hand.cards >= _LOWEST_RAISE) != (draw.random() < 0.05)
                scene = casino.act(player, scene.table.round.id, "raise" if raising else "fold")
            casino.leave(player)
            present = {name for (name,) in db.execute("SELECT name FROM sqlite_schema")}
            tables = {table: key for table, key in _ID_COLUMN.items() if table in present}
            for table, key in tables.items():
                db.execute(
                    f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table} WHERE {key} IS NOT NULL ORDER BY {key}"
                )
            for copy in range(1, rounds // BLOCK):
                for table, key in tables.items():
                    names = [row["name"] for row in db.execute(f"PRAGMA table_info({table})")]
                    values = (f"{key} + ?" if name == key else "NULL" if name == "id" else name for name in names)
                    query = f"SELECT {', '.join(values)} FROM first_{table}"
                    db.execute(f"INSERT INTO {table} ({', '.join(names)}) {query}", (copy * BLOCK,))


if __name__ == "__main__":
    build(Path(sys.argv[1]), int(sys.argv[2]))
    with Casino.open(sys.argv[1]) as built:
        print(built.players.make_link(built.players.profile()))
