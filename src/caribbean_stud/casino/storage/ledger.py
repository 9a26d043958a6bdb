"""Double entry in whole cents. Money moves only through here."""

from collections.abc import Iterator

from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.bets import Wager
from caribbean_stud.game.money import Money
from caribbean_stud.game.round import Round
from caribbean_stud.game.settlement import Settlement

HOUSE, STAKES = 1, 2

Transfer = tuple[int, int, Money, str]
"""From an account, to an account, how much and why."""


def open_account(db: Database, kind: str) -> int:
    return db.insert("INSERT INTO accounts (kind) VALUES (?)", kind)


def balance(db: Database, account: int) -> Money:
    return Money.from_cents(db.value("SELECT balance FROM accounts WHERE id = ?", account))


def post(db: Database, round_id: int | None, *transfers: Transfer) -> None:
    db.execute_many(
        "INSERT INTO transfers (source, target, cents, reason, round_id) VALUES (?, ?, ?, ?, ?)",
        [(source, target, amount.cents, why, round_id) for source, target, amount, why in transfers if amount],
    )


def payouts(round: Round, settlement: Settlement, players: dict[int, int], meter: int | None) -> Iterator[Transfer]:
    """The transfers that a settlement's lines call for. Jackpot stakes left the table at the deal."""
    if meter and settlement.meter:
        yield HOUSE, meter, settlement.meter.top_up, "top-up"
    for line in settlement.lines:
        player = players[line.seat]
        if line.wager is Wager.JACKPOT and meter:
            off_meter = round.rules.require_jackpot().comes_off_meter(round.dealt(line.seat).category)
            yield meter if off_meter else HOUSE, player, line.paid, "jackpot won"
        else:
            returned = min(line.stake, line.paid)
            yield STAKES, player, returned, f"{line.wager} returned"
            yield STAKES, HOUSE, line.stake - returned, f"{line.wager} lost"
            yield HOUSE, player, line.paid - returned, f"{line.wager} won"
