"""Checks the books, in one snapshot and flat memory."""

from collections.abc import Iterator
from dataclasses import dataclass

from caribbean_stud.casino.storage import rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.ledger import STAKES
from caribbean_stud.game.money import ZERO, Money

_cents = Money.from_cents


@dataclass(frozen=True)
class Audit:
    players: int
    rounds: int
    transfers: int
    balances: dict[str, Money]
    """By kind of account."""
    problems: list[str]


def audit(db: Database) -> Audit:
    with db.read():
        balances = {
            kind: _cents(db.value("SELECT coalesce(sum(balance), 0) FROM accounts WHERE kind = ?", kind))
            for kind in ("player", "stakes", "meter", "house")
        }
        checks = (_file, _ledger, _players, _totals, _stakes, _meters)
        problems = [problem for check in checks for problem in check(db)]
        if total := sum(balances.values(), ZERO):
            problems.insert(0, f"the accounts sum to {total:,}, not zero")
        counted = ("accounts WHERE kind = 'player'", "(SELECT DISTINCT round_id FROM plays)", "transfers")
        players, rounds, transfers = (db.value(f"SELECT count(*) FROM {rows}") for rows in counted)
        return Audit(players, rounds, transfers, balances, problems)


def _file(db: Database) -> Iterator[str]:
    for (finding,) in db.execute("PRAGMA quick_check(10)"):
        if finding != "ok":
            yield f"the file is damaged: {finding}"


def _ledger(db: Database) -> Iterator[str]:
    moved: dict[int, int] = {}
    for source, target, cents in db.execute("SELECT source, target, sum(cents) FROM transfers GROUP BY 1, 2"):
        moved[source] = moved.get(source, 0) - cents
        moved[target] = moved.get(target, 0) + cents
    for account, kind, balance in db.execute("SELECT id, kind, balance FROM accounts"):
        due = moved.pop(account, 0)
        if balance != due:
            yield f"{kind} account {account} holds {_cents(balance):,}, but its entries sum to {_cents(due):,}"
        if balance < 0 and kind != "house":
            yield f"{kind} account {account} is below zero"
    for account in moved:
        yield f"the ledger moves money through account {account}, which doesn't exist"


def _players(db: Database) -> Iterator[str]:
    for player, balance, due, net, reported in db.execute(
        """
        SELECT id, balance, coalesce(granted, 0) + coalesce(played, 0), coalesce(won, 0),
            (SELECT coalesce(sum(net), 0) FROM results WHERE player_id = id)
        FROM accounts
        LEFT JOIN (SELECT target AS id, sum(cents) AS granted FROM transfers WHERE round_id IS NULL GROUP BY 1)
            USING (id)
        LEFT JOIN (
            SELECT player_id AS id, sum(coalesce(paid, 0) - stake) AS played, sum(paid - stake) AS won
            FROM plays JOIN wagers USING (round_id, seat) GROUP BY 1
        ) USING (id)
        WHERE id IN (SELECT id FROM players)
        """
    ):
        if balance != due:
            yield f"player {player} holds {_cents(balance):,}, but their rounds leave {_cents(due):,}"
        elif reported != net:
            yield f"player {player}'s history nets {_cents(reported):,}, but their wagers {_cents(net):,}"


def _totals(db: Database) -> Iterator[str]:
    for table in ("totals", "stretches"):
        for (player,) in db.execute(
            f"""
            SELECT id FROM players
            WHERE (SELECT count(*), coalesce(sum(net), 0) FROM results WHERE player_id = id)
                != (SELECT coalesce(sum(rounds), 0), coalesce(sum(net), 0) FROM {table} WHERE player_id = id)
            """
        ):
            yield f"player {player}'s {table} are not the sums of their history"


def _stakes(db: Database) -> Iterator[str]:
    due = 0
    for round_id, player, cents, seated in db.execute(
        """
        SELECT round_id, player_id, sum(stake * (wager != 'jackpot' OR deck IS NULL)), EXISTS (
            SELECT 1 FROM chairs JOIN tables ON tables.id = table_id JOIN accounts ON accounts.id = plays.player_id
            WHERE open_round = plays.round_id AND (chairs.player_id = plays.player_id OR kind = 'house'))
        FROM rounds CROSS JOIN plays ON round_id = rounds.id JOIN wagers USING (round_id, seat)
        WHERE settled_at IS NULL GROUP BY 1, 2
        """
    ):
        due += cents
        if not seated:
            yield f"player {player} has a stake in round {round_id}, which is open at no table of theirs"
    held = db.value("SELECT balance FROM accounts WHERE id = ?", STAKES)
    if held != due:
        yield f"{_cents(held):,} is held as stakes, but open rounds have {_cents(due):,}"


def _meters(db: Database) -> Iterator[str]:
    for meter, settings, balance in db.execute(
        "SELECT meter_id, settings, balance FROM rules JOIN accounts ON accounts.id = meter_id GROUP BY 1"
    ):
        if _cents(balance) < rulebook.from_settings(settings).require_jackpot().seed:
            yield f"meter {meter} is below its seed"
