"""A player's bets and moves. Call these inside a write; each returns the table as it then stands."""

import secrets

from caribbean_stud.casino.coach import coaching
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage import rounds
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import Play, Step, StoredRound
from caribbean_stud.casino.table import dealer
from caribbean_stud.casino.table.seating import set_sitting_out
from caribbean_stud.casino.table.state import Table
from caribbean_stud.casino.table.tables import Tables
from caribbean_stud.game.bets import Bet
from caribbean_stud.game.errors import IllegalActionError
from caribbean_stud.game.money import Amount
from caribbean_stud.game.moves import DECLARATIONS, Action, Move
from caribbean_stud.game.shuffle import check_seed


def bet(
    db: Database,
    tables: Tables,
    player: int,
    commitment: str,
    ante: Amount,
    jackpot: bool,
    bonus: Amount | None,
    seed: str | None,
) -> Table:
    seed = secrets.token_hex(16) if seed is None else check_seed(seed)
    table = tables.of(player)
    chair = table.chairs[player]
    for stored in (table.open, table.last):
        if stored and stored.commitment == commitment and (seat := stored.seat_of(chair.plays_as)):
            if stored.round.seat(seat).bet != Bet.at(table.rules, ante, jackpot, bonus):
                raise IllegalActionError("you have already bet on that round")
            return table
    if table.tournament and not table.is_competing(player):
        raise IllegalActionError("you are not in this tournament, or it is over")
    stored = table.open or dealer.open_round(db, table)
    round = stored.round.bet(chair.seat, ante, jackpot=jackpot, bonus=bonus, balance=chair.balance)
    if commitment != table.commitment:
        raise IllegalActionError("that bet quotes another deck's hash: look at the table again")
    set_sitting_out(db, player, False)
    return _played(db, tables, table, rounds.bet(db, stored, round, chair.seat, Play(chair.plays_as, seed)), player)


def act(db: Database, tables: Tables, player: int, round_id: int, move: Move, warn: bool) -> Table:
    table = tables.of(player)
    stored, seat, chair = table.open, table.seat_in_play(player), table.chairs[player]
    if not (stored and stored.id == round_id):
        if not rounds.has_made(db, round_id, player, move):
            raise IllegalActionError(f"you can't {move} in round {round_id}: it is not being played")
        return table
    if seat is None:
        raise IllegalActionError("you have no bet in this round")
    if move in stored.round.moves(seat):
        return table
    stored.round.check(seat, move, chair.balance)
    step = Step(move) if move in DECLARATIONS else coaching.judged(db, stored, seat, chair.balance, move)
    if warn and step.move_cost and chair.player.coach is CoachMode.WARN:
        step = coaching.shown(step, "warning")
    return _played(db, tables, table, rounds.take_step(db, stored, seat, step), player)


def hint(db: Database, tables: Tables, player: int) -> Table:
    table = tables.of(player)
    seat = table.seat_in_play(player)
    if not (table.open and seat and Action.RAISE in table.open.round.actions(seat)):
        raise IllegalActionError("there is no decision to advise on")
    step = coaching.shown(coaching.judged(db, table.open, seat, table.chairs[player].balance), "hint")
    return _played(db, tables, table, rounds.take_step(db, table.open, seat, step), player)


def _played(db: Database, tables: Tables, table: Table, stored: StoredRound, player: int) -> Table:
    return dealer.carry_on(db, tables, tables.played(table, stored, player))
