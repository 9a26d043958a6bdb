"""Rounds as they are stored: each step of play, written with the money that it moves."""

import sqlite3
import time
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.storage import ledger, rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.ledger import HOUSE, STAKES
from caribbean_stud.game.bets import Action, Bet, Seat, Wager
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.record import Proof, Record
from caribbean_stud.game.round import Round
from caribbean_stud.game.settlement import Meter, Settlement
from caribbean_stud.game.shuffle import Deck, commit

_cents = Money.from_cents


@dataclass(frozen=True, eq=False)
class StoredRound:
    id: int
    round: Round
    row: sqlite3.Row
    plays: dict[int, sqlite3.Row]
    """By seat."""

    def seat_of(self, player: int) -> int | None:
        return self._seats.get(player)

    @cached_property
    def _seats(self) -> dict[int, int]:
        return {play["player_id"]: seat for seat, play in self.plays.items()}

    @property
    def is_settled(self) -> bool:
        return self.row["settled_at"] is not None

    @cached_property
    def proof(self) -> Proof:
        seeds = {seat: play["seed"] for seat, play in self.plays.items()}
        return Proof(self.row["commitment"].hex(), self.row["secret"].hex(), seeds)

    @cached_property
    def settlement(self) -> Settlement:
        """The amounts that were paid, as stored; only the reasons are worked out again."""
        amounts = [self.row[f"meter_{part}"] for part in ("before", "top_up", "after")]
        meter = None if amounts[0] is None else Meter(*map(_cents, amounts))
        lines = self.round.settle(meter.before if meter else None).lines
        paid = (_cents(self.plays[line.seat][f"{line.wager}_paid"]) for line in lines)
        return Settlement(
            tuple(line if line.paid == sum else replace(line, paid=sum) for line, sum in zip(lines, paid, strict=True)),
            meter,
        )

    @property
    def record(self) -> Record:
        return Record.of(self.id, self.round, self.proof, self.settlement)


def load(db: Database, round_id: int) -> StoredRound:
    row = db.execute(
        "SELECT rounds.*, settings, meter_id FROM rounds JOIN rules ON rules.id = rules_id WHERE rounds.id = ?",
        (round_id if abs(round_id) < 2**63 else 0,),
    ).fetchone()
    if row is None:
        raise NotFoundError(f"there is no round {round_id}")
    plays = {play["seat"]: play for play in db.execute("SELECT * FROM plays WHERE round_id = ?", (round_id,))}
    deck = row["deck"] and Deck(tuple(row["deck"]))
    round = Round(rulebook.from_settings(row["settings"]), tuple(map(_seat, plays.values())), deck)
    return StoredRound(round_id, round, row, plays)


def with_seat_reloaded(db: Database, stored: StoredRound, seat: int) -> StoredRound:
    play = db.execute("SELECT * FROM plays WHERE round_id = ? AND seat = ?", (stored.id, seat)).fetchone()
    round, plays = stored.round, dict(sorted((stored.plays | {seat: play}).items()))
    seats = tuple([_seat(play) if number == seat else round.seat(number) for number in plays])
    return StoredRound(stored.id, Round(round.rules, seats, round.deck), stored.row, plays)


def _seat(play: sqlite3.Row) -> Seat:
    decision, declaration = (play[choice] and Action(play[choice]) for choice in ("decision", "declaration"))
    return Seat(play["seat"], _bet(play["ante"], play["jackpot"], play["bonus"]), decision, declaration)


@lru_cache(maxsize=1024)
def _bet(*stakes: int) -> Bet:
    return Bet(*map(_cents, stakes))


def begin(db: Database, rules_id: int, secret: bytes) -> int:
    return db.insert(
        "INSERT INTO rounds (rules_id, secret, commitment) VALUES (?, ?, ?)",
        rules_id,
        secret,
        bytes.fromhex(commit(secret)),
    )


def bet(db: Database, round_id: int, player: int, seat: Seat, seed: str) -> None:
    stakes = seat.bet
    db.execute(
        "INSERT INTO plays (round_id, seat, player_id, seed, ante, jackpot, bonus) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (round_id, seat.number, player, seed, stakes.ante.cents, stakes.jackpot.cents, stakes.bonus.cents),
    )
    ledger.post(db, round_id, (player, STAKES, stakes.total, "bet"))


def deal(db: Database, stored: StoredRound) -> None:
    round, meter, deals = stored.round, stored.row["meter_id"], None
    deck = Deck.fair(stored.row["secret"], stored.proof.seeds)
    if jackpot_bets := sum((seat.bet.jackpot for seat in round.seats), ZERO):
        ledger.post(
            db,
            stored.id,
            (STAKES, meter, round.contribution, "jackpot bets"),
            (STAKES, HOUSE, jackpot_bets - round.contribution, "jackpot bets"),
        )
        db.execute("UPDATE meters SET deals = deals + ? WHERE id = ?", (bool(round.contribution), meter))
        deals = db.value("SELECT deals FROM meters WHERE id = ?", meter)
    db.execute(
        "UPDATE rounds SET deck = ?, meter_deals = ?, dealt_tick = (SELECT tick FROM uptime) WHERE id = ?",
        (bytes(deck.cards), deals, stored.id),
    )


def act(db: Database, stored: StoredRound, seat: int, action: Action, by_clock: bool = False) -> None:
    after = stored.round.act(seat, action).seat(seat)
    db.execute(
        "UPDATE plays SET decision = ?, declaration = ?, by_clock = by_clock OR ? WHERE round_id = ? AND seat = ?",
        (after.decision, after.declaration, by_clock, stored.id, seat),
    )
    if action is Action.RAISE:
        ledger.post(db, stored.id, (stored.plays[seat]["player_id"], STAKES, after.bet.raise_stake, "raise"))


def has_acted(db: Database, round_id: int, player: int, action: Action) -> bool:
    query = "SELECT ? IN (decision, declaration) FROM plays WHERE player_id = ? AND round_id = ?"
    return abs(round_id) < 2**63 and bool(db.value(query, action, player, round_id))


def settle(db: Database, stored: StoredRound) -> None:
    meter_id = stored.row["meter_id"]
    settlement = stored.round.settle(ledger.balance(db, meter_id) if meter_id else None)
    players = {seat: play["player_id"] for seat, play in stored.plays.items()}
    ledger.post(db, stored.id, *ledger.payouts(settlement, players, meter_id))
    paid = {(line.seat, line.wager): line.paid.cents for line in settlement.lines}
    db.execute_many(
        "UPDATE plays SET ante_paid = ?, raise_paid = ?, jackpot_paid = ?, bonus_paid = ?, "
        "balance = (SELECT balance FROM accounts WHERE id = player_id) WHERE round_id = ? AND seat = ?",
        [(*(paid.get((seat, wager), 0) for wager in Wager), stored.id, seat) for seat in players],
    )
    meter = settlement.meter
    amounts = (meter.before.cents, meter.top_up.cents, meter.after.cents) if meter else (None, None, None)
    db.execute(
        "UPDATE rounds SET settled_at = ?, meter_before = ?, meter_top_up = ?, meter_after = ? WHERE id = ?",
        (time.time(), *amounts, stored.id),
    )
