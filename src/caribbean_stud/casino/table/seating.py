"""Taking a seat and giving it up. Call these inside a write."""

from caribbean_stud.casino.errors import TableFullError
from caribbean_stud.casino.storage import rounds, rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.table import dealer
from caribbean_stud.casino.table.tables import Table, Tables
from caribbean_stud.game.errors import IllegalActionError
from caribbean_stud.game.rules import SEATS, Rules
from caribbean_stud.game.view import Phase


def open_table(db: Database, tables: Tables, player: int, rules: Rules) -> Table:
    table = tables.find(player)
    if table and table.rules == rules and len(table.chairs) == 1:
        return table
    leave(db, tables, player)
    return _seat(db, tables, player, tables.create(rulebook.register(db, rules), player))


def join(db: Database, tables: Tables, player: int, table_id: str) -> Table:
    table = tables.get(table_id)
    if player in table.chairs:
        return table
    if len(table.chairs) == len(SEATS):
        raise TableFullError("that table is full: all seven seats are taken")
    leave(db, tables, player)
    return _seat(db, tables, player, table)


def _seat(db: Database, tables: Tables, player: int, table: Table) -> Table:
    taken = {chair.seat for chair in table.chairs.values()}
    seat = min(set(SEATS) - taken, key=lambda free: (abs(free - 4), free))  # From the middle outwards.
    db.execute(
        "INSERT INTO chairs (player_id, table_id, seat, seen_tick) SELECT ?, ?, ?, tick FROM uptime",
        (player, table.id, seat),
    )
    if table.phase is Phase.BETTING:
        tables.restart_clock(table.id)  # A latecomer gets their full time to bet.
    return tables.changed(table.id)


def take_back(db: Database, tables: Tables, table: Table, player: int) -> Table:
    """Return the player's bet, if they have one that has not been dealt."""
    if not (table.open and (seat := table.seat_in_play(player))):
        return table
    if table.phase is not Phase.BETTING:
        raise IllegalActionError("the cards have been dealt: finish this round first")
    rounds.withdraw(db, table.open, seat)
    if len(table.open.plays) == 1:
        db.execute("UPDATE tables SET open_round = NULL WHERE id = ?", (table.id,))
    return tables.changed(table.id)


def leave(db: Database, tables: Tables, player: int) -> None:
    table = tables.find(player)
    if table is None:
        return
    take_back(db, tables, table, player)
    db.execute("DELETE FROM chairs WHERE player_id = ?", (player,))
    others = [other for other in table.chairs if other != player]
    if not others:
        tables.delete(table.id)
        return
    if table.host_id == player:
        db.execute("UPDATE tables SET host_id = ? WHERE id = ?", (others[0], table.id))
    dealer.carry_on(db, tables, tables.changed(table.id))
