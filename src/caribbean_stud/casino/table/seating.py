"""Taking a seat and giving it up. Call these inside a write."""

from caribbean_stud.casino.errors import TableFullError
from caribbean_stud.casino.storage import rounds, rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.table import dealer
from caribbean_stud.casino.table.state import Table
from caribbean_stud.casino.table.tables import Tables
from caribbean_stud.game.errors import IllegalActionError
from caribbean_stud.game.rules import SEATS, Rules
from caribbean_stud.game.view import Phase


def open_table(db: Database, tables: Tables, player: int, rules: Rules) -> Table:
    table = tables.find(player)
    if table and table.rules == rules and len(table.chairs) == 1 and not table.tournament:
        return table
    _move_on(db, tables, player)
    return _seat(db, tables, player, tables.create(rulebook.register(db, rules), player))


def join(db: Database, tables: Tables, player: int, table_id: str) -> Table:
    table = tables.get(table_id)
    if player in table.chairs:
        return table
    if len(table.chairs) == len(SEATS):
        raise TableFullError("that table is full: all seven seats are taken")
    _move_on(db, tables, player)
    return _seat(db, tables, player, table)


def _move_on(db: Database, tables: Tables, player: int) -> None:
    if (table := tables.find(player)) and table.is_competing(player):
        raise IllegalActionError("you are in a tournament: finish it or leave it first")
    leave(db, tables, player)


def free_seats(table: Table) -> list[int]:
    """Those without a person, from the middle outwards, and a computer player's last."""
    free = set(SEATS) - {chair.seat for chair in table.chairs.values()}
    return sorted(free, key=lambda seat: (seat in table.computers, abs(seat - 4), seat))


def _seat(db: Database, tables: Tables, player: int, table: Table) -> Table:
    seat = free_seats(table)[0]
    db.execute("DELETE FROM computers WHERE table_id = ? AND seat = ?", (table.id, seat))
    if seat in table.computers and not table.tournament:
        tables.renew_secret(table)
    db.execute(
        "INSERT INTO chairs (player_id, table_id, seat, seen_tick) SELECT ?, ?, ?, tick FROM uptime",
        (player, table.id, seat),
    )
    if table.phase is Phase.BETTING:
        tables.restart_clock(table.id)  # A latecomer gets their full time to bet.
    return tables.changed(table.id)


def set_sitting_out(db: Database, player: int, out: bool) -> None:
    query = "UPDATE chairs SET sitting_out = ?, seen_tick = (SELECT tick FROM uptime) WHERE player_id = ?"
    db.execute(query, (out, player))


def take_back(db: Database, tables: Tables, table: Table, player: int) -> Table:
    """Return the player's bet, if they have one that has not been dealt."""
    if not (table.open and (seat := table.seat_in_play(player))):
        return table
    if table.phase is not Phase.BETTING:
        raise IllegalActionError("the cards have been dealt: finish this round first")
    if table.open.proof.seeds.keys() != {seat}:
        rounds.withdraw(db, table.open, seat)
        return tables.changed(table.id)
    return _call_off(db, tables, table)


def _call_off(db: Database, tables: Tables, table: Table) -> Table:
    assert table.open
    for seat in table.open.plays:
        rounds.withdraw(db, table.open, seat)
    db.execute("UPDATE tables SET open_round = NULL WHERE id = ?", (table.id,))
    return tables.changed(table.id)


def concede(db: Database, tables: Tables, table: Table, player: int) -> Table:
    """Take back any bet, and drop out of any tournament."""
    table = take_back(db, tables, table, player)
    if not table.is_competing(player):
        return table
    db.execute("UPDATE entrants SET conceded = 1 WHERE id = ?", (table.chairs[player].plays_as,))
    table = tables.changed(table.id)
    if table.open and table.tournament and table.tournament.is_over:
        table = _call_off(db, tables, table)
    return dealer.carry_on(db, tables, table)


def leave(db: Database, tables: Tables, player: int) -> None:
    table = tables.find(player)
    if table is None:
        return
    concede(db, tables, table, player)
    db.execute("DELETE FROM chairs WHERE player_id = ?", (player,))
    others = [other for other in table.chairs if other != player]
    if not others:
        tables.delete(table.id)
        return
    if table.host_id == player:
        db.execute("UPDATE tables SET host_id = ? WHERE id = ?", (others[0], table.id))
    dealer.carry_on(db, tables, tables.changed(table.id))
