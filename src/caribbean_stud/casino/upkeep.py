"""What happens as time passes: clocks run out, stalled jackpot rounds are played out, idle seats are freed."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from caribbean_stud.casino.errors import NotFoundError, StorageError
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.table import dealer
from caribbean_stud.casino.table.tables import IDLE_SECONDS

TICK_SECONDS = 5
"""How often a program that runs a table calls `tick`."""
LONGEST_GAP = 30
"""A longer wait between ticks means that no program was running, and doesn't count."""
JACKPOT_SECONDS = 600


def run_clocks(casino: Casino, present: Collection[int]) -> None:
    """Call time at every table of this process whose clock has run out."""
    with casino.db.write():
        for table_id in casino.tables.out_of_time():
            with suppress(NotFoundError):  # Another process may have closed the table, or moved it on.
                table = casino.tables.get(table_id)
                if casino.tables.seconds_left(table) == 0:
                    dealer.call_time(casino.db, casino.tables, table, present)


def tick(casino: Casino, present: Collection[int]) -> None:
    """Count running time, note who is here, and apply the jackpot's ten-minute rule."""
    db = casino.db
    with db.write():
        db.execute(
            "UPDATE uptime SET tick = tick + iif(:now - ticked_at BETWEEN 0 AND :gap, :now - ticked_at, 0), "
            "ticked_at = :now",
            {"now": casino.tables.sources.date(), "gap": LONGEST_GAP},
        )
        # An open page holds a seat, unless others are playing on without it.
        db.execute_many(
            "UPDATE chairs SET seen_tick = (SELECT tick FROM uptime) WHERE player_id = ? AND NOT (sitting_out "
            "AND (SELECT count(*) FROM chairs AS others WHERE others.table_id = chairs.table_id) > 1)",
            [(player,) for player in present],
        )
        stalled = db.execute(
            "SELECT tables.id FROM tables CROSS JOIN rounds ON rounds.id = open_round "
            "JOIN rules ON rules.id = rounds.rules_id JOIN meters ON meters.id = meter_id "
            "WHERE deals > meter_deals AND (SELECT tick FROM uptime) - dealt_tick >= ? ORDER BY rounds.id",
            (JACKPOT_SECONDS,),
        ).fetchall()
        for (table_id,) in stalled:
            table = casino.tables.get(table_id)
            while table.open:
                table = dealer.call_time(db, casino.tables, table, present=())


@contextmanager
def ticking(casino: Casino) -> Iterator[None]:
    """Tick in the background, for a program that spends its time waiting for input."""
    stop = threading.Event()

    def keep_ticking() -> None:
        while not stop.wait(TICK_SECONDS):
            with suppress(StorageError):  # The player's next action reports it.
                tick(casino, present=())

    tick(casino, present=())
    thread = threading.Thread(target=keep_ticking, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def free_idle_seats(casino: Casino) -> None:
    """Free browser players' seats that no running server has vouched for lately, and empty tables with them."""
    with casino.db.write():
        idle = casino.db.execute(
            """
            SELECT player_id FROM chairs CROSS JOIN players ON players.id = player_id
            WHERE kind = 'browser' AND (SELECT tick FROM uptime) - seen_tick >= ?
                AND NOT EXISTS (SELECT 1 FROM tables JOIN plays ON round_id = open_round
                                WHERE tables.id = table_id AND player_id = players.id)
            """,
            (IDLE_SECONDS,),
        ).fetchall()
        gone = {player for (player,) in idle}
        for (player,) in idle:
            table = casino.tables.of(player)
            # A tournament that everyone has left waits for them, but not one that others are still sitting through.
            is_paused = table.is_competing(player) and table.chairs.keys() <= gone
            if not (table.seat_in_play(player) or is_paused):
                casino.leave(player)
        casino.tables.forget_unused()
