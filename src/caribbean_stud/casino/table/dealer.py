"""What the dealer does unasked: deals when bets are in, declares for players, settles, and plays out."""

from collections.abc import Container

from caribbean_stud.casino.coach import coaching
from caribbean_stud.casino.storage import rounds
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.table.tables import Table, Tables
from caribbean_stud.game.bets import Action
from caribbean_stud.game.view import Phase


def carry_on(db: Database, tables: Tables, table_id: str, only: int | None = None) -> Table:
    """Take a table that has just changed, perhaps `only` in one player's bet or choice, as far as it goes unaided."""
    table = tables.changed(table_id, only)
    if table.open and table.phase is Phase.BETTING and not table.waiting_for:
        rounds.deal(db, table.open)
        tables.commit_to_next_deck(table)
        table = tables.changed(table_id)
    if table.open and table.phase is Phase.DECLARING:
        for chair in table.chairs.values():
            if chair.player.auto_declare and chair.seat in table.waiting_for:
                rounds.act(db, table.open, chair.seat, table.open.round.right_declaration(chair.seat))
        table = tables.changed(table_id)
    if table.open and table.phase is Phase.FINISHED:
        rounds.settle(db, table.open)
        tables.end_round(table)
        table = tables.changed(table_id)
    return table


def call_time(db: Database, tables: Tables, table: Table, present: Container[int]) -> Table:
    """Act for every seat that the table is waiting for. Only a player who is there can forfeit a prize."""
    assert table.open
    stored = table.open
    for player, chair in table.chairs.items():
        if chair.seat not in table.waiting_for:
            continue
        if table.phase is Phase.BETTING:
            db.execute("UPDATE chairs SET sitting_out = 1 WHERE player_id = ?", (player,))
        elif table.phase is Phase.DECIDING:
            rounds.act(db, stored, chair.seat, coaching.record(db, stored, chair.seat), by_clock=True)
        else:
            answer = Action.PASS if player in present else stored.round.right_declaration(chair.seat)
            rounds.act(db, stored, chair.seat, answer, by_clock=True)
    return carry_on(db, tables, table.id)
