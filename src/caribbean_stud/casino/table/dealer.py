"""What the dealer does unasked: deals when bets are in, declares for players, settles, and plays out."""

from collections.abc import Container

from caribbean_stud.casino.coach import coaching
from caribbean_stud.casino.storage import rounds
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import Step
from caribbean_stud.casino.table.tables import Table, Tables
from caribbean_stud.game.moves import Action
from caribbean_stud.game.view import Phase


def carry_on(db: Database, tables: Tables, table: Table) -> Table:
    """Take a table that has just changed as far as it goes unaided."""
    stored = table.open
    if stored and table.phase is Phase.BETTING and not table.waiting_for:
        stored = rounds.deal(db, stored, tables.sources.deck(stored.secret, stored.proof.seeds))
    if stored and stored.round.phase is Phase.DECLARING:
        for chair in table.chairs.values():
            if chair.player.auto_declare and stored.round.actions(chair.seat):
                stored = rounds.take_step(db, stored, chair.seat, Step(stored.round.right_declaration(chair.seat)))
    if stored and stored.round.phase is Phase.FINISHED:
        stored = rounds.settle(db, stored, tables.sources.date())
    return tables.played(table, stored) if stored and stored is not table.open else table


def call_time(db: Database, tables: Tables, table: Table, present: Container[int]) -> Table:
    """Act for every seat that the table is waiting for. Only a player who is there can forfeit a prize."""
    assert table.open
    stored = table.open
    for player, chair in table.chairs.items():
        seat = chair.seat
        if table.phase is Phase.BETTING and seat in table.waiting_for:
            db.execute("UPDATE chairs SET sitting_out = 1 WHERE player_id = ?", (player,))
        while table.phase is stored.round.phase and stored.round.actions(seat):
            if table.phase is Phase.DECIDING:
                step = coaching.played_for(db, stored, seat, chair.player.balance)
            else:
                step = Step(Action.PASS if player in present else stored.round.right_declaration(seat))
            stored = rounds.take_step(db, stored, seat, step._replace(by_clock=True))
    return carry_on(db, tables, tables.played(table, stored))
