"""Each step of a round, written with the money that it moves. Each returns the round as it then stands."""

from dataclasses import replace

from caribbean_stud.casino.storage import ledger
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.ledger import HOUSE, STAKES
from caribbean_stud.casino.storage.stored_round import Play, Step, StoredRound
from caribbean_stud.game.bets import Wager
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action, Exchange, Move
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.settlement import Settlement
from caribbean_stud.game.shuffle import Deck, commit

_MOVES = (Action, Exchange)
_WRITE_STEP = f"REPLACE INTO moves VALUES (?, ?, ?{', ?' * len(Step._fields)})"


def begin(db: Database, rules: Rules, rules_id: int, meter_id: int | None, secret: bytes) -> StoredRound:
    commitment = commit(secret)
    query = "INSERT INTO rounds (rules_id, secret, commitment) VALUES (?, ?, ?)"
    round_id = db.insert(query, rules_id, secret, bytes.fromhex(commitment))
    return StoredRound(round_id, rules_id, meter_id, secret, commitment, Round(rules), frozendict())


def bet(db: Database, stored: StoredRound, round: Round, seat: int, play: Play) -> StoredRound:
    """`round` is the stored one with this seat's bet added."""
    db.execute("INSERT INTO plays VALUES (?, ?, ?, ?)", (stored.id, seat, play.player, play.seed))
    stored = stored.moved_on(round, seat, play)
    _stake(db, stored, seat, round.seat(seat).stakes, "bet")
    return stored


def _stake(db: Database, stored: StoredRound, seat: int, stakes: dict[Wager, Money], why: str) -> None:
    rows = [(stored.id, seat, wager, stake.cents) for wager, stake in stakes.items()]
    db.execute_many("INSERT INTO wagers VALUES (?, ?, ?, ?, NULL)", rows)
    ledger.post(db, stored.id, (stored.plays[seat].player, STAKES, sum(stakes.values(), ZERO), why))


def withdraw(db: Database, stored: StoredRound, seat: int) -> None:
    """Undo a bet before the deal. The round's row stays even if it is left empty, as the ledger refers to it."""
    for table in ("wagers", "plays"):
        db.execute(f"DELETE FROM {table} WHERE round_id = ? AND seat = ?", (stored.id, seat))
    ledger.post(db, stored.id, (STAKES, stored.plays[seat].player, stored.round.seat(seat).staked, "bet taken back"))


def deal(db: Database, stored: StoredRound, deck: Deck) -> StoredRound:
    round, meter, deals = stored.round.deal(deck), stored.meter_id, None
    if meter and (jackpot_bets := sum((seat.bet.jackpot for seat in round.seats), ZERO)):
        contribution = round.contribution
        ledger.post(
            db,
            stored.id,
            (STAKES, meter, contribution, "jackpot bets"),
            (STAKES, HOUSE, jackpot_bets - contribution, "jackpot bets"),
        )
        deals = db.value("UPDATE meters SET deals = deals + ? WHERE id = ? RETURNING deals", bool(contribution), meter)
    db.execute(
        "UPDATE rounds SET deck = ?, meter_deals = ?, dealt_tick = (SELECT tick FROM uptime) WHERE id = ?",
        (bytes(deck.cards), deals, stored.id),
    )
    return replace(stored, round=round)


def take_step(db: Database, stored: StoredRound, seat: int, step: Step) -> StoredRound:
    """Record the seat's pending step, and make its move if it has one."""
    round, play = stored.round.act(seat, step.move) if step.move else stored.round, stored.plays[seat]
    made = play.made
    cells = [str(cell) if isinstance(cell, _MOVES) else cell for cell in step]
    db.execute(_WRITE_STEP, (stored.id, seat, len(made), *cells))
    placed = stored.round.seat(seat).stakes
    for wager, stake in round.seat(seat).stakes.items():
        if wager not in placed:
            _stake(db, stored, seat, {wager: stake}, wager)
    return stored.moved_on(round, seat, Play(play.player, play.seed, (*made, step)))


def seat_of(db: Database, round_id: int, player: int) -> int | None:
    """The player's seat in a round: their own, or that of their entry in a tournament."""
    query = """
        SELECT plays.seat FROM plays LEFT JOIN entrants ON entrants.id = plays.player_id
        WHERE round_id = ? AND ? IN (plays.player_id, entrants.player_id)
    """
    with db.read():
        seat: int | None = db.value(query, round_id, player)
    return seat


def has_made(db: Database, round_id: int, player: int, move: Move) -> bool:
    query = "SELECT 1 FROM moves WHERE round_id = ? AND seat = ? AND move = ?"
    return abs(round_id) < 2**63 and bool(db.value(query, round_id, seat_of(db, round_id, player), str(move)))


def settle(db: Database, stored: StoredRound, now: float) -> StoredRound:
    settlement = stored.round.settle(ledger.balance(db, stored.meter_id) if stored.meter_id else None)
    players = {seat: play.player for seat, play in stored.plays.items()}
    ledger.post(db, stored.id, *ledger.payouts(stored.round, settlement, players, stored.meter_id))
    db.execute_many(
        "INSERT INTO wagers VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET paid = excluded.paid",
        [(stored.id, line.seat, line.wager, line.stake.cents, line.paid.cents) for line in settlement.lines],
    )
    db.execute_many(
        "INSERT INTO results SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, balance, ?, ?, ?, ?, ? FROM accounts WHERE id = ?",
        [(*_result(stored, settlement, seat), player) for seat, player in players.items()],
    )
    meter = settlement.meter
    amounts = (meter.before.cents, meter.top_up.cents, meter.after.cents) if meter else (None, None, None)
    db.execute(
        "UPDATE rounds SET settled_at = ?, meter_before = ?, meter_top_up = ?, meter_after = ? WHERE id = ?",
        (now, *amounts, stored.id),
    )
    return replace(stored, settlement=settlement)


def _result(stored: StoredRound, settlement: Settlement, seat: int) -> tuple[object, ...]:
    round, steps, lines = stored.round, stored.plays[seat].steps, settlement.for_seat(seat)
    bet, choices = round.seat(seat).bet, [step.choice_cost for step in steps if step.first_choice]
    # A prize that a mistake gave up, or kept, is counted in that mistake's cost instead.
    mislaid = sum(step.forfeit * ((step.best is Action.RAISE) - (step.move is Action.RAISE)) for step in steps)
    return (
        *(stored.id, seat, stored.rules_id, bet.ante.cents, bool(bet.jackpot)),
        *(bytes(round.hand(seat).cards), bytes(round.dealer.cards), sum(line.net.cents for line in lines)),
        sum(line.net.cents for line in lines if line.wager.is_side_bet) + mislaid,
        *(sum(step.move_cost for step in steps), len(choices), sum(map(bool, choices)), max(choices, default=0)),
    )
