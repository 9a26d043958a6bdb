"""What the dealer does unasked: deals when bets are in, declares for players, settles, and plays out."""

from collections.abc import Container

from caribbean_stud.casino.coach import coaching
from caribbean_stud.casino.company.computers import COMPUTERS, LastHand
from caribbean_stud.casino.storage import ledger, rounds
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import Play, Step, StoredRound
from caribbean_stud.casino.table.state import Table
from caribbean_stud.casino.table.tables import Tables
from caribbean_stud.game.moves import Action
from caribbean_stud.game.view import Phase


def open_round(db: Database, table: Table) -> StoredRound:
    """The computer players bet first, so their seats are fixed before any seed is in."""
    stored, tournament = rounds.begin(db, table.rules, table.rules_id, table.meter_id, table.secret), table.tournament
    for seat, (id, name, stack) in table.computers.items():
        if tournament:
            rivals = [entrant.stack for entrant in tournament.still_in if entrant.id != id]
            ante = COMPUTERS[name].tournament_ante(table.rules, stack, rivals, tournament.hands - tournament.played)
        else:
            ante = COMPUTERS[name].ante(table.rules, _last_hand(table.last, id))
        stored = rounds.bet(db, stored, stored.round.bet(seat, ante, shill=not tournament), seat, Play(id, None))
    return stored


def _last_hand(last: StoredRound | None, player: int) -> LastHand:
    if last and last.settlement and (seat := last.seat_of(player)):
        return LastHand(last.round.seat(seat).bet.ante, last.settlement.net(seat))
    return LastHand()


def carry_on(db: Database, tables: Tables, table: Table) -> Table:
    """Take a table that has just changed as far as it goes unaided."""
    stored = table.open
    if stored and table.phase is Phase.BETTING and not table.waiting_for:
        stored = rounds.deal(db, stored, tables.sources.deck(stored.secret, stored.proof.seeds))
        stored = _play_computers(db, table, stored)
    if stored and stored.round.phase is Phase.DECLARING:
        for chair in table.chairs.values():
            if chair.player.auto_declare and stored.round.actions(chair.seat):
                stored = rounds.take_step(db, stored, chair.seat, Step(stored.round.right_declaration(chair.seat)))
    if stored and stored.round.phase is Phase.FINISHED:
        stored = rounds.settle(db, stored, tables.sources.date())
    table = tables.played(table, stored) if stored and stored is not table.open else table
    if table.tournament and not (table.tournament.is_over or table.open or table.waiting_for):  # Only computers are in.
        return carry_on(db, tables, tables.played(table, open_round(db, table)))
    return table


def _play_computers(db: Database, table: Table, stored: StoredRound) -> StoredRound:
    for seat in stored.proof.unseeded:
        if seat in table.computers or stored.round.seat(seat).shill:
            id = stored.plays[seat].player
            computer = COMPUTERS[db.value("SELECT name FROM players WHERE id = ?", id)]
            while stored.round.actions(seat):
                balance = ledger.balance(db, id) if table.tournament else None
                move = computer.decide(stored.round.view(seat, balance), table.rules)
                step = coaching.judged(db, stored, seat, balance, move) if table.tournament else Step(move)
                stored = rounds.take_step(db, stored, seat, step)
    return stored


def call_time(db: Database, tables: Tables, table: Table, present: Container[int]) -> Table:
    """Act for every seat that the table is waiting for. Only a player who is there can forfeit a prize."""
    assert table.open
    stored = table.open
    for player, chair in table.chairs.items():
        seat, is_late = chair.seat, table.phase is Phase.BETTING and chair.seat in table.waiting_for
        if is_late and table.tournament:
            stored = rounds.bet(
                db, stored, stored.round.bet(seat, table.rules.min_ante), seat, Play(chair.plays_as, None)
            )
        elif is_late:
            db.execute("UPDATE chairs SET sitting_out = 1 WHERE player_id = ?", (player,))
        while table.phase is stored.round.phase and stored.round.actions(seat):
            if table.phase is Phase.DECIDING:
                step = coaching.played_for(db, stored, seat, chair.balance)
            else:
                step = Step(Action.PASS if player in present else stored.round.right_declaration(seat))
            stored = rounds.take_step(db, stored, seat, step._replace(by_clock=True))
    return carry_on(db, tables, tables.played(table, stored))
